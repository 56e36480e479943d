#!/usr/bin/env bats
# Seeing a run: --trace, --frames, --stats and --why.
# shellcheck disable=SC2016,SC2154 # $ belongs to the grammars; Bats sets stderr
load common
load author/common

# replays OPTION...: on the graph in start, the trace leads from frame to frame, and to the usual result.
replays() {
    gg-apply "$@" start >plain
    gg-apply "$@" --trace trace --frames start >frames
    python3 "$ROOT/tests/author/replay.py" start trace frames
    tail -n "$(wc -l <plain)" frames | cmp - plain
}

@test "a trace has a line for each step, with its rule, its match and its changes" {
    path a b | gg-apply --trace trace -s 5 -e '{name: "split", lhs: "b", rhs: ["c", "d"]}' -e '{lhs: "a", rhs: "e", delay: 1}' >/dev/null
    same "$(cat trace)" \
        '{"format":1,"seed":5,"step":1,"stage":"0","rule":"split","match":{"a":"2"},"removed":[{"node":"2","label":"b"},{"edge":["1","2"]}],"added":[{"node":"3","label":"c"},{"node":"4","label":"d"},{"edge":["3","4"]},{"edge":["1","3"]}],"changed":[]}
{"format":1,"seed":5,"step":2,"stage":"0","rule":"1","match":{"a":"1"},"removed":[],"added":[],"changed":[{"node":"1","label":"e"}]}'
}

@test "replaying the trace of a shipped grammar gives every frame" {
    for grammar in adventure dungeon 'maze -D width=4' 'epidemic -D people=10 -D days=3' 'sierpinski -D generations=2'; do
        # shellcheck disable=SC2086 # a name and its options
        gg-init -s 3 -g $grammar >start
        replays
    done
}

@test "a trace follows edges that move to a node that stays, and steps that are taken back" {
    gg-init --lattice 4 -s 1 >start
    replays -e '{lhs: {node: [["a"], ["b"]], edge: [["a", "b"]]}, rhs: {node: [{id: "a", head: "b", tail: "b"}]}}'
    path x x x >loose
    gg-apply -L 0 -e '[]' loose >start
    replays -e '{require: {node: ["h", "h", "h"]}, rules: [{lhs: "x", alternatives: [{rhs: "t"}, {rhs: "h"}]}]}'
    same "$(jq -c 'select(.undo).undo' trace | variety)" 3
    same "$(tail -n 3 trace | jq .alternative | variety)" 1
}

@test "the trace of a run that fails is kept, and a bad grammar leaves the old one" {
    path a >start
    refuses 'a weight must be' gg-apply --trace trace -e '[{lhs: "a", rhs: "b"}, {lhs: "b", rhs: "c", weight: "-1"}]' start
    same "$(jq .step trace)" 1
    refuses 'lsh' gg-apply --trace trace -e '{lsh: "a"}' start
    same "$(jq .step trace)" 1
    refuses 'No such file' gg-apply --trace none/trace -e '{lhs: "a", rhs: "b"}' start
}

@test "frames run across stages and graphs, and make a flip book" {
    echo '{start: "", stages: [{name: "one", limit: 2, rules: [{lhs: ".*", rhs: "${a.label}a"}]},
                                {name: "two", limit: 1, rules: [{lhs: ".*", rhs: "${a.label}b"}]}]}' >g.gg
    gg-init -g g.gg -n 2 | gg-stage --frames one two >frames
    same "$(labels <frames | paste -sd ' ')" 'a aa aab a aa aab'
    same "$(header .frame <frames | head -n 3 | paste -sd ' ')" '{"step":1,"stage":"one","rule":"0"} {"step":2,"stage":"one","rule":"0"} null'
    same "$(gg-init -g g.gg | gg-apply --frames -L 0 | header .steps)" 0
    gg-todot frames | dot -Tps:cairo | ps2pdf - book.pdf
    same "$(pdftotext book.pdf - | tr -d '\n' | tr '\f' ' ')" 'a aa aab a aa aab '
}

@test "statistics count the firings of each rule over a batch, and change nothing" {
    gg-init -g maze -D width=3 -s 1 -n 4 >start
    gg-apply --stats start 2>stats | cmp - <(gg-apply start)
    same "$(awk 'NR > 1 && NF == 5 { print $1, $2, $3 }' stats | paste -sd ,)" \
        'dig advance 32,dig back-up 32,walls wall 64,mark entrance 4,mark exit 4,mark floor 28'
    same "$(awk '$1 == "total" { print $2, ($3 > 0), ($4 > 0) }' stats)" '164 1 1'
    same "$(gg-stage --stats dig <start 2>&1 >/dev/null | wc -l)" 4
}

# why RULE [MORE]: what --why says of a rule with those members, on the path a, b, c.
why() {
    path a b c | gg-apply --why r -e "[{name: 'r', rhs: {}, $1}${2:+, $2}]" 2>&1 >/dev/null | sed 's/.*seed 0: //'
}

@test "--why names the first clause that fails" {
    pair='lhs: {node: [["p"], ["q"]], edge: [["p", "q"]]}'
    same "$(why 'lhs: {node: ["a", "z"]}')" 'never fired: node "b" needs the label "z", which no node has'
    same "$(why 'lhs: {node: [["p", "b"], ["q", "a"]], edge: [["p", "q"]]}')" 'never fired: no edge leads from "p" to "q"'
    same "$(why 'lhs: {node: [["p", "a"], ["q"]], edge: [["p", "q", "road"]]}')" \
        'never fired: the edge from "p" to "q" needs the label "road", but at p=1 q=2 it has none'
    holds "$(why 'lhs: {node: [["p"], ["q"]], edge: [["p", "q"], ["q", "p"]]}')" 'from "q" to "p" where the edges listed before it fit'
    holds "$(why 'lhs: {node: ["a", "a"]}')" 'too few fit'
    holds "$(why 'lhs: ["a", "b"]')" 'node "b" is strict, so its neighbours must number 1, but at a=1 b=2 they number 2'
    holds "$(why 'lhs: {node: ["a", "b"]}, induced: true')" 'it is induced, but at a=1 b=2 a further edge leads from "a" to "b"'
    holds "$(why 'lhs: "a", unless: [{node: ["z"]}, {node: [["n", "c"]]}]')" 'the unless pattern {"node":[["n","c"]]} matches, at a=1 n=3'
    same "$(why "$pair"', condition: "($p.label != \"&&\" && $p.label == \"b\") && ($q.label == \"x\" || 0 && 1) && false"')" \
        'never fired: the condition $q.label == "x" || 0 && 1 is false, as at p=2 q=3'
    holds "$(why 'lhs: "a", weight: "$a.id - 1"')" 'the weight "$a.id - 1" is 0'
    holds "$(why 'lhs: "a", delay: 3')" 'its delay is 3 steps, and its stage had made 0'
}

@test "--why tells of a near miss in mid-stage, of a rule passed over, and of one that stopped" {
    holds "$(why 'lhs: "m", condition: "$$iter > 5"' '{lhs: "a", rhs: "m"}, {lhs: "m", rhs: "n"}')" 'the condition $$iter > 5 is false'
    holds "$(why 'lhs: "a", weight: 1e-9' '{lhs: "a", rhs: "m"}')" 'it matched, at a=1, but other rules were drawn'
    same "$(why 'lhs: "a", limit: 2')" 'fired 2 times; at the end, it had reached its limit of 2'
    gg-init -g maze -D width=2 -s 1 >start
    run -0 --separate-stderr gg-stage --why dig/advance --why exit dig <start
    holds "${stderr_lines[0]}" 'rule "advance": seed 1: fired 3 times; at the end, node "b" needs the label {"name":"node"}'
    holds "${stderr_lines[1]}" 'never fired: its stage, mark, did not run'
    same "$output" "$(gg-stage dig <start)"
    refuses 'unknown rule "advnace"; did you mean "advance"?' gg-apply --why advnace start
}
