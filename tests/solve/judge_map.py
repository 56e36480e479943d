"""Compares gg-draw --text --route with the maze or level. usage: judge_map.py STREAM <TEXT"""
import sys

from judge import Level, along, distances, graphs

with open(sys.argv[1], encoding="utf-8") as stream:
    (graph,) = graphs(stream)
drawn = {(x, y): sign for y, row in enumerate(sys.stdin) for x, sign in enumerate(row) if sign not in "# \n"}
nodes = {node: label for node, label in graph["nodes"].items() if "x" in label}
pitch = 2 if graph["header"]["solve"]["kind"] == "maze" else 1
tile = {node: (1 + pitch * label["x"], 1 + pitch * label["y"]) for node, label in nodes.items()}
sprites = {tile[node]: label.get("sprite") for node, label in nodes.items()}
floors = {at for at, sprite in sprites.items() if sprite != "wall"}
if pitch == 2:
    floors |= {((tile[a][0] + tile[b][0]) // 2, (tile[a][1] + tile[b][1]) // 2) for a, b in graph["edges"]}
assert set(drawn) == floors
assert drawn[1, 1] == "<" and drawn[max(sprites)] == ">"
assert all(drawn[at] == {"gem": "*", "altar": "|"}[name] for at, name in sprites.items() if name in ("gem", "altar"))

route = {at for at, sign in drawn.items() if sign != "."}
if pitch == 2:
    assert len(route) == 2 * distances("x0y0", along(graph["edges"]))[max(tile, key=tile.get)] + 1
else:
    def legs(open_tiles):
        return Level({(x - 1, y - 1): sprites[x, y] if (x, y) in open_tiles else "wall" for x, y in sprites}).legs()

    assert legs(route) == legs(floors) and len(route) <= sum(legs(floors)) + 1 and route != floors
