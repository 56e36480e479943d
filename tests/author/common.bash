# Small graphs to try grammars on, and short ways to read the results.

# path LABEL...: nodes 1, 2... with those labels, each with an edge to the next.
path() {
    local i
    for ((i = 1; i <= $#; i++)); do
        echo "{\"node\":$i,\"label\":\"${!i}\"}"
        [ "$i" = 1 ] || echo "{\"edge\":[$((i - 1)),$i]}"
    done
}

# The labels of each graph's nodes, run together, a line for each graph.
labels() {
    jq -j 'if .node then .label | tostring elif .end then "\n" else empty end'
}

# The edges of one graph, as "1>2 2>3", sorted.
edges() {
    jq -rs '[.[] | select(.edge) | .edge | join(">")] | sort | join(" ")'
}

# grow GRAMMAR [OPTION]...: saves the text as g.gg, and runs it from its start, with seed 1.
grow() {
    echo "$1" >g.gg
    gg-init -g g.gg -s 1 "${@:2}" | gg-apply
}

# The lines of stdin without repeats, sorted, on one line.
variety() {
    LC_ALL=C sort -u | paste -sd ' '
}

# share LINE LOW HIGH: that many lines of stdin are LINE.
share() {
    local count
    count=$(grep -cxF -- "$1") || true
    ((count >= $2 && count <= $3)) || { echo "expected $2 to $3 of $1; got $count" && false; }
}

# rejects PART GRAMMAR [OPTION]...: the text does not load.
rejects() {
    echo "$2" >g.gg
    refuses "$1" gg-init -g g.gg "${@:3}"
}
