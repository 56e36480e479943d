#!/usr/bin/env bats
# gg-play --html.
load common
load play

@test "the page's scripts play and tell as the terminal does" {
    dungeon 3
    gg-init -g cyclic -s 2 | gg-apply -o cyclic
    same "$(checker twin "$(sample "${PLAY_GAMES:-10}")" 3.ndjson cyclic "$GATES" | grep -c dead)" 1
    checker twin 4 "$FROZEN"
}

@test "in Chromium the solution wins, and keys give the terminal's trace" {
    dungeon 7
    gg-story cast undercroft --place Maud=start <7.ndjson | gg-cardgen -g loot | gg-layout -o dressed
    browse solve 7.ndjson trace 7.ndjson trace dressed fog dressed resume "$FROZEN"
}

@test "in Chromium the controls work, and hostile labels stay text" {
    square >grid
    browse controls "$GATES" arrows grid hostile "$HOSTILE"
}

@test "a page holds one dungeon" {
    refuses 'one document' gg-play --html -o page.html "$GATES" "$HOSTILE"
    [ ! -e page.html ]
    gg-play --html -o 'page%d.html' "$GATES" "$HOSTILE"
    same "$(echo *.html)" 'page1.html page5.html'
}
