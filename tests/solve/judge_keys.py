"""Judges place-keys. usage: judge_keys.py BEFORE AFTER DISTANCE, two streams that gg-check has read."""
import json
import sys

from judge import along, distances, graphs

IN_CORRIDOR = {"choice", "random", "death", "puzzle_intro", "correct", "distractor"}


def find(graph, kind):
    return {label["pairId"]: node for node, label in graph["nodes"].items() if label["type"] == kind}


def key_order(graph):
    labels = (graph["nodes"][node] for node in graph["header"]["check"]["solution"])
    return list(dict.fromkeys(label["pairId"] for label in labels if label["type"] == "key"))


def rooms_from(graph, source):
    beside = along([*graph["edges"], *((b, a) for a, b in graph["edges"])])

    def is_room(node):
        return graph["nodes"][node]["type"] not in IN_CORRIDOR

    def next_rooms(room):
        return filter(is_room, distances(room, lambda n: beside(n) if n == room or not is_room(n) else []))

    return distances(source, next_rooms)


def can_win(graph):
    nodes, edges = graph["nodes"], graph["edges"]
    entered, size = {node for node in nodes if nodes[node]["type"] == "start"}, 0
    while size < len(entered):
        size = len(entered)
        have = {("pairId", nodes[n]["pairId"]) for n in entered if nodes[n]["type"] == "key"}
        have |= {("visited", nodes[n]["nodeId"]) for n in entered}
        entered |= {b for (a, b), label in edges.items() if a in entered
                    and all(need in have for need in label.get("prereq", {}).items()
                            if need[0] in ("pairId", "visited", "traversed"))}
    return any(nodes[node]["type"] == "win" for node in entered)


def labels(graph):
    return sorted(json.dumps(label) for label in graph["nodes"].values())


with open(sys.argv[1], encoding="utf-8") as old, open(sys.argv[2], encoding="utf-8") as new:
    pairs = list(zip(graphs(old), graphs(new), strict=True))
assert pairs
for before, after in pairs:
    seed = after["header"]["seed"]
    assert after["edges"] == before["edges"] and labels(after) == labels(before), seed
    assert can_win(after) and find(after, "key") != find(before, "key"), seed
    assert len(key_order(before)) < 2 or key_order(after) != key_order(before), seed
    for pair, key in find(after, "key").items():
        assert rooms_from(after, find(after, "door")[pair])[key] >= int(sys.argv[3]), seed
