#!/usr/bin/env bats
# graphgram's own dungeons, played.
load ../../tests/common
load ../../tests/play

@test "graphgram's dungeons play, narrated or not, with distinct links and no placeholders" {
    for seed in 2 42 62; do
        gg-convert --from graphlib -s $seed -o plain "$SHARED/graphgram/graphs/dunjs-$seed.json"
        gg-narrate -o narrated plain
        for graph in plain narrated; do
            wins $graph
            gg-play --html $graph | sed -n '/^{"title"/p' >level
            jq -e '. as $l | [.nodes[] | select(.kind != "roll") | [$l.edges[.exits[]].link]] |
                length > 30 and all(length == (unique | length))' level
            same "$(grep -c ':describe_' level)" 0
        done
        checker twin 4 narrated
        checker ink solve narrated
    done
}
