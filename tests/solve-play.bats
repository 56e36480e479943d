# What gg-solve makes, as the other tools take it: proved, played, drawn and exported.
# SOLVE_SCALE=N tries N times as many seeds.
load common

level() {
    gg-init --lattice 10 -s 1 "$@" | gg-solve level-core level-style level-sim no-shortcuts
}

@test "a level passes gg-check, whose shortest win is the three legs and three moves more" {
    local count
    count=$(sample $((4 * ${SOLVE_SCALE:-1})))
    level -n "$count" | gg-check | python3 -B "$ROOT/tests/solve/judge.py" "$count" checked
}

@test "a level can be played, and is won only by way of the gem and the altar" {
    level >level.ndjson
    same "$(gg-play --auto 3 level.ndjson | header .play.winRate)" 1
    for sprite in gem altar; do
        jq -c --arg id "$(jq -r "select(.label.sprite == \"$sprite\").node" level.ndjson)" \
            'select(.edge[1] != $id)' level.ndjson >"no-$sprite"
        same "$(gg-check -a "no-$sprite" | header .check.winnable)" false
    done
}

@test "the map of a level or a maze has its floors, its sprites and a shortest route" {
    level >level.ndjson
    gg-init --lattice 9x6 -s 1 | gg-solve maze-reach >maze.ndjson
    gg-init --lattice 12 -s 1 | gg-solve --uniform-maze >uniform.ndjson
    for file in level maze uniform; do
        gg-draw --text --route "$file.ndjson" | python3 -B "$ROOT/tests/solve/judge_map.py" "$file.ndjson"
        gg-draw --route "$file.ndjson" | xmllint --noout -
    done
}

@test "Tiled opens a level and a maze" {
    level | gg-convert --to tiled -o level.tmj
    gg-init --lattice 4x3 -s 1 | gg-solve maze-reach | gg-convert --to tiled -o maze.tmj
    same "$(jq -c '[.width, .height]' level.tmj maze.tmj | tr -d '\n')" '[12,12][9,7]'
    holds "$(jq -c '[.layers[].objects[]?]' level.tmj)" altar
    for map in level maze; do
        QT_QPA_PLATFORM=offscreen tmxrasterizer "$map.tmj" "$map.png"
        [ -s "$map.png" ]
    done
}

@test "place-keys keeps dungeons winnable, in another order, with keys away from their doors" {
    gg-init -s 1 -n "$(sample $((8 * ${SOLVE_SCALE:-1})))" -D rooms=40 -D locks=3 | gg-apply | gg-check >before
    gg-solve place-keys <before | gg-check >after
    python3 -B "$ROOT/tests/solve/judge_keys.py" before after 2
}

# A corridor of rooms 1 to 5, then a door; the key is in room 4.
corridor() {
    jq -nc '["start", "room", "room", "room", "key", "room", "door", "win"] | to_entries[] |
        {node: .key, label: {type: .value, nodeId: "n\(.key)", pairId: "p"}},
        (select(.key > 0) | {edge: [.key - 1, .key], label: (if .key == 7 then {prereq: {pairId: "p"}} else {} end)}),
        (select(.key > 0 and .key < 7) | {edge: [.key, .key - 1]})'
}

@test "place-keys counts the distance exactly" {
    same "$(corridor | gg-solve place-keys -c distance=5 | jq -r 'select(.label.type == "key").node')" 1
    run -1 gg-solve place-keys -c distance=6 < <(corridor)
    holds "$output" unsatisfiable
}

@test "place-keys never hides a key where a drop with no way back could leave it behind" {
    for seed in 1 2 3 4 5 6; do
        echo "{\"graph\":{\"seed\":$seed}}"
        corridor | grep -v -F '[2,1]'
        echo '{"node":"nook","label":{"type":"room"}} {"edge":[1,"nook"]} {"edge":["nook",1]} {"end":true}'
    done >drops
    gg-solve place-keys <drops | gg-check >after
    same "$(jq -r 'select(.label.type == "key").node' after | grep -c '^[123]$')" 6
}
