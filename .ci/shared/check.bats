#!/usr/bin/env bats
# The verdicts on graphgram's own dungeons, as the README beside them gives them.
load ../../tests/common

verdict() {
    gg-convert --from graphlib "$SHARED/graphgram/graphs/dunjs-$1.json" | gg-check | header ".check | [.winnable, .softlock, $2]"
}

@test "graphgram's dungeons get their recorded verdicts" {
    same "$(verdict 42 .shortest)" '[true,false,1]'
    same "$(verdict 2 .bypassed)" '[true,false,1]'
    same "$(verdict 62 '(.unreachable | length)')" '[true,false,1]'
}
