# Simulated play, beside the same rules in the page's JavaScript, which node runs as a random walk.
# shellcheck shell=bash disable=SC2154 # scripts/bench sets cpu and peak
gg-init -s 1 -n 20 | gg-apply -o dungeons
moves=$(gg-play --auto 5000 dungeons | jq -s '[.[].graph.play | values | .games * .meanMoves] | add')
measure 'gg-play --auto 5000 dungeons'
rate=$(calc "$moves / $cpu")
report 'simulated moves a CPU second' "$(calc "$rate / 1e6") million, $(calc "$peak") MB"

gg-init -s 1 | gg-apply | gg-narrate -o narrated
measure 'gg-play --html narrated'
gg-play --html -o page.html narrated
report 'writing a page' "$(calc "$cpu * 1000") ms, $(calc "$(wc -c <page.html) / 1024") KB"

measure "node '$ROOT/scripts/bench.d/play.js' page.html 1000000"
report "a random walk by the page's rules, in node" \
    "$(calc "1 / $cpu") million moves a second; --auto is $(calc "$rate * $cpu / 1e6")x"
