# shellcheck shell=bash disable=SC2154 # measure sets cpu and peak
# gg-layout, beside clingo placing the rooms of the same dungeons.

gg-init -s 1 -n 200 | gg-apply >default.ndjson
measure 'gg-layout default.ndjson'
ours=$(calc "$cpu * 1000 / 200")
report 'layout, default dungeon (mean of 200)' "$ours ms, $(calc "$peak") MB"

for seed in 1 2 3 4 5; do
    gg-init -s "$seed" | gg-stage expand close-cycles |
        jq -r '(.node | values | "room(\(tojson))."), (.edge | values | "link(\(.[0] | tojson), \(.[1] | tojson)).")' >"rooms$seed.lp"
done
measure "for f in rooms?.lp; do clingo -c side=10 '$ROOT/scripts/bench.d/layout.lp' \$f; [ \$? = 10 ] || exit; done"
report 'clingo, cells for the rooms alone (mean of 5)' "$(calc "$cpu * 1000 / 5") ms, $(calc "$cpu * 1000 / 5 / $ours") times as long"

for seed in {1..9}; do
    gg-init -s "$seed" -D rooms=300 | gg-apply >large.ndjson
    RUNS=1 measure 'gg-layout large.ndjson >laid.ndjson'
    echo "$cpu $peak $(jq -r '.graph.layout.method | values' laid.ndjson)"
done | sort -g >large.txt
report 'layout, 300 rooms (median and worst of 9)' "$(awk '
    { cpu[NR] = $1; if ($2 > peak) peak = $2; grown += $3 == "grown" }
    END { printf "%.2f s, %.2f s, %.0f MB; %d grown", cpu[5], cpu[NR], peak, grown }' large.txt)"
