#!/usr/bin/env bats
# The authoring tools on graphgram's own files.
load ../../tests/common
load ../../tests/author/common

GRAMMARS=$SHARED/graphgram/grammars

@test "graphgram's grammars are valid by the schema" {
    gg-grammar schema >schema.json
    same "$(node "$ROOT/tests/author/validate.js" schema.json "$GRAMMARS"/*.json | variety)" valid
}

@test "their canonical forms give the same bytes" {
    for name in dungeon dunjs sub test level; do
        start=(-s 1 -n 3)
        [ $name != level ] || start+=(--lattice 5)
        gg-grammar canonical "$GRAMMARS/$name.json" >"$name.json"
        gg-init -g "$name.json" "${start[@]}" | gg-apply |
            cmp - <(cd "$GRAMMARS" && gg-init -g "$name.json" "${start[@]}" | gg-apply)
    done
}

@test "gg-transform runs level.json on a lattice" {
    run -0 gg-transform -g "$GRAMMARS/level.json" -i "$SHARED/graphgram/graphs/4x4.json" -s 1 -q -o out.json
    same "$output" ''
    same "$(jq -c '[.nodes[].value.name | select(. == "start" or . == "init")]' out.json)" '["start"]'
}

@test "gg-transform draws dunjs.json, which is canonical, with its narration filled" {
    gg-transform -g "$GRAMMARS/dunjs.json" --no-llm -q -s 42 -d /dev/stdout | dot -Tpdf >dungeon.pdf
    holds "$(pdftotext dungeon.pdf -)" win
    gg-transform -c -g "$GRAMMARS/dunjs.json" --no-llm -s 42 >dungeon.json
    same "$(jq -c '[([.. | objects | select(has("$slot"))] | length), any(.nodes[].value.text; type == "string")]' dungeon.json)" '[0,true]'
}
