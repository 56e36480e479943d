#!/usr/bin/env bats
# A bad grammar gets one clear line and status 2, and never part of a graph.
# shellcheck disable=SC2016,SC2154 # grammars are full of $; Bats sets stderr
load common

# refuses_rule PART RULE [LABEL]
refuses_rule() {
    refuses "$1" gg-apply -e "$2" <<<"{\"node\":1,\"label\":${3:-\"x\"}}"
}

refuses_eval() {
    refuses_rule "$1" "$(jq -cn --arg code "$2" '{lhs: "x", rhs: {node: [["a", {"$eval": $code}]]}}')"
}

@test "a misspelt key is given with its file, line and the nearest word" {
    printf '{start: "x", rules: [\n  {name: "fork", lhs: "x",\n   rhs: "y", wieght: 2}]}' >cave.json
    refuses 'gg-init: cave.json:3:14: rule "fork": unknown key "wieght"; did you mean "weight"?' gg-init -g cave.json
    refuses_rule 'did you mean "$not"?' '{lhs: {node: [["a", {$nto: 1}]]}, rhs: "y"}'
    refuses_rule 'did you mean "$eval"?' '{lhs: "x", rhs: {node: [["a", {$evla: "1"}]]}}'
}

@test "an unknown stage or grammar is given with the choices" {
    refuses 'init, expand, close-cycles, refine, flavor, decorate' gg-stage expnad < <(gg-init)
    refuses 'did you mean "dungeon"?' gg-init -g dungoen
}

@test "bad syntax is placed" {
    refuses_rule '-e:1:11: expected "," or "}"' '{lhs: "x" rhs: "y"}'
    refuses_rule 'text needs quotes' '{lhs: x, rhs: "y"}'
    refuses_rule 'never closed' '{lhs: "x, rhs: 1}'
    refuses_rule 'curly quote' $'{lhs: \xe2\x80\x9cx\xe2\x80\x9d}'
    refuses_rule 'given twice' '{lhs: "x", lhs: "y"}'
    refuses_rule 'bad regular expression "(x"' '{lhs: "(x", rhs: "y"}'
    refuses_eval 'expected a value' '1 +'
    refuses_eval 'unknown name "$b"' '$b.label'
    refuses_eval 'no assignment' '$a.label = 1'
    refuses_eval 'not seeded' 'Math.random()'
}

@test "a rule that makes no sense is refused" {
    refuses_rule 'unknown node "c"' '{lhs: {node: ["x"], edge: [["a", "c"]]}, rhs: "y"}'
    refuses_rule 'two nodes have the id' '{lhs: {node: [["a"], ["a"]]}, rhs: "y"}'
    refuses_rule 'has one already' '{lhs: {node: ["x"]}, rhs: {node: [{head: "a"}, {head: "a"}]}}'
    refuses_rule 'stays' '{lhs: {node: ["x"]}, rhs: {node: [["a"], {tail: "a"}]}}'
    refuses_rule '"rhs" is missing' '{lhs: "x"}'
    refuses_rule 'a whole number of 0 or more' '{lhs: "x", rhs: "y", limit: 1.5}'
}

@test "a JavaScript program gets advice" {
    printf '// mine\nconst dp = require("graphgram")\n' >g.js
    refuses '--canonize' gg-init -g g.js
    echo '(function () { return {} })()' >g.js
    refuses '--canonize' gg-init -g g.js
}

@test "a grammar as people save it reads as the clean one does" {
    printf '{start: "é", // one\n rules: [{lhs: "é", rhs: `b`},],}\n' >g.js
    gg-init -g g.js -s 1 | gg-apply >clean
    grep -q '"b"' clean
    sed -i -e '1s/^/\xef\xbb\xbf/' -e 's/$/\r/' g.js
    gg-init -g g.js -s 1 | gg-apply | cmp - clean
    printf '{\nstart: "caf\xe9", rules: []}' >g.js
    refuses 'g.js:2: not UTF-8' gg-init -g g.js
}

@test "a fault at a match names the rule" {
    refuses_rule 'rule "r": a weight must be a number from 0 to 1e19, and this is NaN' '{name: "r", lhs: "x", rhs: "y", weight: "$a.label * 2"}'
    refuses_rule 'this is -1' '{lhs: "x", rhs: "y", weight: "$$iter - 1"}'
    refuses_rule 'rule "r": cannot read "z" of undefined' '{name: "r", lhs: {node: [["a", {$test: "l => l.y.z"}]]}, rhs: "y"}'
    refuses_eval 'did you mean "hasEdge"?' '$$graph.hasEgde(1, 2)'
}

@test "deep nesting is refused" {
    head -c 100000 /dev/zero | tr '\0' '[' >deep.json
    refuses 'nested deeper than the limit' gg-init -g deep.json
    refuses_eval 'nested deeper than the limit' "$(head -c 100000 /dev/zero | tr '\0' '(')"
    refuses_eval 'nested deeper than the limit' "$(printf '1+%.0s' {1..5000})1"
    refuses_rule 'nested deeper than the limit' '{lhs: {node: [["a"]]}, rhs: {node: [["a", [{$eval: "$a.label"}]]]}}'
}

@test "expressions and regular expressions cannot run for ever" {
    refuses_rule 'backtracks past the limit' '{lhs: "(a+)+(b|c)", rhs: "y"}' '"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"'
    refuses_eval 'recurses past the limit' '(f => f(f))(f => f(f))'
    refuses_eval 'past the limit' '(f => f(f, 60))((f, n) => n && f(f, n - 1) + f(f, n - 1))'
    refuses_rule 'past the limit' '{lhs: {node: [["a"]]}, rhs: {node: [["a", "${a.label}${a.label}"]]}}'
}

@test "a pattern with billions of matches is refused" {
    local rule='{name: "many", lhs: {node: [["a"], ["b"], ["c"], ["d"]]}, rhs: "y"}'
    refuses 'rule "many": too many matches' gg-apply --max-matches 1000 -e "$rule" < <(gg-init --lattice 3)
    is_sanitized || refuses 'too many matches' gg-apply -e "$rule" < <(gg-init --lattice 30)
}

@test "a stage that never ends is stopped, naming the rule" {
    refuses_rule 'rule "spin": still going after' '{name: "spin", lhs: "x", rhs: "x"}'
}

@test "keys that come out the same are refused" {
    echo '{params: {k: "a"}, start: {a: 1, "{{k}}": {$eval: "2"}}, rules: []}' >g.js
    refuses 'g.js:1:34: the key "a" is given twice' gg-init -g g.js
}

@test "what would mean something else in JavaScript is refused" {
    refuses_eval 'drop the leading 0' '010'
    refuses_eval 'no replacer and no indent' 'JSON.stringify([1], null, 2)'
}

@test "a value that is no choice is given with the choices as written" {
    echo '{params: {k: {default: true, choices: [true, null, "x", 2]}}, rules: []}' >g.js
    refuses 'one of: true, null, x, 2; got 3' gg-init -g g.js -D k=3
}

@test "a message spells out control characters" {
    refuses_rule 'unknown key "a\x1b\nb\u009bé"' '{"a\x1b\nb\x9bé": 1}'
}
