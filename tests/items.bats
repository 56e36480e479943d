#!/usr/bin/env bats
# The item-grammar engine, on small grammars of its own.
# shellcheck disable=SC2016,SC2154 # the grammars have ${...} of their own, and Bats sets stderr
load common

# grammar SYMBOLS [MEMBERS]: writes g.gg.
grammar() {
    echo "{${2:+$2, }symbols: {$1}}" >g.gg
}

texts() {
    gg-cardgen -g g.gg -s 1 -n "$@" | header .item.text | jq -r .
}

# share VALUE LOW HIGH: that many lines of stdin are VALUE.
share() {
    local count
    count=$(grep -cxF -- "$1")
    ((count >= $2 && count <= $3)) || { echo "$1: $count, not $2 to $3" && false; }
}

@test "rules are drawn by weight, among those that their conditions allow" {
    grammar 'A: {text: "${rule}", rules: {a: 3, b: {weight: "n - 1"}, c: {weight: 90, if: "n > 2"}}}' 'context: {n: 2}'
    texts 2000 >all
    share a 1430 1570 <all
    share b 430 570 <all
    same "$(sort -u all | xargs)" 'a b'
}

@test "integers keep to their bounds, conditions and weights" {
    grammar 'A: {rules: {a: {text: "${n} ${m}", parts: [
        {integer: "n", from: -1, to: 2, if: "n != 0", weight: "n == 2 ? 2 : 1"}, {integer: "m", from: "n", to: "n + 1"}]}}}'
    texts 2000 >all
    same "$(sort -nu -k1,1 -k2,2 all | paste -sd,)" '-1 -1,-1 0,1 1,1 2,2 2,2 3'
    cut -d' ' -f1 all | share 2 920 1080
}

@test "context goes down, and gifts go up and across" {
    grammar 'A: {gives: ["sum", "_hidden"], rules: {a: {
            parts: [{symbol: "B", as: "One"}, {symbol: "B", as: "Two", with: {n: "One.double + 1"}}, {symbol: "B", as: "Three"}],
            let: {sum: "One.double + Two.double", _hidden: 1}, text: "${One}, ${Two}, ${Three} by ${Two.rule}"}}},
        B: {gives: ["double"], let: {double: "twice(n)"}, rules: {b: {parts: ["C"]}}},
        C: {rules: {c: {text: "<${n}>"}}}' 'define: {twice: "x => 2 * x"}, context: {n: 5}'
    same "$(gg-cardgen -g g.gg -n 1 | header .item)" '{"name":"a","sum":32,"text":"<5>, <11>, <5> by b"}'
}

@test "functions can be made and called inside a formula" {
    grammar 'A: {rules: {a: {let: {add: "x => x + n"}, text: "${add(1)} ${times(n)(3)} ${[1, 2].map(x => times(x)(n))}"}}}' \
        'define: {times: "a => b => a * b"}, context: {n: 5}'
    same "$(texts 2 | uniq)" '6 15 5,10'
}

@test "text is the children's by default, and its backticks and backslashes stay" {
    grammar 'A: {rules: {a: {parts: ["B", "None", "B"]}}}, None: {rules: {n: 1}},
        B: {rules: {b: {pick: {w: ["é"]}, text: "`\\n${w + `!`}$"}}}'
    same "$(texts 1)" '`\né!$ `\né!$'
}

@test "a terminal's control characters are spelt out by --text" {
    grammar 'A: {rules: {a: {text: "\u001b[2J\nnext"}}}'
    same "$(gg-cardgen -g g.gg -n 1 -s 4 --text)" $'a (#4)\n\\x1b[2J\nnext'
}

@test "results do not depend on what has been remembered, even when there is no more room" {
    grammar 'A: {rules: {a: {text: "${n} ${B}", parts: [{integer: "n", from: 0, to: 1000000}, {symbol: "B", with: {list: "[n]"}}]}}},
        B: {text: "${rule} ${list[0]}", rules: {even: {if: "list[0] % 2 == 0"}, odd: {if: "list[0] % 2"}}}' 'context: {list: []}'
    gg-cardgen -g g.gg -s 1 -n 30000 --text | awk 'NR % 3 == 2' >all
    same "$(awk '$1 == $3 && $2 == ($1 % 2 ? "odd" : "even")' all | wc -l)" 30000
    same "$(gg-cardgen -g g.gg -s 30000 -n 1 --text | sed -n 2p)" "$(tail -n 1 all)"
}

@test "a grammar that cannot end is refused as it loads, naming the loop" {
    grammar 'A: {rules: {a: {parts: ["B"]}}}, B: {rules: {b: {parts: ["B"]}, stop: 0}}'
    refuses 'g.gg:1:45: symbol "B" can never end' gg-cardgen -g g.gg -n 1
    refuses 'symbol "B" can never end' gg-init -g g.gg
}

@test "one that does not end in its context meets a limit" {
    grammar 'A: {rules: {more: {parts: ["A"]}, stop: {if: "n"}}}' 'context: {n: 0}'
    refuses 'symbol "A" nests past the limit of 500 levels' gg-cardgen -g g.gg -n 1
    grammar 'A: {rules: {more: {if: "n < 40", parts: [{symbol: "A", with: {n: "n + 1"}}, {symbol: "A", with: {n: "n + 1"}}], text: ""}, stop: {if: "n == 40"}}}' 'context: {n: 0}'
    refuses 'past the limit of 100000 nodes, which -L sets' gg-cardgen -g g.gg -n 1
    refuses 'past the limit of 5 nodes' gg-cardgen -n 1 -L 5
}

@test "a symbol whose rules are all excluded is named, with the reason for each" {
    grammar 'A: {rules: {a: {if: "n > 1"}, b: {if: "n", why: "n is unset"}, c: {weight: "n"}}}' 'context: {n: 0}'
    refuses 'seed 7: every rule of symbol "A" is excluded; a: it needs n > 1 (n is 0); b: n is unset; c: its weight is 0' \
        gg-cardgen -g g.gg -n 1 -s 7
}

@test "faults in a grammar are named, with their place" {
    while IFS='|' read -r message symbols; do
        grammar "$symbols, B: {gives: ['x'], let: {x: 1}, rules: {b: 1}}" 'context: {depth: 0}'
        refuses "$message" gg-cardgen -g g.gg -n 1
        holds "$stderr" g.gg:1:
    done <<'END'
unknown key "wieght"; did you mean "weight"?|A: {rules: {a: {wieght: 1}}}
unknown symbol "Bee"|A: {rules: {a: {parts: ["Bee"]}}}
did you mean "depth"?|A: {rules: {a: {parts: [{symbol: "B", with: {dpeth: 1}}]}}}
unknown name "dpeth"|A: {rules: {a: {if: "dpeth"}}}
of what B gives: unknown value "y"|A: {rules: {a: {parts: ["B"], text: "${B.y}"}}}
B.x is not known yet|A: {rules: {a: {parts: ["B"], weight: "B.x"}}}
"p" is defined in terms of itself|A: {rules: {a: {let: {p: "q", q: "p"}, if: "p"}}}
the size that A gives|A: {gives: ["size"], rules: {a: 1}}
symbol "A" has no rules|A: {rules: {}}
a weight must be a number from 0|A: {rules: {a: {weight: "depth - 1"}}}
every value of "n" from 3 to 2 is excluded|A: {rules: {a: {parts: [{integer: "n", from: 3, to: 2}]}}}
must be whole numbers; got 0.5|A: {rules: {a: {parts: [{integer: "n", from: 0.5, to: 2}]}}}
limit of 10000 values|A: {rules: {a: {parts: [{integer: "n", from: 0, to: 10000, weight: "n"}]}}}
needs a list to pick from|A: {rules: {a: {pick: {w: []}}}}
END
}

@test "a graph grammar is not taken for an item grammar" {
    refuses 'dungeon is a graph grammar, for gg-apply' gg-cardgen -g dungeon -n 1
}

@test "a rule given without its parts gets them, and an open node is drawn to suit what follows" {
    grammar 'A: {rules: {a: {parts: ["B", {symbol: "C", with: {n: "B.n"}}]}}},
        B: {gives: ["n"], rules: {b: {parts: [{integer: "n", from: 1, to: 9}], text: "${n}"}}},
        C: {text: "${rule}", rules: {seven: {if: "n == 7"}, other: 1}}' 'context: {n: 0}'
    same "$(gg-cardgen -g g.gg <<'END' | header .item.text
{"node":1,"label":{"symbol":"A","rule":"a"}}
{"node":2,"label":{"symbol":"C","rule":"seven"}}
{"edge":[1,2],"label":{"type":"part"}}
END
    )" '"7 seven"'
}

@test "parts that are not a tree are refused" {
    grammar 'A: {rules: {more: {parts: ["A", "A"]}, stop: 9}}'
    local a='"label":{"symbol":"A","rule":"more"}}' part='"label":{"type":"part"}}'
    refuses 'form a loop' gg-cardgen -g g.gg <<<"{\"node\":1,$a {\"edge\":[1,1],$part"
    refuses 'node "3" (A): it is a part of 2 nodes' gg-cardgen -g g.gg \
        <<<"{\"node\":1,$a {\"node\":2,$a {\"node\":3,$a {\"edge\":[1,2],$part {\"edge\":[1,3],$part {\"edge\":[2,3],$part"
}

@test "lint finds the symbols and rules that are never used" {
    grammar 'A: {rules: {a: 1, b: 0, c: {if: "n"}}}, Lost: {rules: {l: 1}}' 'context: {n: 0}'
    run gg-grammar lint g.gg
    holds "$output" 'rule "b" can never be drawn'
    holds "$output" 'rule "c" was excluded in every item'
    holds "$output" 'symbol "Lost" is a part of nothing'
    same "$(gg-grammar lint cards 2>&1 && gg-grammar lint loot 2>&1)" ''
}

@test "loot fills each dead end once, and leaves the dungeon as it was" {
    gg-init -s 1 -n 5 -D rooms=60 | gg-apply >dungeons
    gg-cardgen -g loot <dungeons >looted
    local ends
    ends=$(grep -c '"type":"dead_end"' dungeons)
    ((ends > 0))
    same "$(jq -c 'select(.label.loot.text)' looted | wc -l)" "$ends"
    same "$(grep -v '^{"graph"' dungeons | grep -cvxFf looted)" 0
    same "$(header '[.grammar, .params.rooms, .items.grammar]' <looted | uniq)" '["dungeon",60,"loot"]'
    gg-cardgen looted | cmp - looted
    gg-check -q <looted >/dev/null
}

@test "gg-play shows the treasure of a room" {
    gg-cardgen -g loot >looted <<'END'
{"node":1,"label":{"type":"start"}}
{"node":2,"label":{"type":"dead_end"}}
{"node":3,"label":{"type":"win"}}
{"edge":[1,2],"label":{"type":"path"}}
{"edge":[2,3],"label":{"type":"path"}}
END
    holds "$(printf '1\n1\n' | gg-play looted)" "$(jq -er '.label.loot.name // empty' looted | grep .)"
}

@test "an open node grows wherever it is, and keeps the rest of its label" {
    printf '%s\n' '{"node":"hall"}' '{"node":"chest","label":{"type":"chest","symbol":"CardRoot"}}' \
        '{"edge":["hall","chest"]}' | gg-cardgen -D kind=spell >grown
    same "$(jq -c 'select(.node == "chest").label | [.type, .rule, .card.kind]' grown)" '["chest","spellCard","spell"]'
    same "$(header .card <grown)" null
    same "$(echo '{"node":1,"label":{"symbol":"Treasure"}}' | gg-cardgen | header .grammar)" '"loot"'
}
