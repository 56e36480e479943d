"""Judges gg-solve's work by breadth-first search, sharing nothing with it but the rules.

usage: judge.py COUNT RULE...     each of COUNT graphs on stdin obeys every rule
       judge.py uniform TREES     the mazes on stdin are spread evenly over that many trees
       judge.py trees             clingo's answers on stdin are just the 3x3 spanning trees
       judge.py levels RULE...    clingo's answers on stdin are just the 3x3 levels that obey
"""
import itertools
import json
import math
import re
import sys
from collections import Counter


def graphs(lines):
    for record in map(json.loads, lines):
        if "graph" in record:
            graph = {"header": record["graph"], "nodes": {}, "edges": {}}
        elif "node" in record:
            graph["nodes"][record["node"]] = record.get("label", {})
        elif "edge" in record:
            graph["edges"][tuple(record["edge"])] = record.get("label", {})
        else:
            yield graph


def distances(source, neighbours):
    found, queue = {source: 0}, [source]
    for at in queue:
        for beside in neighbours(at):
            if beside not in found:
                found[beside] = found[at] + 1
                queue.append(beside)
    return found


def along(edges):
    ways = {}
    for a, b in edges:
        ways.setdefault(a, []).append(b)
    return lambda node: ways.get(node, [])


def is_tree(nodes, edges):
    return (all((b, a) in edges for a, b in edges) and len(edges) == 2 * (len(nodes) - 1)
            and len(distances(next(iter(nodes)), along(edges))) == len(nodes))


class Level:
    def __init__(self, sprites):
        self.sprites = sprites
        self.exit = max(sprites)
        self.width = self.exit[0] + 1

    def all(self, sprite):
        return [tile for tile, name in self.sprites.items() if name == sprite]

    def beside(self, tile):
        x, y = tile
        return [t for t in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)) if t in self.sprites]

    def open_beside(self, tile):
        return [t for t in self.beside(tile) if self.sprites[t] != "wall"]

    def walls_beside(self, tile):
        return len(self.beside(tile)) - len(self.open_beside(tile))

    def legs(self):
        stops = [(0, 0), *self.all("gem"), *self.all("altar"), self.exit]
        if self.sprites[0, 0] == "wall":
            return [None]
        return [distances(a, self.open_beside).get(b) for a, b in zip(stops, stops[1:])]

    def obeys(self, rule):
        if rule == "core":
            return (len(self.all("gem")) == len(self.all("altar")) == 1
                    and set(self.sprites.values()) <= {None, "wall", "gem", "altar"})
        if rule == "walls":
            return len(self.all("wall")) >= len(self.sprites) // 4
        if rule == "style":
            (gem,), (altar,), walls = self.all("gem"), self.all("altar"), self.all("wall")
            return (len(walls) >= len(self.sprites) // 2 and len(self.beside(altar)) == 4
                    and all(abs(x - altar[0]) + abs(y - altar[1]) > 2 for x, y in walls)
                    and all(self.walls_beside(wall) >= 2 for wall in walls) and self.walls_beside(gem) >= 3)
        legs = self.legs()
        if rule == "sim" or None in legs:
            return None not in legs
        if rule == "no-shortcuts":
            return legs[0] >= self.width - 1 and min(legs[1:]) >= self.width
        return sum(legs) >= int(rule.removeprefix("route="))


def obeys(graph, rule):
    nodes, edges = graph["nodes"], graph["edges"]
    if rule == "tree":
        return is_tree(nodes, edges)
    cell = {node: (label["x"], label["y"]) for node, label in nodes.items() if "x" in label}
    steps = {(cell[a], cell[b]) for a, b in edges if a in cell and b in cell}
    level = Level({tile: nodes[node].get("sprite") for node, tile in cell.items()})
    if rule == "passages":
        return len(steps) <= 2 * (len(cell) - 1) and all((b, a) in steps and b in level.beside(a) for a, b in steps)
    if rule == "bias":
        return sum(a[0] == b[0] for a, b in steps) == 2 * level.exit[1]
    if rule == "floors":
        floors = set(level.sprites) - set(level.all("wall"))
        return steps == {(a, b) for a in floors for b in level.open_beside(a)} and len(nodes) == len(cell) + 2
    if rule == "checked":  # to the offering and back, and out through the exit
        return graph["header"]["check"]["shortest"] == sum(level.legs()) + 3
    return level.obeys(rule)


def judge_each(count, rules):
    batch = list(graphs(sys.stdin))
    assert len(batch) == count, f"{len(batch)} graphs"
    for graph, rule in itertools.product(batch, rules):
        assert obeys(graph, rule), f"seed {graph['header']['seed']} breaks {rule}"


def judge_uniform(trees):
    batch = list(graphs(sys.stdin))
    assert all(obeys(graph, "tree") for graph in batch)
    counts = Counter(frozenset(graph["edges"]) for graph in batch)
    expected, freedom = len(batch) / trees, trees - 1
    chi_square = sum((n - expected) ** 2 / expected for n in counts.values())
    # Wilson and Hilferty's approximation of the value that chance passes once in a thousand times.
    bound = freedom * (1 - 2 / (9 * freedom) + 3.09 * math.sqrt(2 / (9 * freedom))) ** 3
    print(f"{len(counts)} trees, chi-square {chi_square:.1f}, bound {bound:.1f}")
    assert len(counts) == trees and chi_square < bound


def answers():
    return [line for line in sys.stdin if "(" in line]


TILES = list(itertools.product(range(3), repeat=2))


def judge_trees():
    def both_ways(pairs):
        return frozenset(way for a, b in pairs for way in ((a, b), (b, a)))

    def passages(answer):
        pointers = (map(int, found.split(",")) for found in re.findall(r"parent\((.*?)\)", answer))
        return both_ways(((x - 1, y - 1), (x - 1 + dx, y - 1 + dy)) for x, y, dx, dy in pointers)

    sides = [(a, b) for a, b in itertools.combinations(TILES, 2) if math.dist(a, b) == 1]
    trees = {edges for edges in map(both_ways, itertools.combinations(sides, 8)) if is_tree(TILES, edges)}
    found = [passages(answer) for answer in answers()]
    assert len(trees) == len(found) == 192 and set(found) == trees


def judge_levels(rules):
    wanted = set()
    for gem, altar in itertools.permutations(TILES, 2):
        rest = [tile for tile in TILES if tile not in (gem, altar)]
        for walls in itertools.product((None, "wall"), repeat=len(rest)):
            sprites = {gem: "gem", altar: "altar", **dict(zip(rest, walls))}
            if all(Level(sprites).obeys(rule) for rule in rules):
                wanted.add(frozenset(f"sprite(({x + 1},{y + 1}),{name})" for (x, y), name in sprites.items() if name))
    found = {frozenset(answer.split()) for answer in answers()}
    assert wanted and found == wanted, f"{len(found - wanted)} too many, {len(wanted - found)} too few"


if __name__ == "__main__":
    mode, *rest = sys.argv[1:]
    if mode == "uniform":
        judge_uniform(int(rest[0]))
    elif mode == "trees":
        judge_trees()
    elif mode == "levels":
        judge_levels(rest)
    else:
        judge_each(int(mode), rest)
