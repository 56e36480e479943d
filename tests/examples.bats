#!/usr/bin/env bats
# The example grammars make what they say that they make.
load common
load author/common

@test "Sierpinski's triangle has the nodes, edges and degrees of its generation" {
    for expected in '0 [1,3,3,{"2":3}]' '1 [2,6,9,{"2":3,"4":3}]' '5 [122,366,729,{"2":3,"4":363}]'; do
        same "$(gg-init -g sierpinski -D "generations=${expected% *}" | gg-apply | jq -cs '[.[0].graph.steps,
            (map(.node // empty) | length), (map(.edge // empty) | length),
            ([.[].edge[]?] | group_by(.) | map(length) | group_by(.) | map({(.[0] | tostring): length}) | add)]')" "${expected#* }"
    done
}

@test "a maze is a tree of passages between neighbours, through every cell" {
    for seed in 1 2 3; do
        gg-init -g maze -D width=7 -D height=4 -s $seed | gg-apply >dug
        same "$(gg-todot dug | gc -nec | awk '{ print $1, $2, $3 }')" '28 27 1'
        same "$(jq 'select(.edge).edge | map([scan("[0-9]+") | tonumber]) | transpose | map(.[0] - .[1] | fabs) | add' dug | variety)" 1
        same "$(jq -r 'select(.node and .label.name != "floor") | .node + .label.name' dug | variety)" 'x0y0entrance x6y3exit'
        edges <dug >>mazes
    done
    same "$(sort -u mazes | wc -l)" 3
}

@test "a certain epidemic spreads one step a day" {
    gg-init -g epidemic -s 4 -D contagion=1 -D recovery=0 -D days=1 | gg-stage meet mingle outbreak >day0
    gg-stage spread <day0 >day1
    infected() { jq -r 'select(.label.state == "infected").node' "$1"; }
    first=$(infected day0)
    same "$(infected day1 | variety)" "$(jq -r --arg first "$first" 'select(.edge[0] == $first).edge[]' day0 | variety)"
    same "$(gg-apply -D days=60 day0 | jq -r 'select(.node).label.state' | uniq -c | xargs)" '60 infected'
}

@test "in an epidemic everyone but the first case was infected by exactly one other" {
    gg-init -g epidemic -s 1 | gg-apply >outbreak
    same "$(jq -cs 'map(select(.node and .label.state != "susceptible").node) as $cases
        | map(select(.label.type == "infected").edge) as $chain
        | [($cases | length > 5), ($cases - [$chain[][1]] | length), ([$chain[][]] - $cases), ($cases | length) - ($chain | length)]' outbreak)" '[true,1,[],1]'
}
