#!/usr/bin/env bats
# gg-pick and gg-stats.
load common

# scored VALUE...: graphs with seeds from 1, each with that check.score and as many rooms as its seed.
scored() {
    jq -nc --argjson scores "[$(IFS=, && echo "$*")]" '$scores | to_entries[] |
        {graph: {format: 1, seed: (.key + 1), check: {score: .value}}},
        {node: range(.key + 1), "label": {type: "room"}}, (select(.key == 0) | {node: "x", "label": "odd, \"one\""}),
        {end: true}'
}

seeds() {
    header .seed | xargs
}

@test "gg-pick keeps what satisfies the expression, unchanged" {
    scored 5 9 2 9 7 >graphs
    same "$(gg-pick 'check.score > 4 && seed != 2' graphs | seeds)" '1 4 5'
    diff <(gg-pick <graphs | jq -c 'select(.graph)') <(jq -c 'select(.graph)' graphs)
    run -1 gg-pick 'check.score > 9' graphs
    same "$output" ''
    run -1 gg-pick </dev/null
}

@test "gg-pick -n stops reading" {
    same "$({ gg-init -s 1 -n 1000000000 || true; } | timeout 20 gg-pick -n 2 'seed % 3 == 0' | seeds)" '3 6'
}

@test "gg-pick --top ranks, the earlier of equals first, and passes over null" {
    scored 5 9 null 2 9 7 >graphs
    same "$(gg-pick --top 3 --by check.score <graphs | seeds)" '2 5 6'
    same "$(gg-pick --top 9 --by -check.score 'seed > 1' graphs | seeds)" '4 6 2 5'
    same "$(gg-pick --top 1 --by check.score -n 1 <graphs | seeds)" 1
    run -1 gg-pick --top 1 --by check.score 'seed == 3' graphs
    same "$output" 'gg-pick: no graph has a number for check.score'
}

@test "gg-pick points out a member that no graph has" {
    scored 5 null >graphs
    while IFS='|' read -r expression message; do
        same "$(gg-pick "$expression" graphs 2>&1 >/dev/null)" "${message:+gg-pick: $message}"
    done <<'END'
check.scor > 1|no graph has check.scor; did you mean check.score?
!check.scor|no graph has check.scor; did you mean check.score?
score > 1|no graph has score; did you mean check.score?
check.depth > 1|no graph has check.depth
!check.undecided|
check.score > 9|
[1].some(x => x > check.score + 9)|
END
}

@test "gg-pick names what is wrong" {
    gg-init -s 4 >plain
    refuses 'seed 4 has no "check", which gg-check -a adds' gg-pick 'check.needed > 1' plain
    refuses 'EXPR:1:' gg-pick 'seed >' plain
    refuses 'expected a number from grammar, got string' gg-pick --top 1 --by grammar true plain
    run -2 gg-pick --top 3 <plain
    holds "$output" '--top K and --by EXPR go together'
}

@test "gg-stats gives the quartiles that Python does" {
    values=(3 1.5 40 7 7 0.25 12 null 9 -2)
    scored "${values[@]}" | gg-stats --csv >table.csv
    python3 - <<'PY'
import csv, statistics
rows = {row[0]: row[1:] for row in csv.reader(open("table.csv"))}
values = [3, 1.5, 40, 7, 7, 0.25, 12, 9, -2]
expected = [9, -2, *statistics.quantiles(values, method="inclusive"), 40, sum(values) / 9, sum(values)]
assert all(abs(float(a) - b) < 1e-6 for a, b in zip(rows["check.score"], expected, strict=True)), rows
assert rows["node.room"] == "10 1 3.25 5.5 7.75 10 5.5 55".split(), rows
assert rows['node.odd, "one"'] == "10 0 0 0 0 1 0.1 1".split(), rows
PY
}

@test "gg-stats draws a histogram, and keeps names as text" {
    holds "$(scored 1 1 1 1 2 2 4 | gg-stats | tr -s ' ')" 'check.score 7 1 1 1 2 4 1.714 █▄·▂'
    echo '{"graph":{"=cmd()":1}} {"node":1,"label":"\u001b[2J"}' >odd
    holds "$(gg-stats --csv odd)" $'\n\'=cmd(),'
    [[ $(gg-stats odd) != *$'\e'* ]]
    refuses 'no graph' gg-stats </dev/null
}

@test "gg-stats counts the nodes of cards by their rule" {
    holds "$(gg-cardgen -n 4 -s 1 -D kind=spell | gg-stats --csv)" 'node.spellCard,4,1,1,1,1,1,1,4'
}

@test "gg-stats --plot counts each graph in one cell of a valid picture" {
    scored 1 1 1 4 null | gg-stats --plot score 'seed < 3 && "</svg>" != ""' >plot.svg
    xmllint --noout plot.svg
    rsvg-convert plot.svg >plot.png
    same "$(grep -o '[0-9]* graphs\?, such as seed [0-9]*' plot.svg)" '1 graph, such as seed 3
2 graphs, such as seed 1
1 graph, such as seed 4'
    holds "$(cat plot.svg)" '4 of 5 graphs'
    fills() { xmllint --xpath "//*[local-name()='rect'][$1]/@fill" plot.svg | sort -u; }
    same "$(fills '@width=14')" "$(fills '*')" # the legend has the colours of the cells
    refuses 'did you mean "check.score"?' gg-stats --plot node.room check.scor <(scored 1)
}
