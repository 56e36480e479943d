# shellcheck shell=bash disable=SC2154 # scripts/bench sets ROOT, cpu and peak
# Options from large trees, loading included, beside jq merely parsing the same world.

story_world() {
    local inn=$ROOT/tests/fixtures/story/inn
    jq -n "${@:2}" -f "$ROOT/tests/story/$1.jq" >tree.json
    gg-story import "$inn" --actions Ida=tree.json >world.ndjson
}

for count in 10000 100000; do
    story_world tree --argjson count "$count"
    # One path is done first, so that there is a memory to rank against.
    read -ra path < <(gg-story options Ida -n 1 <world.ndjson | cut -f 1)
    gg-story 'do' Ida "${path[@]}" -i world.ndjson -o world.ndjson
    measure 'jq empty world.ndjson'
    peer=$cpu
    measure 'gg-story options Ida --json <world.ndjson'
    report "options from $count actions" \
        "$(calc "$cpu * 1000") ms, $(calc "$peak") MB, $(calc "$cpu / $peer") times jq's parse"
    small=${small:-$cpu}
done
report 'ten times the tree takes' "$(calc "$cpu / $small") times as long"

story_world ladder --argjson rungs 19
measure 'gg-story options Ida -n 3 <world.ndjson'
report '2^19 paths are ranked in' "$(calc "$cpu * 1000") ms, $(calc "$peak") MB"
story_world ladder --argjson rungs 40
measure '{ gg-story options Ida <world.ndjson 2>&1 || true; } | grep "too many paths"'
report '2^40 paths are refused in' "$(calc "$cpu * 1000") ms"
