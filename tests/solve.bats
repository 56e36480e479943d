# gg-solve: its programs, judged by tests/solve/, and its dealings with clingo.
# SOLVE_SCALE=N tries N times as many seeds.
# shellcheck disable=SC2154 # Bats sets stderr
load common

PROGRAMS=$ROOT/grammars/programs
BOOK=$FIXTURES/solve
LEVEL=(level-core level-style level-sim)

judge() {
    python3 -B "$ROOT/tests/solve/judge.py" "$@"
}

seeds() {
    sample $(($1 * ${SOLVE_SCALE:-1}))
}

# makes COUNT SIZE 'RULE...' ARGUMENT...: that many seeds of gg-solve all obey the rules.
makes() {
    local count rules
    count=$(seeds "$1")
    read -ra rules <<<"$3"
    gg-init --lattice "$2" -s 1 -n "$count" | gg-solve "${@:4}" | judge "$count" "${rules[@]}"
}

# every_answer 'PROGRAM...' ARGUMENT...: all of clingo's answers on the facts of a 3x3 lattice.
every_answer() {
    local names
    read -ra names <<<"$1"
    gg-init --lattice 3 | gg-solve --facts "${@:2}" >facts.lp
    (cd "$PROGRAMS" && clingo -V0 --project 0 - "${names[@]/%/.lp}") <facts.lp || [ $? = 30 ]
}

on_lattice() {
    gg-init --lattice "$1" -s 1 | gg-solve "${@:2}"
}

# A clingo that notes its process id, and never answers.
sleepy_clingo() {
    mkdir bin
    printf '#!/bin/sh\necho $$ >pid.new && mv pid.new pid\nexec sleep 60\n' >bin/clingo
    chmod +x bin/clingo
    PATH=$PWD/bin:$PATH
}

has_ended() {
    for _ in {1..100}; do
        grep -qs '^State:.[^Z]' "/proc/$1/status" || return 0
        sleep 0.05
    done
    false
}

@test "mazes obey each layer, on squares and oblongs" {
    makes 10 5 passages maze-core
    makes 10 8 'passages tree' maze-core maze-reach
    makes 4 10 'tree bias' maze-core maze-reach maze-bias
    makes 3 7x3 'tree bias' maze-reach maze-bias
    makes 1 1 tree maze-reach
}

@test "the answers to maze-reach are the 192 trees of a 3x3 grid, and seeds spread over them" {
    every_answer 'maze-core maze-reach' | judge trees
    gg-init --lattice 3 -s 1 -n 40 | gg-solve maze-reach >mazes
    judge 40 tree <mazes
    [ "$(jq -j '(.edge // empty | add), (select(.end) | "\n")' mazes | sort -u | wc -l)" -ge 28 ]
}

@test "the bias optimum is width - 1, and proved" {
    same "$(on_lattice 15 maze-core maze-reach maze-bias | header '.solve | [.cost, .optimal]')" '[[14],true]'
}

@test "a maze goes round missing cells and edges" {
    gg-init --lattice 4 -s 1 -n 5 | grep -v -e x1y1 -e '"x2y2","x2y3"' -e '"x2y3","x2y2"' |
        gg-solve maze-reach | tee mazes | judge 5 tree
    run ! grep '"x2y2","x2y3"' mazes
}

@test "levels obey each layer" {
    makes 8 10 'core walls' level-core
    makes 4 10 'core style' level-core level-style
    makes 4 7 'core style sim floors' "${LEVEL[@]}"
    makes 8 10 'core style no-shortcuts floors' "${LEVEL[@]}" no-shortcuts
    makes 2 12x8 'core style no-shortcuts' "${LEVEL[@]}" no-shortcuts
    makes 2 10 'core style route=50' "${LEVEL[@]}" min-route -c route=50
}

@test "on 3x3 the layers allow every level that obeys them, and no other" {
    every_answer 'level-core level-sim' | judge levels sim
    every_answer 'level-core level-sim no-shortcuts' | judge levels no-shortcuts
    every_answer 'level-core level-sim min-route' -c route=11 | judge levels route=11
}

@test "min-route finds a level whose legs cannot be even" {
    echo ':- not sprite((1,1),gem).' >gem-at-start.lp
    makes 2 5 route=16 level-core level-sim min-route gem-at-start.lp -c route=16
}

@test "rules about touch speak of some winning play" {
    echo ':- not sprite((3,1),gem). :- not sprite((1,3),altar). :- sprite((2,2),wall). :- touch((2,2),2).' >round.lp
    makes 2 3 sim level-sim round.lp
    echo ':- touch((1,1),2). :- touch((3,3),2).' >blocked.lp
    run -1 on_lattice 3 level-sim round.lp blocked.lp
}

@test "a reader's programs run as they are, alone or under shipped layers" {
    makes 2 9 'tree bias' "$BOOK/textbook-maze.lp" "$BOOK/textbook-bias.lp"
    makes 2 8 'core style no-shortcuts floors' "$BOOK/textbook-level.lp" level-style no-shortcuts
}

@test "a program saved on Windows, or given through a pipe, is the same program" {
    cp "$BOOK/textbook-maze.lp" maze.lp
    on_lattice 4 maze.lp | tail -n +2 >clean
    { printf '\xef\xbb\xbf' && sed 's/$/\r/' maze.lp && printf '%% no last newline'; } >saved.lp
    on_lattice 4 saved.lp | tail -n +2 | cmp - clean
    tr '\n' '\r' <maze.lp >mac.lp
    on_lattice 4 mac.lp | tail -n +2 | cmp - clean
    on_lattice 4 <(cat maze.lp) | tail -n +2 | cmp - clean
}

@test "an #include is found beside the file that has it" {
    mkdir mine
    cp "$BOOK/textbook-maze.lp" mine/
    echo '#include "textbook-maze.lp".' >mine/all.lp
    makes 1 4 tree mine/all.lp
}

@test "a seed gives one level, alone or in a batch, and other seeds give others" {
    gg-init --lattice 8 -s 1 -n 3 | gg-solve "${LEVEL[@]}" >together
    for seed in 1 2 3; do
        gg-init --lattice 8 -s "$seed" | gg-solve "${LEVEL[@]}" | tee -a singles | tail -n +2 | cksum
    done >sums
    cmp together singles
    same "$(sort -u sums | wc -l)" 3
}

@test "--uniform-maze passes a chi-square test, on a grid and on a graph of one-way edges" {
    gg-init --lattice 3 -s 1 -n $((2500 * ${SOLVE_SCALE:-1})) | gg-solve --uniform-maze | judge uniform 192
    jq -nc 'range(400) | {graph: {seed: .}}, {node: (1, 2, 3, 4)},
        {edge: ([1, 2], [2, 1], [1, 3], [4, 1], [2, 3], [2, 4], [3, 4], [3, 3])}, {end: true}' |
        gg-solve --uniform-maze | judge uniform 16
}

@test "--uniform-maze says no to a graph in two parts" {
    run -1 gg-solve --uniform-maze <<<'{"node":"a"} {"node":"b"}'
    holds "$output" 'not connected: no way joins "a" to "b"'
}

@test "labels reach clingo and come back as they were" {
    cat >copy.lp <<'END'
set_label(2, Key, Value) :- node_label(1, Key, Value).
END
    local label='{"a\"b":"x\"). evil. %* \\ \n é","big":12345678901,"deep":{"on":true},"n":-3,"r":0.1,"z":null}'
    gg-solve copy.lp <<<"{\"node\":\"a\\\").\",\"label\":$label} {\"node\":\"b\"}" >out
    same "$(jq -cS 'select(.node == "b").label' out)" "$label"
}

@test "an answer can add and remove nodes and edges, and show atoms" {
    cat >edit.lp <<'END'
add_node(new). add_edge(1, new). set_edge_label(1, new, (), "rope").
remove_edge(1, 2). remove_node(N) :- node_id(N, "c").
#show size(S) : S = #count { N : node(N) }.
END
    jq -nc '{node: ("a", "b", "c")}, {edge: (["a", "b"], ["b", "a"], ["b", "c"])}' | gg-solve edit.lp >out
    same "$(jq -c '.graph.solve.shown // .node // select(.edge)' out | tr -d '\n')" \
        '["size(3)"]"a""b""new"{"edge":["b","a"]}{"edge":["a","new"],"label":"rope"}'
}

@test "unsatisfiable is status 1, and the batch goes on" {
    { gg-init --lattice 5 -s 1 && gg-init --lattice 7 -s 2; } >both
    run -1 --separate-stderr gg-solve "${LEVEL[@]}" <both
    holds "$stderr" 'seed 1: unsatisfiable'
    same "$(header .seed <<<"$output")" 2
    run -1 on_lattice 3 min-route -c route=1000000
    holds "$output" unsatisfiable
}

@test "an error in a program names its own file and line" {
    printf 'a.\nb :- ,.\n' >comma.lp
    printf 'a.\nb :- a\n' >stop.lp
    printf 'a. %%* never closed\n' >comment.lp
    refuses 'comma.lp:2:6: error: syntax error' on_lattice 3 maze-core comma.lp
    refuses 'stop.lp:2: at the end of the file: error: syntax error' on_lattice 3 stop.lp maze-core
    refuses 'comment.lp: syntax error' on_lattice 3 comment.lp maze-core
}

@test "a misspelt predicate is pointed out once" {
    echo ':- sprit((1,1),wall).' >typo.lp
    gg-init --lattice 3 -n 2 | gg-solve level-core typo.lp 2>said >/dev/null
    same "$(cat said)" 'gg-solve: typo.lp:1:4: info: atom does not occur in any rule head: sprit((1,1),wall)'
}

@test "mistakes on the command line and in answers are named" {
    echo 'sprite((0,1),wall).' >outside.lp
    refuses '/dev/null: the program is empty' on_lattice 3 /dev/null
    refuses 'did you mean "maze-core"' on_lattice 3 maze-cor
    refuses 'none of the programs uses "rout"' on_lattice 3 min-route -c rout=9
    refuses 'route must be a whole number' on_lattice 3 min-route -c route=long
    refuses 'only whole numbers' on_lattice 3 min-route -c route=6.5
    refuses "the grid's width is 3" on_lattice 3 maze-core -c width=9
    refuses 'sprite((0,1),wall): the 3x3 grid has no such cell' on_lattice 3 outside.lp
    refuses 'not a grid' gg-solve maze-core <<<'{"node":1}'
    refuses 'was it solved before' gg-solve level-sim < <(on_lattice 3 level-sim)
}

@test "a missing clingo is told apart, and --uniform-maze does without it" {
    gg-init --lattice 3 >lattice
    refuses 'clingo is not installed; it is in the package gringo' \
        env PATH="$BUILD/bin" gg-solve maze-core <lattice
    env PATH="$BUILD/bin" gg-solve --uniform-maze <lattice | judge 1 tree
}

@test "an optimum that is not proved in time is marked so" {
    run -0 --separate-stderr on_lattice 1 --time-limit 1 "$BOOK/pigeons.lp"
    holds "$stderr" 'not proved optimal'
    same "$(header .solve.optimal <<<"$output")" false
}

@test "a time-out is status 2, and ends the solver" {
    sleepy_clingo
    refuses 'timed out after 1 s' on_lattice 3 --time-limit 1 maze-core
    has_ended "$(cat pid)"
}

@test "no solver outlives its tool" {
    sleepy_clingo
    gg-init --lattice 3 >lattice
    for signal in TERM KILL; do
        rm -f pid
        gg-solve maze-core <lattice 3>&- &
        timeout 20 sh -c 'until [ -s pid ]; do sleep 0.05; done'
        kill -s "$signal" $!
        has_ended "$(cat pid)"
    done
}
