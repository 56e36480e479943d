#!/usr/bin/env bats
# gg-sweep: the same bytes as one process, however the work is cut up or interrupted.
# shellcheck disable=SC2016,SC2154 # pipelines are expanded later; Bats sets stderr
load common

@test "a sweep writes what one process does, however the pipeline is given" {
    gg-init -g adventure -s word -n 25 | gg-apply >one
    gg-sweep -s word -n 25 --chunk 7 'gg-init -g adventure | gg-apply' | cmp - one
    gg-sweep -s word -n 25 --chunk 20 -g adventure gg-apply | cmp - one
    gg-sweep -s word -n 25 --chunk 20 -o 'out {} file' 'gg-init -n {count} -s {seed} -g adventure | gg-apply | gg-apply -e "{rules: []}" | sed "s/,\"runs\":3//"'
    cmp 'out {} file' one
    [ ! -e 'out {} file.parts' ]
}

@test "chunks can run over an ssh login" {
    # Like sshd, the stand-in sets SHELL, which parallel runs its jobs with.
    printf '#!/bin/sh\nexport SHELL=/bin/sh\nshift; [ "$1" != -- ] || shift\necho called >>"%s/calls"\nexec sh -c "$*"\n' "$PWD" >ssh
    chmod +x ssh
    gg-sweep -s 1 -n 6 --chunk 3 --sshlogin "2/$PWD/ssh nowhere" 'gg-init | gg-apply' | cmp - <(gg-init -s 1 -n 6 | gg-apply)
    [ "$(wc -l <calls)" -ge 2 ]
}

@test "a killed sweep resumes, with no graph lost or repeated" {
    # The third chunk writes half of its output, and then kills the sweep and all of its jobs.
    local pipeline='echo {seed} >>ran; gg-init -s {seed} -n {count} | gg-apply |
        if [ {seed} = 11 ] && mkdir once; then head -n 300; kill -KILL -- "-$(cat group)" 0; else cat; fi'
    run setsid --wait bash -c 'echo $$ >group; exec gg-sweep -s 1 -n 20 --chunk 5 -j 1 -o out "$0"' "$pipeline"
    [ "$status" != 0 ]
    [ ! -e out ]
    gg-sweep -s 1 -n 20 --chunk 5 -j 1 -o out "$pipeline"
    gg-init -s 1 -n 20 | gg-apply | cmp - out
    same "$(paste -sd ' ' ran)" '1 6 11 11 16'
}

@test "a folder of another sweep is refused" {
    gg-sweep -n 2 --chunk 2 --resume parts gg-apply >first
    gg-sweep -n 2 --chunk 2 --resume parts gg-apply | cmp - first
    refuses 'a different sweep' gg-sweep -n 3 --chunk 2 --resume parts gg-apply
}

@test "trouble anywhere in the pipeline is status 2, and finding nothing is 1" {
    run -2 --separate-stderr gg-sweep -n 4 --chunk 2 'gg-stage nosuch | gg-pick true'
    holds "$stderr" 'unknown stage "nosuch"'
    same "$output" ''
    run -0 gg-sweep -s 1 -n 4 --chunk 2 'gg-pick "seed == 3"'
    run -1 gg-sweep -s 1 -n 4 --chunk 2 'gg-pick "seed == 9"'
}
