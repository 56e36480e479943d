#!/usr/bin/env bats
# Promises kept: frozen grammars give the same graphs, and a stored stream still opens.
# Saves, traces, worlds and caches are tested with their tools.
load common

# A line for each seed: what the graph has, and a checksum of its nodes and edges.
catalogue() {
    local grammar seed
    cd "$FIXTURES/frozen/grammars" || return
    for grammar in adventure.gg dungeon.gg cyclic.gg everything.gg loot.gg; do
        for seed in 0 1 42 cellar 9007199254740991; do
            gg-init -g $grammar -s $seed | if [ $grammar = loot.gg ]; then gg-cardgen; else gg-apply; fi |
                tail -n +2 >"$BATS_TEST_TMPDIR/graph"
            awk -v name="$grammar $seed" -v sum="$(cksum <"$BATS_TEST_TMPDIR/graph")" '
                /^{"node"/ { nodes++ } /^{"edge"/ { edges++ }
                END { printf "%-32s %4d nodes %4d edges  cksum %s\n", name, nodes, edges, sum }' "$BATS_TEST_TMPDIR/graph"
        done
    done
}

@test "frozen grammars give the catalogued graphs" {
    diff <(catalogue) "$FIXTURES/frozen/catalogue.txt"
}

@test "a stored stream opens whole, and goes on growing as it would have" {
    cd "$FIXTURES/frozen/grammars" || return
    gg-apply -e '{stages: []}' ../stream-1.ndjson | cmp - ../stream-1.ndjson
    gg-apply ../stream-1.ndjson | tail -n +2 | cmp - <(gg-init -g dungeon.gg -s 42 | gg-apply | tail -n +2)
}
