#!/usr/bin/env bats
# People in the dungeon, from outside: cast, check, and play in the terminal and the page.
# shellcheck disable=SC2154,SC1010,SC2094 # Bats sets stderr; do is a verb; cmp only reads
load common

WORLD=$FIXTURES/story/gatehouse.gg

# vault ITEM [OPTION...]: a gate, a hall that leads back to it, and a way out that needs the item.
vault() {
    gg-story cast "$WORLD" --place Guard=gate --place Cook=hall "${@:2}" <<END
{"node":"gate","label":{"type":"start"}}
{"node":"hall","label":{"type":"room"}}
{"node":"out","label":{"type":"win"}}
{"edge":["gate","hall"]}
{"edge":["hall","gate"]}
{"edge":["gate","out"],"label":{"prereq":{"has":$1}}}
END
}

verdict() { gg-check -a | header '.check | [.winnable, .softlock, .passed]'; }
rooms() { jq -r 'select(.edge and (.edge[1] | startswith("story:")) and .edge[0] != "story").edge[0]'; }

@test "cast gives each person a plain room, by the seed, and changes no finding" {
    gg-init -s 1 -n "$(sample 20)" | gg-apply >dungeons
    gg-story cast undercroft <dungeons >peopled
    cmp <(gg-check -a dungeons | header .check) <(gg-check -a peopled | header .check)
    gg-init -s 7 | gg-apply >dungeon
    gg-story cast undercroft <dungeon >one
    same "$(rooms <one | sort -u | wc -l)" 4
    for room in $(rooms <one); do
        same "$(jq -r --arg id "$room" 'select(.node == $id).label.type' dungeon)" room
    done
    gg-story cast undercroft <one | cmp - one
    gg-story cast <(gg-story new undercroft) <dungeon | cmp - one
    [ "$(gg-story cast undercroft -s 8 <dungeon | rooms)" != "$(rooms <one)" ]
    same "$(gg-story do Maud 10 11 <one | rooms)" "$(rooms <one)"
}

@test "cast names what it cannot do" {
    refuses 'no node of type "start"' gg-story cast undercroft <<<'{"node":1}'
    refuses 'did you mean "undercroft"' gg-story cast undercraft </dev/null
    refuses 'no room has the id or nodeId "out"' vault '{}' --place Cook=out
    refuses 'unknown character "Eve"' vault '{}' --place Eve=hall
}

@test "gg-check counts on a gift only when it has proved it obtainable" {
    same "$(vault '{"pass": 1}' | verdict)" '[true,false,true]'
    same "$(vault '{"pass": 2}' | verdict)" '[false,true,false]'
    same "$(vault '{"crown": 1}' | verdict)" '[false,true,false]'
    holds "$(vault '{"badge": 1}' | verdict)" '[true,'
    holds "$(vault '{"coin": 1}' | verdict)" '[null,'
    holds "$(vault '{"ring": 1}' | verdict)" '[true,'
    for item in coin ring; do
        vault "{\"$item\": 1}" >level
        run -1 gg-check level
    done
}

@test "an errand is proved by playing it, and not when the way back is shut" {
    holds "$(vault '{"badge": 1}' | grep -vF '["hall","gate"]' | verdict)" '[null,'
    gg-init -s 1 -n 3 | gg-apply |
        jq -c 'if .edge[1] == "2" then .label.prereq.has.lantern = 1 else . end' >dark
    same "$(gg-check -a dark | header .check.winnable | sort -u)" false
    gg-story cast undercroft <dark >peopled
    holds "$(gg-check -a peopled | header .check.winnable)" true
    same "$(gg-story remove action Osric 82 <peopled | gg-check -a | header .check.winnable | sort -u)" false
}

@test "in the terminal, a word to the cook changes the guard, whose gift opens the way" {
    vault '{"badge": 1}' >level
    printf '%s\n' 1 2 1 3 >moves
    gg-play --moves moves --save saved level >screen
    holds "$(cat screen)" 'A guard is counting the bricks.'
    same "$(grep -c 'Guard: Pass on the message' screen)" 1
    holds "$(cat screen)" 'He pins his badge on you and runs.'
    same "$(gg-play --moves - --trace - saved <<<2 | jq -c '.state | [.outcome, .world.memory[].count]')" '["won",1,1]'
    gg-play --moves moves --trace trace level >/dev/null
    gg-play --replay trace --moves /dev/null --trace - level | cmp - trace
    same "$(cat moves - <<<$'u\nu\nu' | gg-play --moves - --trace - level | jq -c .state.world)" '{"values":[],"memory":{}}'
}

@test "the page's games with people leave the same traces as the terminal's" {
    gg-init -s 7 | gg-apply | gg-story cast undercroft --place Maud=start --place Pell=start >level
    node "$ROOT/tests/story/page.mjs" "$(command -v chromium)" level
}

@test "maps and pictures of a dungeon leave the trees out" {
    gg-init -s 7 | gg-apply >dungeon
    gg-story cast undercroft <dungeon >level
    cmp <(gg-todot --rooms dungeon) <(gg-todot --rooms level)
    same "$(gg-todot level | grep -c 'label="Osric"')" 1
    same "$(gg-todot level | wc -l)" $(($(gg-todot dungeon | wc -l) + 8))
    gg-story get <level >names
    gg-narrate level | gg-layout | gg-story get | cmp - names
}
