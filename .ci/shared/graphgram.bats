#!/usr/bin/env bats
# Real graphgram grammars, and results recorded from graphgram.
load ../../tests/common

@test "the build conforms to graphgram's recorded results" {
    "$SHARED/graphgram/conform" "$BUILD/bin"
}

@test "graphgram's grammars split across a pipe give the same bytes" {
    gg-init -g "$SHARED/graphgram/grammars/dunjs.json" -s 1 -n 20 >start
    gg-apply start >fused
    gg-stage expand <start | gg-stage close-cycles refine | gg-apply | cmp - fused
}

@test "both matchers agree on graphgram's grammars" {
    local name
    for name in dungeon sub test; do
        gg-init -g "$SHARED/graphgram/grammars/$name.json" -s 1 -n 5 >start
        cmp <(gg-apply start) <(gg-apply-oracle start)
    done
    gg-init -g "$SHARED/graphgram/grammars/level.json" -s 1 -n 3 --lattice 4 >start
    cmp <(gg-apply start) <(gg-apply-oracle start)
}

@test "our lattice is graphgram's, but for north and south" {
    plain() { jq -cS 'select(.node or .edge) | del(.label.dir | select(. == "n" or . == "s"))' | sort; }
    diff <(gg-init --lattice 8 | plain) <(gg-convert --from graphlib "$SHARED/graphgram/graphs/8x8.json" | plain)
}

@test "Graphviz has no complaint of graphgram's colours" {
    gg-init -g "$SHARED/graphgram/grammars/dunjs.json" -s 1 -n 3 | gg-stage expand | gg-todot >picture
    grep -q 'color="#66aa33"' picture
    same "$(dot -Tsvg picture 2>&1 >/dev/null)" ''
}
