#!/usr/bin/env bats
# gg-narrate --llm, with shell commands standing in for a model.
# shellcheck disable=SC2016 # the stand-ins expand their own variables
load common

LOCK=$FIXTURES/narrate/lock.ndjson
FROZEN=$FIXTURES/frozen/narration
# Keeps each prompt, answers with its draft in capitals, and fails once there are $LIMIT.
SHOUT='n=$(ls asked | wc -l); [ "$n" != "$LIMIT" ] && tee "asked/$n" | tail -n 1 | tr a-z A-Z'

ask() {
    mkdir -p asked
    XDG_CACHE_HOME=$PWD/caches gg-narrate -t gothic_horror --llm "$@"
}

asked() {
    find asked -type f | wc -l
}

@test "a model rewords the drafts, and a rerun asks nothing" {
    ask "$SHOUT" "$LOCK" >first
    same "$(asked)" 9
    same "$(jq -r '.label | .text // .link // empty' first)" \
        "$(gg-narrate -t gothic_horror "$LOCK" | jq -r '.label | (.text // .link // empty) | ascii_upcase')"
    ask "$SHOUT" "$LOCK" | cmp - first
    same "$(asked) $(find caches/gg/narrate -type f | wc -l)" '9 9'
}

@test "a lock's texts are asked with each other as context" {
    ask "$SHOUT" "$LOCK" >out
    gg-narrate -t gothic_horror "$LOCK" >drafts
    key=$(jq -r 'select(.node == "k").label.text' drafts) door=$(jq -r 'select(.node == "d").label.text' drafts)
    holds "$(cat asked/1)" "- $door"
    same "$(grep -c '^- ' asked/1)" 3 # the door, and the link and text of the unlocking
    holds "$(cat asked/2)" "- ${key^^}"
    run ! grep -qiF "$key" asked/0
}

@test "a run that was cut short pays only for the rest" {
    LIMIT=4 refuses 'failed with status 1' ask "$SHOUT" "$LOCK"
    same "$(asked)" 4
    ask "$SHOUT" "$LOCK" >out
    same "$(asked)" 9
}

@test "a failing, empty, garbled, missing or hanging command is reported, and nothing is kept" {
    refuses 'failed with status 3: no credit' ask 'echo Story.; echo no credit >&2; exit 3' "$LOCK"
    refuses 'its answer is empty' ask 'echo " "' "$LOCK"
    refuses 'not UTF-8' ask 'printf "\377"' "$LOCK"
    refuses 'status 127' ask no-such-model "$LOCK"
    refuses 'timed out after 1 s' ask 'echo Story.; sleep 30' --timeout 1 "$LOCK"
    same "$(find caches -type f)" ''
}

@test "a model that repeats itself spoils neither exits, riddles nor the author's text" {
    gg-init -s 1 -L 1 | gg-apply -e '{use: "refineEdges", to: {puzzle: 1}}' | gg-apply -e '{use: "puzzleChoice"}' |
        jq -c '(select(.label.type == "win").label.text) = "Mine."' >in
    ask 'echo Same.' in | python3 "$ROOT/tests/narrate/read.py"
    same "$(ask 'echo Same.' in | jq -r 'select(.label.type | IN("start", "win")).label.text' | xargs)" 'Same. Mine.'
    same "$(ask 'echo Same.' "$LOCK" | jq -r 'select(.edge[0] == "s").label.link' | sort -u | wc -l)" 2
}

@test "a slot's request reaches the model, wherever the slot is" {
    printf '%s\n' '{"node":1,"label":{"$slot":"llm","args":["a haiku"]}}' \
        '{"node":2,"label":{"text":"Mine.","notes":[{"$slot":"asNarrator","args":["a sonnet"]}]}}' >in
    same "$(ask 'grep -oE "haiku|sonnet"' in | jq -r 'select(.node).label | .notes?[0] // .' | xargs)" 'haiku sonnet'
}

@test "the blows of a fight are not worth a model's time" {
    gg-init -s 1 -L 1 | gg-apply -e '{use: "refineEdges", to: {monster: 1}}' | gg-apply -e '{use: "monsterBattle"}' |
        ask 'echo Same.' | jq -r 'select(.label.type == "consequence").label.initial' >out
    same "$(grep -vc Same out)" 8
}

@test "--no-llm asks nothing" {
    ask false --no-llm "$LOCK" | cmp - <(gg-narrate -t gothic_horror "$LOCK")
}

@test "a damaged answer is asked for again" {
    ask "$SHOUT" "$LOCK" >first
    files=(caches/gg/narrate/*)
    truncate -s 20 "${files[0]}"
    ask "$SHOUT" "$LOCK" | cmp - first
    same "$(asked)" 10
}

@test "a cache and a phrasebook of format 1 are still read" {
    cp -r "$FROZEN/cache" .
    echo '{"node":1,"label":{"type":"shed"}}' |
        gg-narrate -p "$FROZEN/phrasebook.gg" --cache cache --llm ./model >out
    same "$(jq -r 'select(.node).label.text' out)" 'An axe leans in the dark of the shed.'
}
