# gg-sweep on every core, beside the same work on one.
# shellcheck shell=bash disable=SC2154 # scripts/bench sets wall
pipeline='gg-apply | gg-check -a | gg-pick "check.shortest > 40"'
RUNS=1 measure "taskset -c 0 bash -c 'gg-init -s 1 -n 16000 | $pipeline'"
alone=$wall
RUNS=1 measure "gg-sweep -s 1 -n 16000 '$pipeline'"
report "16,000 dungeons proved, on $(nproc) cores" "$(calc "$wall") s; on one $(calc "$alone") s: $(calc "$alone / $wall")x"
