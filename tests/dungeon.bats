#!/usr/bin/env bats
# What the dungeon and mission grammars promise. SEEDS=10000 tries that many of each.
load common

# keeps GRAMMAR COUNT [OPTION]...: the graphs on stdin keep that grammar's promises.
keeps() {
    gg-check | python3 -B "$ROOT/tests/check/guarantees.py" "$@"
}

@test "finished dungeons keep the guarantees, differ, and use every primitive" {
    count=${SEEDS:-$(sample 200)}
    gg-init -s 1 -n "$count" | gg-apply | keeps dungeon "$count" --varied --whole
}

@test "so do dungeons that were only expanded and refined" {
    count=${SEEDS:-$(sample 100)}
    gg-init -s 1 -n "$count" | gg-stage expand | gg-stage refine | keeps dungeon "$count" --varied
}

@test "dungeons keep the guarantees at the ends of their ranges" {
    for size in '10 1 20' '12 2 20' '20 5 10' '125 40 1' '300 12 1' '1000 1 1'; do
        read -r rooms locks count <<<"$size"
        gg-init -s 1 -n "$count" -D rooms="$rooms" -D locks="$locks" | gg-apply | keeps dungeon "$count"
    done
}

@test "sizes out of range are refused" {
    refuses rooms gg-init -D rooms=9
    refuses rooms gg-init -D rooms=1001
    refuses locks gg-init -D locks=0
    refuses locks gg-init -D rooms=20 -D locks=6
}

@test "missions can be won, never strand the player, and are planar" {
    count=${SEEDS:-$(sample 100)}
    gg-init -g mission -s 1 -n "$count" | gg-apply | keeps mission "$count"
    gg-init -g mission -s 1 -n 10 -D tasks=4 -D locks=8 -D smallKeys=4 | gg-apply | keeps mission 10
}

@test "a mission's locks are nested: some key lies behind another's door" {
    gg-init -g mission -s 1 -n 20 | gg-apply | gg-apply -e '{
        lhs: {node: [["k", {type: "key"}]]}, rhs: {node: [{id: "k", update: {type: "room", nodeId: "lost"}}]}
    }' | gg-check -a >keyless
    # shellcheck disable=SC2016 # these are jq's variables
    hidden=$(jq -n '[foreach inputs as $line ({}; $line.graph // .;
        select($line.label.nodeId == "lost" and (.check.unreachable | index($line.node))) | .seed)] | unique | length' keyless)
    [ "$hidden" -ge 15 ]
}
