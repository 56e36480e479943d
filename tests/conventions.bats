#!/usr/bin/env bats
# What gg(7) says of every tool, checked on every tool.
# shellcheck disable=SC2154,SC2086,SC2317 # Bats sets stderr; arguments are lists of words; checks are passed by name
load common

# For each tool that reads graphs: a sample input, its status on an empty one, and its arguments.
READERS='gg-apply start 0
gg-stage start 0 expand
gg-cardgen card 0
gg-solve lattice 0 maze-reach
gg-check dungeon 1
gg-pick dungeon 1 seed>0
gg-stats dungeon 2
gg-duel pool 0 --matches 20
gg-narrate dungeon 0
gg-layout dungeon 0
gg-story world 0 do Maud 10 11
gg-todot dungeon 2
gg-draw map 2
gg-play dungeon 2 --html
gg-convert dungeon 2 --to graphlib'

# And for the rest, arguments that make it write something.
WRITERS='gg-init -s 1
gg-grammar show dungeon
gg-transform -g adventure -s 1
gg-sweep -s 1 -n 1 gg-apply'

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    gg-init -s 1 -D rooms=12 | tee start | gg-apply | tee dungeon | gg-layout >map
    gg-init -s 1 --lattice 3 >lattice
    gg-init -s 1 -g cards >card
    gg-cardgen -s 1 -n 40 >pool
    gg-story new undercroft >world
}

# each_reader FUNCTION: calls it with the command as its arguments, and $input and $on_empty set.
each_reader() {
    local tool input on_empty arguments
    while read -r tool input on_empty arguments <&7; do
        echo "# $tool"
        input=$BATS_FILE_TMPDIR/$input
        "$1" "$tool" $arguments
    done 7<<<"$READERS"
}

each_tool() {
    local command input=/dev/null
    each_reader "$1"
    while read -r command <&7; do
        echo "# $command"
        "$1" $command
    done 7<<<"$WRITERS"
}

@test "this file knows every tool" {
    diff <(printf '%s\n' "$READERS" "$WRITERS" | cut -d ' ' -f 1 | sort) <(basename -a "$BUILD"/bin/* | sort)
}

@test "--help has an example, --version a version, and the manual each option" {
    check() {
        local option
        run -0 --separate-stderr "$1" --version
        holds "$output" "$1 (gg) "
        run -0 --separate-stderr "$1" -h
        holds "$output" "Usage: $1 "
        holds "$output" Example:
        same "$stderr" ''
        sed 's/\\//g' "$ROOT/man/"{"$1.1","${1/stage/apply}.1",gg.7} >page
        while read -r option; do
            grep -q -- "Fl $option\b" page || same "$option" "in $1(1)"
        done < <(sed -n 's/^  \(-., \|    \)-\(-[a-z-]*\).*/\2/p' <<<"$output")
        grep -q "^\.Xr $1 1\|^\.It Xr $1 1" "$ROOT/man/gg.7"
    }
    each_tool check
}

@test "an unknown option is one line that names the tool, and status 2" {
    check() { refuses "$1: " "$1" --no-such-option; }
    each_tool check
}

@test "success is silent, and -o writes what stdout would" {
    check() {
        "$@" <"$input" >plain 2>errors
        "$1" -o 'a naïve name' "${@:2}" <"$input" >>errors 2>&1
        [ -s plain ]
        same "$(cat errors)" ''
        cmp plain 'a naïve name'
    }
    each_tool check
}

@test "a full disk is trouble, and a closed pipe is not worth a word" {
    check() {
        run -2 bash -c '"$@" >/dev/full' - "$@" <"$input"
        holds "$output" 'No space left'
        python3 -c 'import os, subprocess, sys
read, write = os.pipe()
os.close(read)
print(subprocess.run(sys.argv[1:], stdout=write, stderr=subprocess.PIPE).stderr.decode(), end="")' "$@" <"$input" >said
        same "$(cat said)" ''
    }
    each_tool check
}

@test "an empty input gives no output, and the documented status" {
    check() {
        run --separate-stderr "$@" </dev/null
        same "$status $output" "$on_empty "
    }
    each_reader check
}

@test "a stream that is cut short is trouble, and leaves the file of -o as it was" {
    check() {
        echo old >kept
        refuses 'cut short' "$1" -o kept "${@:2}" < <(head -n -1 "$input")
        same "$(cat kept*)" old
    }
    each_reader check
}

@test "an input as people save it, in a decimal-comma locale, gives the same bytes" {
    localedef -i de_DE -f UTF-8 ./de_DE.UTF-8
    same "$(LOCPATH=$PWD LC_ALL=de_DE.UTF-8 env printf %.1f 1)" 1,0
    check() {
        { printf '\xef\xbb\xbf' && jq . "$input" | sed 's/$/\r/'; } >saved
        LOCPATH=$PWD LC_ALL=de_DE.UTF-8 "$@" <saved | cmp - <("$@" <"$input")
    }
    each_reader check
}

@test "a file operand is read as stdin is" {
    check() {
        [[ $1 != gg-@(stage|solve|story) ]] || return 0 # their operands are names
        cp "$input" 'my café.ndjson'
        "$@" 'my café.ndjson' | cmp - <("$@" - <"$input")
    }
    each_reader check
}

@test "Ctrl-C leaves no half-written file" {
    check() {
        mkdir "in-$1"
        python3 -c 'import signal, subprocess, sys
tool = subprocess.Popen(sys.argv[1:], stdin=subprocess.PIPE, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
tool.stdin.write(sys.stdin.buffer.read().rsplit(b"{\"end", 1)[0] + b"\n" * 200000)  # more than a pipe holds
tool.stdin.flush()
tool.send_signal(signal.SIGINT)
sys.exit(tool.wait() != -signal.SIGINT)' "$1" -o "in-$1/out" "${@:2}" <"$input"
        same "$(ls "in-$1")" ''
    }
    each_reader check
}

@test "running out of memory is one message and status 2" {
    is_sanitized && skip 'the sanitizers need more address space'
    refuses 'gg-init: out of memory' bash -c 'ulimit -v 100000; gg-init --lattice 2000'
}

@test "includes point one way" {
    cd "$ROOT/lib"
    grep -Ho '^#include "[a-z]*/' ./*/*.[ch] | sed 's|^\./\([a-z]*\)/.*"\([a-z]*\)/|\1 \2|' | tsort >/dev/null
}

@test "no two files of the library define the same name" {
    same "$(nm -g --defined-only "$BUILD/libgg.a" | awk 'NF == 3 { print $3 }' | sort | uniq -d)" ''
}
