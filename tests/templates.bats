#!/usr/bin/env bats
# Parameters, templates, and libraries of them.
# shellcheck disable=SC2016 # $ belongs to the grammars
load common
load author/common

SIZED='{params: {n: {default: 2, integer: true, min: 1, max: 5, about: "how many"}, word: "a", loud: false,
                 twice: "{{2 * n}}", mood: {default: "calm", choices: ["calm", "wild"]}},
        start: "", stages: [{limit: "n", rules: [{lhs: ".*", rhs: "${a.label}${word}", condition: "!loud"}]},
                            {limit: 1, rules: [{lhs: ".*", rhs: "${a.label} {{twice}} {{mood}}"}]}]}'

@test "limits, expressions and labels read parameters, and the header remembers them" {
    same "$(grow "$SIZED" | labels)" 'aa 4 calm'
    same "$(grow "$SIZED" -D n=3 -D word=007 -D mood=wild | labels)" '007007007 6 wild'
    same "$(grow "$SIZED" -D loud=true -D twice=1 | labels)" ' 1 calm'
    same "$(gg-init -g g.gg -D n=1 | header .params)" '{"n":1,"word":"a","loud":false,"twice":2,"mood":"calm"}'
    same "$(gg-init -g g.gg -D n=1 | gg-apply -D word=é | labels)" 'é 2 calm'
}

@test "a parameter that is unknown or out of range is refused by name" {
    rejects 'unknown parameter "wrod"; did you mean "word"?' "$SIZED" -D wrod=1
    rejects 'parameter "n" must be a whole number from 1 to 5 (how many); got 6' "$SIZED" -D n=6
    rejects 'got 1.5' "$SIZED" -D n=1.5
    rejects 'got "many"' "$SIZED" -D n=many
    rejects 'parameter "loud" must be true or false' "$SIZED" -D loud=yes
    rejects 'must be one of: calm, wild' "$SIZED" -D mood=odd
    rejects '-D takes NAME=VALUE' "$SIZED" -D n
    rejects 'this grammar has none' '{rules: []}' -D n=1
    rejects 'g.gg:1:42: ' '{params: {rooms: 1}, rules: [], start:   "{{romos}}"}'
    rejects 'did you mean "rooms"?' '{params: {rooms: 1}, rules: [{lhs: "a", rhs: "b", weight: "romos"}]}'
}

@test "braces are only text in a grammar without parameters or templates" {
    same "$(grow '{start: "{{x}}", rules: []}' | labels)" '{{x}}'
    rejects '"{{" is never closed' '{params: {}, start: "{{1", rules: []}'
}

SWAP='swap: {params: {from: "x", to: "{{from}}2"}, body: {lhs: "{{from}}", rhs: "{{to}}"}}'
EACH='each: {params: {of: []}, body: {$for: "word", in: "{{of}}", do: {use: "swap", from: "{{word}}"}}}'

using() {
    path "${@:2}" | gg-apply -e "{templates: {$SWAP, $EACH}, rules: [$1]}" | labels
}

@test "a template takes arguments, and its defaults may read them" {
    same "$(using '{use: "swap"}' x y)" x2y
    same "$(using '{use: "swap", from: "y"}' x y)" xy2
    same "$(using '{use: "swap", to: "z"}' x y)" zy
}

@test "a template can yield several rules, which share the limit of their use" {
    same "$(using '{use: "each", of: ["x", "y"]}' x y z)" x2y2z
    same "$(using '{use: "each", of: ["x", "y"], limit: 3}' x y x y x y | tr -cd 2)" 222
    same "$(using '{use: "each", of: ["x", "y"], limit: 1}, {use: "each", of: ["p", "q"], limit: 1}' x y p q | tr -cd 2)" 22
    same "$(using '{use: "each", of: []}' x)" x
}

@test "a use adds its condition and unless to the template's, and replaces its weight" {
    picky='templates: {t: {body: {lhs: ".", rhs: "--", weight: 0, condition: "$a.label != \"p\"", unless: {node: [["a", "q"]]}}}}'
    same "$(path p q r s t | gg-apply -e "{$picky"', rules: [
        {use: "t", weight: 1, condition: "$a.label != \"r\"", unless: {node: [["a", "s"]]}}]}' | labels)" pqrs--
}

@test "\$for repeats parts of a rule, \$if chooses, and \$use works anywhere" {
    star='{params: {n: 3, hub: true}, templates: {leaf: {params: {i: 0}, body: "L{{i}}"}}, start: "x", rules: [{lhs: "x", rhs: {
        node: [["a", {$if: "{{hub}}", then: "hub", else: "rim"}], {$for: "i", in: "{{n}}", do: {id: "n{{i}}", label: {$use: "leaf", i: "{{i}}"}}}],
        edge: [{$for: "i", in: "{{n}}", do: {$if: "{{i > 1}}", then: {v: "a", w: "n{{i}}"}}}]}}]}'
    same "$(grow "$star" | labels)" hubL1L2L3
    same "$(grow "$star" | edges)" '1>3 1>4'
    same "$(grow "$star" -D n=0 -D hub=false | labels)" rim
    rejects 'a list, or a whole number' "$star" -D n=-1
}

@test "a template can yield stages" {
    same "$(grow '{templates: {t: {body: {limit: 1, rules: [{lhs: ".*", rhs: "${a.label}+"}]}}}, start: "",
        stages: [{use: "t", name: "thrice", repeat: 3}]}' | tee out | labels)" +++
    same "$(header .stages <out)" '["thrice"]'
}

@test "libraries are found from the file that includes them, and the nearer template wins" {
    mkdir -p 'my game/lib'
    echo "{templates: {$SWAP, word: {body: 'far'}}}" >'my game/lib/base.gg'
    printf '\xef\xbb\xbf{include: "base.gg",\r\n templates: {%s}}' "$EACH" >'my game/lib/more.gg'
    echo '{include: ["lib/more.gg", "lib/base.gg"], templates: {word: {body: "near"}}, start: {$use: "word"},
           rules: [{use: "each", of: ["near"]}]}' >'my game/g.gg'
    same "$(gg-init -g 'my game/g.gg' | gg-apply | labels)" near2
}

@test "the shipped primitives need no include" {
    same "$(grow '{stages: [{use: "initStartGoalStage"}, {limit: 1, rules: [{use: "midpointRoom"}]},
        {rules: [{use: "keyDoor", limit: 1}]}]}' | jq -r 'select(.node).label.type' | variety)" 'door key room start win'
}

@test "a library that includes itself gets a message with the place and the circle" {
    echo '{include: "b.gg"}' >a.gg
    echo '{about: "", include: "./a.gg"}' >b.gg
    rejects 'b.gg:1:22: a library includes itself: a.gg -> b.gg -> ./a.gg' '{include: "a.gg", rules: []}'
    rejects 'g.gg:1:11: a library includes itself: g.gg -> g.gg' '{include: "g.gg", rules: []}'
    rejects 'g.gg:1:11: gone.gg: No such file' '{include: "gone.gg", rules: []}'
}

@test "an unknown template or argument gets a message with the place and a suggestion" {
    rejects 'g.gg:1:16: unknown template "keyDor"; did you mean "keyDoor"?' '{rules: [{use: "keyDor"}]}'
    rejects 'g.gg:2:23: template "swap": unknown parameter "form"; did you mean "from"?' "{templates: {$SWAP},
rules: [{use: 'swap', form: 'y'}]}"
    rejects 'template "t": ' '{templates: {t: {params: {}}}, rules: []}'
}

@test "templates that never end are stopped" {
    rejects 'template "t" uses itself' '{templates: {t: {body: {use: "t"}}}, rules: [{use: "t"}]}'
    rejects 'templates expand past the limit' '{params: {}, start: {$for: "i", in: 1e12, do: []}, rules: []}'
}
