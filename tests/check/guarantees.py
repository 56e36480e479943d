"""Reads checked graphs, and fails unless each keeps its grammar's promises.

usage: guarantees.py dungeon|mission COUNT [--varied] [--whole]

--varied  no two of the first 1,000 maps of places may be alike, whatever their nodes are called
--whole   every primitive must occur somewhere in the batch
"""
import json
import sys

from planar import adjacency, is_planar

INSIDES = {"choice", "random", "death", "puzzle_intro", "distractor"}
PRIMITIVES = {"start", "win", "room", "dead_end", "potion", "key", "door", "return", "passage", "random",
              "puzzle_intro", "setpiece_step", "loop", "fixed"}


def graphs():
    for line in map(json.loads, sys.stdin):
        if "graph" in line:
            header, nodes, edges = line["graph"], {}, {}
        elif "node" in line:
            nodes[line["node"]] = line["label"]
        elif "edge" in line:
            edges[tuple(line["edge"])] = line["label"]
        else:
            yield header, nodes, edges


def corridors(nodes, edges):
    exits = {node: [] for node in nodes}
    for a, b in edges:
        exits[a].append(b)
    for place in (node for node, label in nodes.items() if label["type"] not in INSIDES):
        queue = list(exits[place])
        for node in queue:
            if nodes[node]["type"] in INSIDES:
                queue += [other for other in exits[node] if other not in queue]
            elif node != place:
                yield place, node


def shape(graph):
    """Equal for any two maps that differ only in their labels."""
    colour = dict.fromkeys(graph, 0)
    for _ in range(8):
        colour = {node: hash((colour[node], *sorted(colour[n] for n in graph[node]))) for node in graph}
    return tuple(sorted(colour.values()))


def verify(grammar, header, nodes, links):
    check, graph = header["check"], adjacency(links)
    assert check["passed"] and check["winnable"] and check["softlock"] is False
    assert check["unreachable"] == [] and "undecided" not in check
    assert check["needed"] >= 1 and check["bypassed"] == 0
    assert max(map(len, graph.values())) == check["maxExits"] <= 4
    assert is_planar(links)
    if grammar == "dungeon":
        assert check["shortest"] >= 8
        assert sum(map(len, graph.values())) // 2 - len(graph) + 1 == check["cycles"] >= 1
        for name in ("rooms", "locks"):
            assert check[name] == header.get("params", {}).get(name, check[name]), name
    else:
        assert any("toggles" in label for label in nodes.values())
        assert any("gives" in label for label in nodes.values())
    return shape(graph)


def main(grammar, count, *options):
    sys.setrecursionlimit(20000)
    shapes, kinds = [], set()
    for header, nodes, edges in graphs():
        try:
            shapes.append(verify(grammar, header, nodes, list(corridors(nodes, edges))))
        except AssertionError:
            print({**header, "check": {**header["check"], "solution": "..."}})
            raise
        kinds |= {label.get(field) for label in [*nodes.values(), *edges.values()] for field in ("type", "route")}
    assert len(shapes) == int(count), len(shapes)
    assert "--varied" not in options or len(set(shapes[:1000])) == len(shapes[:1000])
    assert "--whole" not in options or PRIMITIVES <= kinds, PRIMITIVES - kinds


main(*sys.argv[1:])
