#!/usr/bin/env bats
# graphgram's own dungeons, narrated.
load ../../tests/common

@test "the placeholders of stored dungeons are filled, and their exits differ" {
    for graph in "$SHARED"/graphgram/graphs/dunjs-*.json; do
        gg-convert --from graphlib "$graph"
    done | gg-narrate | tee out | python3 "$ROOT/tests/narrate/read.py" >seen
    same "$(jq -c '[.graphs, .locks, .puzzles]' seen)" '[3,1,22]'
    run ! grep -q '"\[gothic_horror:' out
}

@test "the slots that dunjs.json leaves are filled" {
    gg-init -g "$SHARED/graphgram/grammars/dunjs.json" -s 1 -n 8 | gg-apply | gg-narrate |
        python3 "$ROOT/tests/narrate/read.py" | jq -e '.graphs == 8 and .locks > 0'
}
