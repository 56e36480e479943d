"""Checks text maps against their graphs, by flooding the tiles. It shares nothing with gg.

usage: flood.py GRAPHS MAPS    (the output of gg-layout, and of gg-draw --text on that)
Prints how many maps it checked, and for how many keys it found the goal out of reach without them.
"""
import json
import sys
from collections import Counter

ENCOUNTERS = {"choice", "random", "death", "puzzle_intro", "distractor"}
NORTH, EAST, SOUTH, WEST = STEPS = [(0, -1), (1, 0), (0, 1), (-1, 0)]
ARROWS = {"^": NORTH, "}": EAST, ";": SOUTH, "{": WEST}
BARRED = {"'": NORTH, ")": EAST, "_": SOUTH, "(": WEST}
DIRECTED = ARROWS | BARRED


def read_graphs(path):
    with open(path, encoding="utf-8") as file:
        for record in map(json.loads, file):
            if "graph" in record:
                nodes, edges, header = {}, [], record["graph"]
            elif "node" in record:
                nodes[record["node"]] = record.get("label") or {}
            elif "edge" in record:
                edges.append((*record["edge"], record.get("label") or {}))
            else:
                yield header, nodes, edges


def keys_for(prereq):
    """The pairIds that a condition certainly needs."""
    own = {prereq["pairId"]} if "pairId" in prereq else set()
    return own.union(*map(keys_for, prereq.get("all", [])))


def ways_of(nodes, edges):
    """Each (place, place, label of the first edge) that the graph joins."""
    parts = {b for _, b, label in edges if label.get("type") == "part"}
    inner = {n for n in nodes if nodes[n].get("type") in ENCOUNTERS}
    places = set(nodes) - parts - inner
    onward = {n: [] for n in nodes}
    for a, b, _ in edges:
        onward[a].append(b)
    ways = []
    for a, b, label in edges:
        if a in places and b in places:
            ways.append((a, b, label))
        elif a in places and b in inner:
            seen = [b]
            for n in seen:
                seen += [m for m in onward[n] if m not in seen] if n in inner else []
            ways += [(a, n, label) for n in seen if n in places and n != a]
    return places, ways


def passable(ways):
    """Without windows, and the ways back from them."""
    blind = [way for way in ways if way[2].get("prereq", {}).get("any") == []]
    never = {(b, a, label["edgeId"]) for a, b, label in blind if "edgeId" in label}
    return [(a, b, label) for a, b, label in ways if (a, b, label) not in blind
            and (a, b, label.get("prereq", {}).get("traversed")) not in never]


class Level:
    def __init__(self, header, nodes, edges, text):
        rows = text.split("\n")
        assert len(rows) == header["layout"]["height"], "height"
        assert {len(row) for row in rows} == {header["layout"]["width"]}, "width"
        self.nodes = nodes
        self.places, self.all_ways = ways_of(nodes, edges)
        self.ways = passable(self.all_ways)
        self.tiles = {(x, y): c for y, row in enumerate(rows) for x, c in enumerate(row) if c not in "# "}
        self.stairs = {}
        for _, _, label in edges:
            layout = label.get("layout", {})
            for part in [layout, *layout.get("branches", [])]:
                if "stairs" in part:
                    a, b = map(tuple, part["path"][part["stairs"] - 1:part["stairs"] + 1])
                    assert self.tiles[a] == self.tiles[b] == "%", "stairs"
                    self.stairs[a], self.stairs[b] = b, a
        self.room_at, self.floor = {}, {}
        for place in self.places:
            box = nodes[place]["layout"]
            area = [(box["x"] + i, box["y"] + j) for i in range(box["w"]) for j in range(box["h"])]
            assert not any(tile in self.room_at for tile in area), "rooms overlap"
            self.room_at.update(dict.fromkeys(area, place))
            self.floor[place] = [tile for tile in area if tile in self.tiles]

    def neighbours(self, tile):
        x, y = tile
        near = [t for t in ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)) if t in self.tiles]
        return near + [self.stairs[tile]] if tile in self.stairs else near

    def flood(self, first, may_enter):
        found, seen = [first], {first}
        for tile in found:
            for other in self.neighbours(tile):
                if other not in seen and may_enter(other):
                    seen.add(other)
                    found.append(other)
        return found

    def check_rooms(self):
        for place, floor in self.floor.items():
            assert len(floor) >= 3, "a room has no floor"
            assert len(self.flood(floor[0], lambda t, p=place: self.room_at.get(t) == p)) == len(floor), "a room is cut in two"
            assert all(self.room_at.get(t, place) == place for f in floor for t in self.neighbours(f)), "rooms touch"

    def follow(self, behind, tile):
        """Walks a corridor from a room. Gives the room at its end, and what was passed."""
        locks, against = set(), set()
        while tile not in self.room_at:
            ahead = [t for t in self.neighbours(tile) if t != behind]
            if not ahead:
                return None, locks, against
            assert len(ahead) == 1, f"a corridor forks at {tile}"
            glyph = self.tiles[tile]
            if glyph.isupper():
                locks.add(glyph.lower())
            if glyph in DIRECTED and (behind[0] - tile[0], behind[1] - tile[1]) == DIRECTED[glyph]:
                against.add("arrow" if glyph in ARROWS else "barred")
            behind, tile = tile, ahead[0]
        return self.room_at[tile], locks, against

    def corridors(self):
        return [(place, *self.follow(tile, other)) for place, floor in self.floor.items() for tile in floor
                for other in self.neighbours(tile) if other not in self.room_at]

    def letters(self):
        """The letter that lies in the room of each pairId's key."""
        return {self.nodes[place]["pairId"]: glyph for place, floor in self.floor.items()
                for glyph in map(self.tiles.get, floor) if glyph.islower()}

    def room_with(self, glyph):
        return next((self.room_at[t] for t, c in self.tiles.items() if c == glyph), None)

    def reach(self, moves, withheld):
        """The rooms that (from, to, letters needed) moves lead to, picking up all keys but one."""
        letter_in = {p: self.letter.get(self.nodes[p].get("pairId")) for p in self.places
                     if self.nodes[p].get("type") == "key"}
        rooms, count = {self.start}, 0
        while len(rooms) > count:
            count = len(rooms)
            held = {letter_in[room] for room in rooms if room in letter_in} - {withheld}
            for a, b, locks in moves:
                if a in rooms and a != self.win and locks <= held:
                    rooms.add(b)
        return rooms

    def check(self):
        self.check_rooms()
        corridors = [c for c in self.corridors() if c[1] is not None]
        on_map = Counter((a, b) for a, b, _, against in corridors if "arrow" not in against)
        in_graph = Counter((a, b) for a, b, _ in self.ways)
        assert on_map == in_graph, f"only on the map: {on_map - in_graph}; only in the graph: {in_graph - on_map}"
        self.start, self.win, self.letter = self.room_with("<"), self.room_with(">"), self.letters()
        for kind, room in ("start", self.start), ("win", self.win):
            assert {p for p in self.places if self.nodes[p].get("type") == kind} == {room} - {None}, kind
        if self.start is None:
            return 0

        # A way back is of no use in reaching anything, since it waits for the way there.
        ids = {(b, a, label["edgeId"]) for a, b, label in self.ways if "edgeId" in label}
        by_graph = [(a, b, {self.letter.get(k, k) for k in keys_for(label.get("prereq", {}))}) for a, b, label in self.ways
                    if (a, b, label.get("prereq", {}).get("traversed")) not in ids]
        by_tiles = [(a, b, locks) for a, b, locks, against in corridors if not against]
        needed = 0
        for withheld in [None, *self.letter.values()]:
            rooms = self.reach(by_tiles, withheld)
            assert rooms == self.reach(by_graph, withheld), f"other rooms are reached without key {withheld}"
            assert withheld or self.win in rooms, "the goal cannot be reached"
            needed += self.win not in rooms
        return needed


def main():
    with open(sys.argv[2], encoding="utf-8") as file:
        texts = file.read().removesuffix("\n").split("\n\n")
    needed = 0
    for (header, nodes, edges), text in zip(read_graphs(sys.argv[1]), texts, strict=True):
        try:
            needed += Level(header, nodes, edges, text).check()
        except AssertionError as error:
            sys.exit(f"seed {header['seed']}: {error}")
    print(f"{len(texts)} maps, {needed} needed keys")


if __name__ == "__main__":
    main()
