# The example grammars, and what it costs to watch a run. $GP2_SIERPINSKI may be a command that
# has GP 2 grow generation 11 of Sierpinski's triangle and write the result.
# shellcheck shell=bash disable=SC2154 # scripts/bench sets cpu and peak
triangle='gg-init -g sierpinski -D generations=11 | gg-apply'
measure "$triangle"
plain=$cpu
report 'Sierpinski generation 11, 88,573 splits' "$(calc "$cpu") s, $(calc "$peak") MB"
if [ -n "${GP2_SIERPINSKI-}" ]; then
    RUNS=1 measure "$GP2_SIERPINSKI"
    report 'the same in GP 2' "$(calc "$cpu") s: $(calc "$cpu / $plain")x"
fi
for option in --stats '--trace /dev/null'; do
    measure "$triangle $option 2>/dev/null"
    report "the same with ${option% *}" "$(calc "$cpu / $plain")x the time"
done

measure 'gg-init -g maze -s 1 -D width=200 | gg-apply'
report 'a maze of 200 by 200' "$(calc "$cpu") s, $(calc "$peak") MB"
measure 'gg-grammar lint dungeon'
report 'linting the default dungeon over 100 seeds' "$(calc "$cpu") s"
