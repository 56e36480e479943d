#!/usr/bin/env bats
# What a user gets from make install, make dist and make deb.
load common

setup_file() {
    export PREFIX_DIR="$BATS_FILE_TMPDIR/a prefix"
    ours install PREFIX="$PREFIX_DIR"
}

ours() {
    make -s -C "$ROOT" BUILD="$(realpath --relative-to="$ROOT" "$BUILD")" "$@"
}

installed() {
    PATH="$PREFIX_DIR/bin:/usr/bin:/bin" "$@"
}

# completes LINE: what Bash offers at the end of that line.
completes() {
    local words
    export COMP_LINE=$1
    read -ra words <<<"${1##*|}."
    # shellcheck source=/dev/null
    source "$PREFIX_DIR/share/bash-completion/completions/${words[0]}"
    complete -p "${words[0]}" >/dev/null
    _gg "${words[0]}" "${words[-1]%.}" "${words[-2]}"
    echo "${COMPREPLY[*]}"
}

@test "the installed tools and manual work away from the checkout" {
    installed bash -o pipefail -c 'gg-init | gg-stage expand | gg-stage refine | gg-todot | dot -Tpdf >d.pdf'
    holds "$(pdftotext d.pdf -)" start
    holds "$(MANPATH="$PREFIX_DIR/share/man" man gg)" gg-init
    cmp <(installed gg-init -s 1 -g "$PREFIX_DIR/share/gg/dungeon.gg" | tail -n +2) <(gg-init -s 1 | tail -n +2)
}

@test "uninstall takes away all that install put under DESTDIR" {
    ours install DESTDIR="$PWD/stage" prefix=/opt/gg
    [ -x stage/opt/gg/bin/gg-init ]
    ours uninstall DESTDIR="$PWD/stage" prefix=/opt/gg
    same "$(find stage ! -type d)" ''
}

@test "completion knows options, grammars and stages" {
    same "$(completes 'gg-init --lat')" --lattice
    same "$(completes 'gg-init -g adv')" adventure
    same "$(completes 'gg-stage ex')" expand
    same "$(completes 'gg-stage -g adventure ')" 'plot scenes'
    same "$(completes 'gg-narrate --theme go')" gothic_horror
}

@test "the make fragment has rules for shipped grammars and the user's own" {
    cp "$PREFIX_DIR/share/gg/gg.mk" Makefile
    gg-grammar show mission >cave.gg
    installed make -s dungeon.42.pdf dungeon.42.ndjson cave.html cave.7.svg
    gg-init -s 42 | gg-apply | cmp - dungeon.42.ndjson
    holds "$(pdftotext dungeon.42.pdf -)" start
    grep -q '</html>' cave.html
    xmllint --noout cave.7.svg

    echo 'broken' >>cave.gg
    touch -d '1 minute' cave.gg
    run -2 installed make -s cave.html
    [ ! -e cave.html ]
}

@test "the tarball has all that the build needs" {
    ours dist
    tar -xzf "$BUILD"/gg-*.tar.gz
    diff <(make -s -n -C gg-* BUILD=build | sort) <(make -s -n -C "$ROOT" BUILD="$PWD/none" | sed "s|$PWD/none|build|g" | sort)
}

@test "the Debian package declares its dependencies, and its tools run" {
    ours deb
    holds "$(dpkg-deb -f "$BUILD"/gg_*.deb Depends)" libjansson
    holds "$(dpkg-deb -f "$BUILD"/gg_*.deb Depends)" graphviz
    dpkg-deb -x "$BUILD"/gg_*.deb root
    root/usr/bin/gg-init -s 1 | root/usr/bin/gg-apply | cmp - <(gg-init -s 1 | gg-apply)
    [ -f root/usr/share/man/man7/gg.7.gz ]
}
