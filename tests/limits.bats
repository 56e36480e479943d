#!/usr/bin/env bats
# The limits that gg-grammar(5) and gg-stream(5) state, at their edges and just past them.
# shellcheck disable=SC2016,SC2154 # grammars are full of $; Bats sets stderr
load common

# Runs a tool in a minute and a gigabyte. The sanitizers need more address space than that.
confined() (
    is_sanitized || ulimit -v 1000000
    timeout 60 "$@"
)

# edge N PART MAKER COMMAND...: what MAKER writes to "made" for N is taken, and for N + 1 refused.
edge() {
    "$3" "$1" >made
    confined "${@:4}" >/dev/null
    "$3" $(($1 + 1)) >made
    refuses "$2" confined "${@:4}"
}

# copies N TEXT: TEXT so many times, with each & as its number.
copies() {
    seq "$1" | sed "s/.*/$2/" | tr -d '\n'
}

nested() {
    copies "$1" '[' && copies "$1" ']'
}

starting_with() {
    printf '{start: {$eval: `%s`}, rules: []}' "$1"
}

refuses_code() {
    starting_with "$2" >made
    refuses "$1" confined gg-init -g made
}

@test "the size of a rule" {
    left_nodes() { echo "{rules: [{lhs: [$(copies "$1" '"x",')], rhs: []}]}"; }
    left_edges() { echo "{rules: [{lhs: {node: [1], edge: [$(copies "$1" '["a", "a"],')]}, rhs: []}]}"; }
    right_nodes() { echo "{rules: [{lhs: 'x', rhs: {node: [$(copies "$1" '1,')]}}]}"; }
    lets() { echo "{rules: [{lhs: 'x', rhs: [], let: {$(copies "$1" 'n&: 1,')}}]}"; }
    edge 64 'at most 64 nodes' left_nodes gg-init -g made
    edge 512 'and 512 edges' left_edges gg-init -g made
    edge 10000 'at most 10000 nodes' right_nodes gg-init -g made
    edge 32 'at most 32 names' lets gg-init -g made
}

@test "the largest pattern matches" {
    echo "{start: 's', rules: [{lhs: 's', rhs: [$(copies 64 '"n&",')]}, {lhs: [$(copies 64 '"n&",')], rhs: 'all'}]}" >g.js
    same "$(gg-init -g g.js | confined gg-apply | jq -r '.label // empty')" all
}

@test "nesting in a file, a label and an expression" {
    in_file() { echo "{rules: [], start: $(nested $(($1 - 1)))}"; }
    in_label() { echo "{start: [], rules: [{lhs: {node: [['a']]}, rhs: {node: [['a', [{\$eval: '\$a.label'}]]]}, limit: $(($1 - 1))}]}"; }
    grown() { gg-init -g made | gg-apply; }
    in_brackets() { starting_with "$(copies "$1" '(')1$(copies "$1" ')')"; }
    in_a_row() { starting_with "$(copies "$1" '1+')1"; }
    export -f grown
    edge 512 'limit of 512' in_file gg-init -g made
    edge 512 'limit of 512' in_label bash -c grown
    edge 199 'nested deeper' in_brackets gg-init -g made
    edge 400 'nested deeper' in_a_row gg-init -g made
}

@test "matches of one rule" {
    nodes() { copies "$1" '{"node":&}'; }
    edge 50 'the limit is 50' nodes gg-apply --max-matches 50 -L 1 -e '{lhs: {node: [["a"]]}, rhs: []}' made
}

@test "templates, and the files they come from" {
    uses() {
        echo "{templates: {t: {params: {n: 0}, body: {\$if: '{{n > 1}}', then: {\$use: 't', n: '{{n - 1}}'}, else: 0}}},
               start: {\$use: 't', n: $1}, rules: []}"
    }
    files() { echo "{include: [$(copies "$1" '"empty.gg",')], rules: []}"; }
    echo '{}' >empty.gg
    edge 64 'limit of 64 levels' uses gg-init -g made
    edge 1000 'limit of 1000 files' files gg-init -g made
}

@test "a template's argument cannot double without end" {
    echo '{templates: {t: {params: {x: 1}, body: {$use: "t", x: "{{[x, x]}}"}}}, start: {$use: "t"}, rules: []}' >made
    refuses 'limit of 2000000 values' confined gg-init -g made
}

@test "reading long strings is work" {
    refuses_code '30000000 operations' '((s, t) => "x".repeat(1e5).split("").every(_ => s == t))("a".repeat(1e6), "a".repeat(1e6))'
    refuses_code '30000000 operations' '(s => "x".repeat(1e5).split("").map(_ => s).includes(s.slice(1) + "b"))("a".repeat(1e6))'
}

@test "a search is counted over all the places it starts from, and with the other searches" {
    refuses_code '10000000 tries' '/a*[bc]/.test("a".repeat(1e6))'
    refuses_code '30000000 operations' '(s => s.split("").map(_ => /a*[bc]/.test(s)))("a".repeat(5000))'
}

@test "the length of a regular expression" {
    echo "{rules: [{lhs: '.$(copies 8000 a)', rhs: []}]}" >made
    confined gg-init -g made >/dev/null
    echo "{rules: [{lhs: '.$(copies 8200 a)', rhs: []}]}" >made
    refuses 'too large' confined gg-init -g made
}

@test "nesting and integers in a stream" {
    plain() { echo "{\"node\":\"1\",\"label\":$(nested $(($1 - 1)))}"; }
    spaced() { echo "{\"node\": 1, \"label\": $(nested $(($1 - 1)))}"; }
    integer() { echo "{\"node\":\"1\",\"label\":922337203685477580$1}"; }
    edge 2048 'nested too deeply' plain gg-apply -e '{stages: []}' made
    edge 2048 'nested too deeply' spaced gg-apply -e '{stages: []}' made
    edge 7 'too big integer' integer gg-apply -e '{stages: []}' made
}

@test "a line one byte too long" {
    is_sanitized && skip 'large, and the same code as shorter lines'
    refuses 'longer than the limit of 256 MB' confined gg-apply -e '{stages: []}' \
        < <(head -c $((256 << 20)) /dev/zero && echo x)
}
