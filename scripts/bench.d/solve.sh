# gg-solve beside plain clingo, on the programs that a reader of the book would write.
# shellcheck shell=bash disable=SC2154 # scripts/bench sets ROOT, cpu and peak

book=$ROOT/tests/fixtures/solve
programs=$ROOT/grammars/programs

# over_seeds COUNT PIPELINE: sets cpu to the median over seeds from 1, for which SEED stands.
over_seeds() {
    local seed
    cpu=$(for ((seed = 1; seed <= $1; seed++)); do
        RUNS=1 measure "${2//SEED/$seed}"
        echo "$cpu"
    done | sort -g | sed -n "$((($1 + 1) / 2))p")
}

# versus WHAT SEEDS WIDTH 'OUR ARGUMENTS' 'ARGUMENTS OF CLINGO'
versus() {
    local ours
    over_seeds "$2" "gg-init --lattice $3 -s SEED | gg-solve $4"
    ours=$cpu
    # clingo's status is 10 or 30 when it has an answer.
    over_seeds "$2" "clingo --quiet=1 --seed=SEED --sign-def=rnd -c width=$3 $5; ((\$? % 20 == 10))"
    report "$1" "$ours s; clingo $cpu s; ratio $(calc "$ours / $cpu")"
}

# overhead WHAT WIDTH PROGRAM: the cost of gg-solve over that of the very run of clingo that it makes.
overhead() {
    local ours
    gg-init --lattice "$2" -s 1 >lattice
    mkdir -p spy
    printf '#!/bin/sh\necho "$*" >arguments\nexec %s "$@"\n' "$(command -v clingo)" >spy/clingo
    chmod +x spy/clingo
    PATH=$PWD/spy:$PATH gg-solve "$3" <lattice >/dev/null
    RUNS=9 measure "gg-solve $3 <lattice"
    ours=$cpu
    RUNS=9 measure "clingo $(cat arguments) -c width=$2 $3; ((\$? % 20 == 10))"
    report "$1" "$(calc "1000 * ($ours - $cpu)") ms over clingo's $cpu s; ratio $(calc "$ours / $cpu")"
}

overhead 'overhead, textbook maze of width 10' 10 "$book/textbook-maze.lp"
overhead 'overhead, textbook maze of width 20' 20 "$book/textbook-maze.lp"
overhead 'overhead, textbook level of width 10' 10 "$book/textbook-level.lp"

level="$book/textbook-level.lp $programs/level-style.lp $programs/level-sim.lp"
versus 'no-shortcuts, width 10' 15 10 'level-style no-shortcuts' "$level $programs/no-shortcuts.lp"
versus 'min-route 60, width 10' 21 10 'level-style min-route -c route=60' \
    "$level $programs/min-route.lp -c route=60"
versus 'bias proved, width 50' 3 50 'maze-reach maze-bias' \
    "--opt-strategy=usc $book/textbook-maze.lp $book/textbook-bias.lp"

measure 'gg-init --lattice 500 -s 1 | gg-solve --uniform-maze'
report 'uniform maze, 500x500, with gg-init' "$cpu s, $(calc "$peak") MB"
