#!/usr/bin/env bats
# gg-grammar, verb by verb.
# shellcheck disable=SC2016,SC2154 # $ belongs to the grammars; Bats sets stderr
load common
load author/common

EVERYTHING=$FIXTURES/author/everything.gg

graph_grammars() {
    local name
    for name in $(gg-grammar list --names); do
        ! gg-grammar stages "$name" >/dev/null 2>&1 || echo "$name"
    done
}

@test "list has every shipped grammar, with a line about it, and show gives its source" {
    same "$(gg-grammar list --names)" "$(basename -s .gg "$ROOT"/grammars/*.gg | LC_ALL=C sort)"
    same "$(gg-grammar list | awk 'NF < 3')" ''
    for name in $(gg-grammar list --names); do
        gg-grammar show "$name" | cmp - "$ROOT/grammars/$name.gg"
    done
    gg-grammar show primitives | cmp - "$ROOT/grammars/lib/primitives.gg"
    gg-grammar show programs/maze-core | cmp - "$ROOT/grammars/programs/maze-core.lp"
    holds "$(gg-grammar list templates --names)" keyDoor
    same "$(gg-grammar show keyDoor | jq -c '.templates | [keys, (.keyDoor | has("body"))]')" '[["keyDoor"],true]'
    refuses 'did you mean "dungeon"?' gg-grammar show dungoen
    refuses 'did you mean "templates"?' gg-grammar list template
}

@test "a bad command line is refused" {
    refuses 'give a verb' gg-grammar
    refuses 'did you mean "lint"?' gg-grammar lnit
    refuses 'unexpected "maze"' gg-grammar stages dungeon maze
}

@test "stages and params describe a grammar, or give plain names" {
    same "$(gg-grammar stages "$EVERYTHING" -D n=5)" '0  init   1 rule
1  1      2 rules, limit 2 to 4
2  2      1 rule, limit 5, require
3  3      one of 2 stages, repeat 2
     0    1 rule, sweep
     1    1 stage
       0  1 rule, parallel
4  4      3 rules, priority'
    same "$(gg-grammar stages --names -g maze | paste -sd ' ')" 'dig walls mark'
    same "$(gg-grammar params maze -D width=5)" $'width   5  in cells\nheight  5  in cells'
    same "$(gg-grammar params maze --names)" $'width\nheight'
}

@test "a canonical grammar has no shorthand, is its own canonical form, and gives the same bytes" {
    mkdir given written
    for name in $(graph_grammars); do
        gg-grammar show "$name" >"given/$name.gg"
    done
    cp "$EVERYTHING" given
    echo '{start: "{{x}}", mode: "sweep", repeat: 2, rules: [{lhs: ".*", rhs: ["${a.label}", "y"]}]}' >given/flat.gg
    for file in given/*; do
        file=${file#given/}
        (cd given && gg-grammar canonical "$file" -o "../written/$file" && gg-init -g "$file" -s 1 -n 10 | gg-apply) >expected
        (cd written && gg-init -g "$file" -s 1 -n 10 | gg-apply) | cmp - expected
        gg-grammar canonical --check "written/$file"
        gg-grammar canonical "written/$file" | cmp - "written/$file"
    done
    same "$(jq -c '.stages[0].rules[0].rhs.node[0]' written/everything.gg)" '{"id":"0","label":"p","head":["a"]}'
}

@test "a canonical grammar keeps the parameters that it was made for" {
    gg-grammar canonical maze -D width=3 >small.json
    same "$(gg-init -g small.json | grep -c '^{"node"')" 9
    refuses 'parameter "width" must be one of: 3' gg-init -g small.json -D width=4
}

@test "canonical --check says where the shorthand is" {
    run -1 gg-grammar canonical --check - <<<'{rules: [{lhs: {node: [{}]}, rhs: {node: ["x"]}}]}'
    same "$output" 'gg-grammar: stdin:1:43: not canonical: a node must be written as {id, label}'
    run -1 gg-grammar canonical --check dungeon
    holds "$output" '"use" must be expanded'
}

@test "Ajv finds every shipped grammar valid by the schema, and faulty ones invalid" {
    gg-grammar schema >schema.json
    gg-grammar canonical "$EVERYTHING" >canonical.json
    same "$(node "$ROOT/tests/author/validate.js" schema.json "$ROOT"/grammars/*.gg "$EVERYTHING" canonical.json | variety)" valid
    count=0
    for fault in '{}' '{rules: [{lhs: "a"}]}' '{rules: [{lhs: "a", rhs: "b", wieght: 1}]}' '{rules: [], mode: "fast"}' \
        '{rules: [{lhs: {node: [{id: "a", head: "a"}]}, rhs: "b"}]}' '{rules: [{lhs: {node: ["a"], edge: [{v: "a"}]}, rhs: "b"}]}' \
        '{stages: [{rules: [], limit: -1}]}' '{stages: [{name: "empty"}]}' '{params: {n: {min: 1}}, rules: []}'; do
        rejects '' "$fault"
        mv g.gg "fault$((++count)).gg"
    done
    same "$(node "$ROOT/tests/author/validate.js" schema.json fault*.gg | cut -d : -f 1 | variety)" invalid
}

@test "every shipped grammar is clean" {
    mapfile -t names < <(gg-grammar list --names)
    run -0 gg-grammar lint "${names[@]}"
    same "$output" ''
}

# linted STATUS GRAMMAR [OPTION]...
linted() {
    echo "$2" >g.gg
    run "-$1" gg-grammar lint g.gg "${@:3}"
}

@test "lint reports errors, whether in loading or in a run" {
    linted 2 '{rules: [{lhs: "a", rhs: "b", wieght: 2}]}'
    same "$output" 'gg-grammar: g.gg:1:31: rule 0: unknown key "wieght"; did you mean "weight"?'
    linted 2 '{start: "a", rules: [{lhs: "a", rhs: "b", weight: "$a.label.size"}]}'
    holds "$output" 'seed 1: rule 0: a weight must be a number'
}

@test "lint warns of a rule that never fires, and says why" {
    linted 1 '{start: "a", rules: [{lhs: "a", rhs: "room"}, {name: "typo", lhs: "rooom", rhs: "b"}]}'
    same "$output" 'g.gg:1:47: warning: rule "typo" never fires in 100 seeds: node "a" needs the label "rooom", which no node has [never-fires]'
    run -1 gg-grammar lint adventure g.gg maze
    holds "$output" '"typo" never fires'
    linted 0 "$(cat g.gg)" --allow never-fires
    linted 2 "$(cat g.gg)" --allow never
    linted 1 '{start: "a", rules: [{use: "keyDoor"}]}'
    holds "$output" 'g.gg:1:28: warning: rule "key-door" never fires'
    linted 0 '{start: "a", rules: [{lhs: "a", rhs: "b", weight: 10}, {lhs: "a", rhs: "rare"}]}'
}

@test "lint and params take an item grammar, and the other verbs say that it is one" {
    echo '{symbols: {Root: {rules: {only: {text: "x"}}}, Stray: {rules: {only: {text: "y"}}}}}' >g.gg
    run -1 gg-grammar lint g.gg
    holds "$output" Stray
    run -0 gg-grammar lint g.gg --allow never-fires
    run -0 gg-grammar params g.gg
    refuses 'cards is an item grammar, for gg-cardgen' gg-grammar draw cards
    refuses 'cards is an item grammar, for gg-cardgen' gg-apply <(gg-init -g cards)
}

@test "lint can start from a lattice or from graphs" {
    linted 1 '{rules: [{lhs: {node: [["a", {name: "init"}]]}, rhs: "x"}]}'
    holds "$output" 'give lint a graph with -i or --lattice'
    linted 0 "$(cat g.gg)" --lattice 3
    gg-init --lattice 2 >start
    linted 0 "$(cat g.gg)" -i start
}

@test "lint warns of a stage that does not end, and of a require that fails" {
    linted 1 '{start: "a", stages: [{name: "spin", rules: [{name: "again", lhs: "a", rhs: "a"}]}]}'
    holds "$output" 'g.gg:1:46: warning: stage "spin" does not end: with seed 1, rule "again" was still firing'
    linted 1 '{start: "a", require: "false", rules: [{lhs: "a", rhs: "b"}]}' -n 4
    same "${#lines[@]}" 1
    holds "$output" 'g.gg:1:23: warning: 4 of 4 seeds fail'
}

@test "lint warns of edges lost by accident, and not of those removed on purpose" {
    with() { linted "$1" "{start: 's', rules: [{lhs: 's', rhs: ['a', 'b', 'c']}, {limit: 1, $2}]}"; }
    with 1 'lhs: {node: [["x", "b"]]}, rhs: {node: [["y", "B"]]}'
    holds "$output" 'rule 1 loses edges into and out of node "x"'
    with 1 'lhs: {node: [["x", "b"]]}, rhs: {node: [{id: "y", head: "x"}]}'
    holds "$output" 'loses edges out of node "x"'
    with 1 'lhs: {node: [["x"], ["y"]], edge: [["x", "y"]]}, rhs: {node: [["x"], ["y", "Y"]]}'
    holds "$output" 'loses the matched edge from "x" to "y"'
    with 0 'lhs: {node: [["x"], ["y"]], edge: [["x", "y"]]}, rhs: {node: [["x"], ["y", "Y"]], edge: []}'
    with 0 'lhs: {node: [["x", "b"]]}, rhs: {node: []}'
    with 0 'lhs: {node: [["x", "a"]]}, rhs: {node: [{id: "y", tail: "x"}]}'
}

@test "draw puts each left side before its arrow and its right side, with text as text" {
    printf '%s' '{rules: [{name: "a \"b\" <c>", lhs: "old\\\\N", rhs: ["new &amp;", "é"]}, {name: "other", lhs: "x", rhs: []}]}' >g.gg
    gg-grammar draw g.gg 'a "b" <c>' | dot -Tjson >drawn.json
    same "$(jq -r '[.objects[] | select(.pos)] | sort_by(.pos | split(",")[0] | tonumber) | [.[]._ldraw_[].text // empty] | join("|")' drawn.json)" \
        '(a)|old\\N|⇒|new &amp;|head of (a)|é|tail of (a)'
    same "$(jq -r '.objects[0]._ldraw_[].text // empty' drawn.json)" '0/a "b" <c>'
    refuses 'did you mean "other"?' gg-grammar draw g.gg ohter
}

@test "Graphviz draws each distinct rule of a grammar without complaint" {
    for grammar in adventure dungeon epidemic "$EVERYTHING"; do
        gg-grammar draw "$grammar" | dot -Tsvg >rules.svg 2>complaints
        same "$(cat complaints)" ''
        same "$(grep -c '⇒' rules.svg)" "$(gg-grammar canonical "$grammar" | jq '[.. | objects | .rules // empty | .[]] | unique | length')"
    done
    same "$(gg-grammar draw maze dig | grep -c '⇒')" 2
}
