# Cards. $CHAOS_CARDS may be a command that has the original generator make 200,000 with their text.
# shellcheck shell=bash disable=SC2154 # scripts/bench sets cpu and peak
measure 'gg-cardgen -n 200000 -s 1 --text'
plain=$cpu small=$peak
report '200,000 cards with --text' "$(calc "200000 / $cpu") a CPU second, $(calc "$peak") MB"
if [ -n "${CHAOS_CARDS-}" ]; then
    measure "$CHAOS_CARDS"
    report 'the same by the original' "$(calc "200000 / $cpu") a CPU second: $(calc "$cpu / $plain")x the time"
fi
RUNS=1 measure 'gg-cardgen -n 1000000 -s 1 --text'
report 'five times as many' "$(calc "$cpu / $plain")x the time, $(calc "$peak / $small")x the memory"
measure 'gg-cardgen -n 20000 -s 1 -D kind=leader -D cost=10 -D depth=2 --text'
report 'the rarest request' "$(calc "20000 / $cpu") a CPU second"
measure 'gg-cardgen -n 20000 -s 1'
report '20,000 cards as graphs' "$(calc "20000 / $cpu") a CPU second, $(calc "$peak") MB"
