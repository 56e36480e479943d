#!/usr/bin/env bats
# Maps of graphgram's own dungeons, whose first room has a score of neighbours.
load ../../tests/common

flood() {
    gg-layout >laid && gg-draw --text laid >maps && python3 "$ROOT/tests/space/flood.py" laid maps
}

@test "graphgram's recorded dungeons are laid out, and a lock that can be walked round still can" {
    same "$(gg-convert --from graphlib "$SHARED"/graphgram/graphs/dunjs-*.json | flood)" '3 maps, 0 needed keys'
}

@test "so are new ones from its grammar" {
    grammar=$SHARED/graphgram/grammars/dunjs.json
    holds "$(gg-init -g "$grammar" -s 1 -n "${LAYOUT_SEEDS:-10}" | gg-apply | flood)" "${LAYOUT_SEEDS:-10} maps"
}
