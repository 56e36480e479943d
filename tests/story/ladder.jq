# $rungs pairs of actions, each of which leads to both of the next pair: 2^$rungs paths.
[range(2 * $rungs) as $i | ($i - $i % 2) as $rung | {
    uid: $i,
    first: ($i < 2),
    leadsTo: [$rung + 2, $rung + 3 | select(. < 2 * $rungs)]
}]
