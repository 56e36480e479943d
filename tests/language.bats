#!/usr/bin/env bats
# What gg adds to graphgram's language: modes, chance, unless, queries, recipes and require.
# shellcheck disable=SC2016,SC2154 # $ belongs to the grammars; Bats sets stderr
load common
load author/common

SPREAD='{lhs: {node: [["a", "A"], ["b", "A"]], edge: [["a", "b"]]},
         rhs: {node: [["a"], ["b", "B"]], edge: [["a", "b"]]}}'

@test "a path of six A is ABABAB after a sweep, and ABBBBB after a parallel step" {
    same "$(path A A A A A A | gg-apply -e "{mode: 'sweep', rules: [$SPREAD]}" | labels)" ABABAB
    same "$(path A A A A A A | gg-apply -e "{mode: 'parallel', rules: [$SPREAD]}" | labels)" ABBBBB
}

@test "a sweep and a parallel step take only the matches that there were at the start" {
    for mode in sweep parallel; do
        same "$(path x x | gg-apply -e "{mode: '$mode', rules: [{lhs: 'x', rhs: ['x', 'x']}]}" | labels)" xxxx
        same "$(path x | gg-apply -e "{mode: '$mode', repeat: 3, rules: [{lhs: 'x', rhs: ['x', 'x']}]}" | labels)" xxxxxxxx
        same "$(path x x x | gg-apply -e "{mode: '$mode', rules: [{lhs: 'x', rhs: 'y', limit: 2}]}" | labels)" yyx
    done
}

@test "a parallel step reads labels as they were, and a sweep as they are" {
    shift='{lhs: {node: [["a"], ["b"]], edge: [["a", "b"]]}, rhs: {node: [["a"], ["b", "${a.label}"]], edge: [["a", "b"]]}}'
    same "$(path p q r s | gg-apply -e "{mode: 'parallel', rules: [$shift]}" | labels)" ppqr
    same "$(path p q r s | gg-apply -e "{mode: 'sweep', rules: [$shift]}" | labels)" pppp
}

@test "a parallel step skips a match whose node has gone" {
    eat='{lhs: {node: [["a"], ["b"]], edge: [["a", "b"]]}, rhs: {node: [["a"]]}}'
    same "$(path p q r s | gg-apply -e "{mode: 'parallel', rules: [$eat]}" | labels)" pr
}

@test "by priority, a rule fires only when no earlier one matches" {
    rules='[{lhs: "b", rhs: "${$iter}"}, {lhs: "a", rhs: "b", weight: 1000}]'
    for seed in 1 2 3 4 5 6; do
        path a a b | gg-apply -s $seed -e "{mode: 'priority', rules: $rules}" | labels
    done >seen
    same "$(variety <seen)" '240 420'
}

@test "a mode is checked" {
    rejects 'g.gg:1:8: stage 0: unknown mode "swep"; did you mean "sweep"?' '{mode: "swep", rules: []}'
    rejects '"mode" belongs on a stage that has "rules"' '{stages: [{mode: "sweep", stages: []}]}'
}

@test "alternatives are drawn by weight, which may read the match" {
    grow '{start: "x", rules: [{lhs: "x", alternatives: [
        {rhs: "a", weight: 3}, {rhs: "b"}, {rhs: "c", weight: "$a.label == \"x\" ? 0 : 1"}]}]}' -n 1000 | labels >seen
    same "$(variety <seen)" 'a b'
    share a 700 800 <seen
    rejects 'give "rhs" or "alternatives", not both' '{rules: [{lhs: "x", rhs: "y", alternatives: [{rhs: "z"}]}]}'
    rejects 'at least one' '{rules: [{lhs: "x", alternatives: []}]}'
    refuses 'rule 0: every alternative has weight 0' \
        grow '{start: "x", rules: [{lhs: "x", alternatives: [{rhs: "a", weight: 0}, {rhs: "b", weight: 0}]}]}'
}

@test "an only alternative is not taken if its weight is 0" {
    refuses 'every alternative has weight 0' grow '{start: "x", rules: [{lhs: "x", alternatives: [{rhs: "a", weight: 0}]}]}'
}

# drawn LABEL COUNT: that new label, from each of COUNT seeds.
drawn() {
    grow "{start: 'x', rules: [{lhs: 'x', rhs: {node: [{label: $1}]}}]}" -n "$2" | labels
}

@test "\$random and \$pick are seeded, and cover their range" {
    same "$(drawn '{$random: [-1, 2]}' 100 | variety)" '-1 0 1 2'
    same "$(drawn '{$random: 10}' 200 | jq -cs '[min >= 0, min < 1, max > 9, max < 10]')" '[true,true,true,true]'
    same "$(drawn '{$random: 1}' 5)" "$(drawn '{$random: 1}' 5)"
    same "$(drawn '{$pick: ["a", "${a.label}y"]}' 50 | variety)" 'a xy'
    drawn '{$pick: ["a", "b", "c"], weights: [9, 1, 0]}' 1000 >seen
    same "$(variety <seen)" 'a b'
    share b 65 135 <seen
    refuses '$random takes a number, or whole numbers [low, high]' drawn '{$random: [3, 1]}' 1
    refuses '$pick takes a list that is not empty' drawn '{$pick: []}' 1
    refuses '$pick needs a weight' drawn '{$pick: [1, 2], weights: [1]}' 1
}

@test "let draws once for all the labels of a step" {
    same "$(grow '{start: "x", rules: [{lhs: "x", let: {n: {$random: [1, 3]}, m: {$eval: "$n * 2"}},
        rhs: ["${n}", "${n}", "${m}"]}]}' -n 60 | labels | variety)" '112 224 336'
    rejects 'the name "a" is taken' '{rules: [{lhs: "x", let: {a: 1}, rhs: "y"}]}'
}

@test "\$fresh is shared within a step, and unique in the graph, across commands too" {
    pair='{lhs: "x", limit: 1, rhs: {node: [{label: {$fresh: "k"}}, {label: {$fresh: "k"}}]}}'
    same "$(path x x k_7 | gg-apply -e "$pair" | gg-apply -e "$pair" | labels)" k_7k_8k_8k_9k_9
    rejects '$fresh is for the labels that rules make' '{start: {$fresh: "k"}, rules: []}'
}

@test "unless forbids an edge, a neighbour, a label, or anything anywhere" {
    mark() { path "${@:2}" | gg-apply -e "{lhs: 'x', rhs: 'y', unless: $1}" | labels; }
    same "$(mark '{node: [["n", "wall"]], edge: [["a", "n"]]}' x wall x)" xwally
    same "$(mark '[{node: [["n"]], edge: [["a", "n"]]}, {node: [["n"]], edge: [["n", "a"]]}]' x x)" xx
    same "$(mark '{node: [["a", "x"]]}' x)" x
    same "$(mark '{node: [["n", "y"]]}' x x x | tr -d x)" y
    same "$(path p q r | gg-apply -e '{lhs: {node: [["a"], ["b"]]}, unless: {edge: [["a", "b"]]}, rhs: {edge: [["a", "b"]]}}' | edges)" \
        '1>2 1>3 2>1 2>3 3>1 3>2'
    rejects 'unknown node "z"' '{rules: [{lhs: "x", unless: {edge: [["a", "z"]]}, rhs: "y"}]}'
}

@test "a rule matches again once what blocked it has gone" {
    same "$(path x wall | gg-apply -e '[{lhs: "x", rhs: "y", unless: {node: [["n", "wall"]]}}, {lhs: "wall", rhs: "gap"}]' | labels)" ygap
}

@test "expressions know degree, distance and reachability" {
    ask() { path p q r | gg-apply -e "{mode: 'sweep', rules: [{lhs: {node: [['a']]}, rhs: {node: [['a', {\$eval: '$1'}]]}}]}" | labels; }
    same "$(ask '$$graph.degree($a.id)')" 121
    same "$(ask '$$graph.inDegree($a.id)')" 011
    same "$(ask '$$graph.outDegree($a.id)')" 110
    same "$(ask '$$graph.distance("1", $a.id)')" 012
    same "$(ask 'String($$graph.distance("2", $a.id))')" Infinity01
    same "$(ask '$$graph.reachable($a.id, "2")')" truetruefalse
    same "$(ask '$$graph.reachable("1", $a.id, edge => edge == "open")')" truefalsefalse
}

@test "a condition on distance follows changes far from the match" {
    same "$(path s m m x | gg-apply -e '{mode: "priority", rules: [
        {lhs: "x", rhs: "near", condition: "$$graph.distance(\"1\", $a.id) == 2"},
        {lhs: {node: [["a", "s"], ["b"], ["c"]], edge: [["a", "b"], ["b", "c"]]}, rhs: {edge: [["a", "c"]]}, limit: 1}]}' | labels)" smmnear
}

# add LETTER: a rule that appends it to the label.
add() {
    echo "{lhs: '.*', rhs: '\${a.label}$1'}"
}

@test "a stage's limit and repeat may be ranges, drawn anew each time" {
    same "$(grow "{start: '', stages: [{limit: [1, 3], rules: [$(add a)]}]}" -n 60 | labels | variety)" 'a aa aaa'
    same "$(grow "{start: '', stages: [{repeat: [1, 2], stages: [{limit: [1, 2], rules: [$(add a)]}, {limit: 1, rules: [$(add b)]}]}]}" -n 100 |
        labels | variety)" 'aab aabaab aabab ab abaab abab'
    rejects 'limit: min is above max' '{stages: [{limit: [3, 1], rules: []}]}'
    rejects 'a number or [min, max]' '{stages: [{repeat: [1], rules: []}]}'
}

@test "an outer limit bounds the stages inside, and counters restart with each round" {
    same "$(grow "{start: '', stages: [{limit: 3, stages: [{limit: 2, rules: [$(add a)]}, {rules: [$(add b)]}]}]}" | labels)" aab
    same "$(grow '{start: "", repeat: 3, rules: [{lhs: ".*", rhs: "${a.label}${$iter}", limit: 2}]}' | labels)" 010101
}

@test "choose runs one stage, by weight" {
    grow "{start: '', stages: [{choose: [{weight: 4, limit: 1, rules: [$(add a)]}, {limit: 1, rules: [$(add b)]},
        {weight: 0, limit: 1, rules: [$(add c)]}]}]}" -n 1000 | labels >seen
    same "$(variety <seen)" 'a b'
    share a 755 845 <seen
    rejects 'expected one of "rules", "stages" and "choose"' '{stages: [{rules: [], choose: []}]}'
}

COIN='{lhs: "x", alternatives: [{rhs: "h"}, {rhs: "t"}]}'
TOSS="{lhs: 's', rhs: ['x', 'x', 'x']}, $COIN"

@test "require tries a stage again until an expression or a pattern holds" {
    for wanted in '"$$graph.nodes().every(n => $$graph.node(n) == \"h\")"' '{node: ["h", "h", "h"]}' \
        '{lhs: "h", unless: {node: [["n", "t"]]}}'; do
        grow "{start: 's', require: $wanted, rules: [$TOSS]}" -n 20 >out
        same "$(labels <out | variety)" hhh
        same "$(header '[.steps, .nextId]' <out | variety)" '[4,5]'
    done
    same "$(grow "{start: 's', require: [{node: ['h']}, {node: ['t']}], rules: [$TOSS]}" -n 100 | labels | variety)" 'hht hth htt thh tht tth'
}

@test "require is judged when the stage stops at a limit, its own or an outer one" {
    same "$(grow "{start: 'x', stages: [{limit: 1, require: {node: ['h']}, rules: [$COIN]}]}" -n 20 | labels | variety)" h
    same "$(grow "{start: 'x', limit: 1, require: {node: ['h']}, rules: [$COIN]}" -n 20 | labels | variety)" h
    same "$(grow "{start: 'x', stages: [{limit: 1, stages: [{require: {node: ['h']}, rules: [$COIN]}]}]}" -n 20 | labels | variety)" h
}

@test "a run that -L cuts short is shown as it stands, whatever is required" {
    same "$(path x x | gg-apply -L 1 -e '{require: "false", rules: [{lhs: "x", rhs: "y"}]}' | labels | tr -d x)" y
    run -1 gg-apply -L 3 -e '{require: "false", rules: [{lhs: "x", rhs: "y"}]}' <(path x x)
}

@test "a require that cannot be met names the place and the cause, and the batch goes on" {
    run -1 --separate-stderr grow "{start: 'x', stages: [
{name: 'toss', require: '\$\$graph.nodeCount() > 1', tries: 7, rules: [$COIN]}]}"
    same "$stderr" 'gg-apply: g.gg:2:25: stage "toss": seed 1: "require" was not met in 7 tries: $$graph.nodeCount() > 1'
    same "$output" ''
    run -1 --separate-stderr grow "{start: 'x', require: {node: ['h']}, tries: 1, rules: [$COIN]}" -n 30
    holds "$stderr" 'was not met in 1 try: nothing matches its pattern'
    same "$(labels <<<"$output" | variety)" h
    same "$(($(labels <<<"$output" | wc -l) + ${#stderr_lines[@]}))" 30
}

@test "recipes give the same bytes stage by stage as all at once" {
    grow "{start: 's', stages: [{require: {node: ['h', 't']}, rules: [$TOSS]},
        {repeat: [1, 4], choose: [{limit: [1, 2], rules: [$(add a)]}, {mode: 'parallel', rules: [$(add b)]}]}]}" -n 20 >whole
    gg-init -g g.gg -s 1 -n 20 | gg-stage 0 | gg-stage 1 | cmp - whole
}
