#!/usr/bin/env bats
# gg-init, and the pipeline that it starts.
load common

@test "the main pipeline makes a PDF" {
    gg-init | gg-stage expand | gg-stage refine | gg-todot | dot -Tpdf >dungeon.pdf
    holds "$(pdftotext dungeon.pdf -)" start
}

@test "seeds are recorded, count up, and may be words" {
    same "$(gg-init -s 41 -n 2 | header .seed | paste -s)" $'41\t42'
    same "$(gg-init -s cellar | header .seed)" "$(gg-init -s cellar | header .seed)"
    [ "$(gg-init -s cellar | header .seed)" != "$(gg-init -s attic | header .seed)" ]
    [ "$(gg-init | header .seed)" != "$(gg-init | header .seed)" ]
    refuses 'below 2^53' gg-init -s 9007199254740992
    refuses 'pass 2^53' gg-init -s 9007199254740991 -n 2
}

@test "the first stage runs only if it is named init" {
    same "$(gg-init | header .stages)" '["init"]'
    same "$(gg-init -g adventure | header .stages)" '[]'
}

@test "a lattice has its centre named, both ways joined, and no grammar" {
    gg-init --lattice 4x3 >grid
    same "$(header '[.grammar, .stages]' <grid)" '[null,null]'
    same "$(grep -c '"node":' grid) $(grep -c '"edge":' grid)" '12 34'
    same "$(grep init grid)" '{"node":"x2y1","label":{"x":2,"y":1,"name":"init","dot":{"pos":"256,128","label":"init"}}}'
    same "$(jq -r 'select(.edge[0] == "x0y0") | .label.dir + .edge[1]' grid | paste -s)" $'ex1y0\tsx0y1'
}

@test "a periodic lattice wraps round" {
    gg-init --lattice 3 --periodic >grid
    same "$(grep -c '"edge":' grid)" 36
    same "$(jq -r 'select(.label.name == "init").node' grid)" x0y0
    same "$(jq -r 'select(.edge == ["x0y0", "x2y0"]).label.dir' grid)" w
    refuses '3 or more' gg-init --lattice 2 --periodic
    refuses 'W or WxH' gg-init --lattice 3x
    refuses 'past the limit' gg-init --lattice 4001x4000
}

@test "parameters are remembered by the header" {
    same "$(gg-init -D rooms=40 | gg-stage expand | grep -c '"node":')" 40
    refuses 'did you mean "rooms"?' gg-init -D roms=40
}

@test "every adventure is written to the end" {
    gg-init -g adventure -s 1 -n 200 | gg-apply | jq -r 'select(.node).label' >scenes
    same "$(grep -c '^You leave' scenes)" 200
    run -1 grep -E '^[A-Z]+$' scenes
}
