"""Compares gg-check with a search of every state, on seeded random small graphs.

usage: brute.py random|damaged COUNT [MAX_STATES]

With MAX_STATES, gg-check may leave members undecided; whatever it does say must still be right.

The search is written from gg-dungeon(7) alone. It remembers every flag that a gate names, prunes
nothing, and counts items as a player would.
"""
import collections
import json
import random
import subprocess
import sys

State = collections.namedtuple("State", "at flags items")


def condition(dice, depth=0):
    """Names are drawn from small pools, so that most, but not all, of them exist."""
    kind = dice.choice(["pairId", "pairId", "traversed", "visited", "on", "has", "all", "any", "not"]
                       [:9 if depth < 2 else 6])
    if kind in ("all", "any"):
        return {kind: [condition(dice, depth + 1) for _ in range(dice.randint(1, 2))]}
    if kind == "not":
        return {kind: condition(dice, depth + 1)}
    return {kind: {"pairId": dice.choice("AB"), "traversed": f"e{dice.randrange(3)}",
                   "visited": f"n{dice.randrange(5)}", "on": dice.choice("rrb"),
                   "has": {dice.choice(["gem", "coin"]): dice.randint(1, 2)}}[kind]}


def random_place(dice, i, wild):
    label = {"type": dice.choice(["room"] * 5 + ["key"] * 3), "nodeId": f"n{i}"}
    if label["type"] == "key":
        label["pairId"] = dice.choice("AB")
    if dice.random() < 0.3:
        label["gives"] = {dice.choice(["gem", "coin"]): dice.randint(1, 2)}
    if dice.random() < wild / 2:
        label["toggles"] = dice.choice("rrb")
    return label


def random_way(dice, wild):
    label = {}
    if dice.random() < 0.3:
        label["prereq"] = condition(dice) if dice.random() < 2 * wild else {"pairId": dice.choice("AB")}
    if dice.random() < wild / 3:
        label.setdefault("prereq", {})["spend"] = {"coin": dice.choice([1, 1, 2])}
    if dice.random() < wild / 3:
        label["oneTime"] = True
    if dice.random() < 0.3:
        label["edgeId"] = f"e{dice.randrange(3)}"
    return label


def random_graph(seed):
    """A tree with extra edges. The tamer ones are mostly corridors that open behind the player."""
    dice = random.Random(seed)
    count, wild = dice.randint(3, 8), dice.choice([0.05, 0.2, 0.5])
    nodes = [random_place(dice, i, wild) for i in range(count)]
    nodes[0]["type"], nodes[-1]["type"] = "start", "win"
    if dice.random() < 0.15:
        dice.choice(nodes[1:-1])["type"] = dice.choice(["death", "win"])
    pairs = [(dice.randrange(i), i) for i in range(1, count)]
    pairs += [(dice.randrange(count), dice.randrange(count)) for _ in range(dice.randint(0, 4))]
    edges = {}
    for a, b in pairs:
        edges[a, b] = random_way(dice, wild)
        back = dice.random()
        if back < 0.55 and a != b:
            edges[b, a] = {"prereq": {"traversed": edges[a, b].setdefault("edgeId", f"w{a}-{b}")}}
        elif back < 0.85:
            edges[b, a] = random_way(dice, wild)
    return nodes, edges


def damaged_dungeons(count):
    """Real dungeons, with loops, chutes and battles, in which a few edges are cut, added or gated."""
    text = subprocess.check_output(f"gg-init -s 0 -n {count} -D rooms=12 -D locks=2 | gg-apply", shell=True)
    for line in map(json.loads, text.splitlines()):
        if "graph" in line:
            dice, index, nodes, edges = random.Random(line["graph"]["seed"]), {}, [], {}
        elif "node" in line:
            index[line["node"]] = len(nodes)
            nodes.append(line["label"])
        elif "edge" in line:
            edges[tuple(index[end] for end in line["edge"])] = line["label"]
        else:
            rooms = [i for i, label in enumerate(nodes) if label["type"] in ("start", "room", "key", "door")]
            for ends in dice.sample([ends for ends in edges if ends[0] in rooms], 3):
                harm = dice.randrange(4)
                if harm == 0:
                    del edges[ends]
                elif harm == 1:
                    edges[ends]["oneTime"] = True
                elif harm == 2:
                    edges[tuple(dice.sample(rooms, 2))] = {}
            yield nodes, edges


def leaves(prereq, negated=False):
    for field, value in prereq.items():
        if field in ("all", "any"):
            for part in value:
                yield from leaves(part, negated)
        elif field == "not":
            yield from leaves(value, not negated)
        else:
            for name in value if field in ("has", "spend") else [value]:
                yield field, name, negated


class Game:
    def __init__(self, nodes, edges, withheld=None):
        self.nodes, self.edges, self.withheld = nodes, edges, withheld
        self.named = {leaf[:2] for label in edges.values() for leaf in leaves(label.get("prereq", {}))}
        self.named |= {self.mark(ends) for ends, label in edges.items()
                       if label.get("oneTime") or "spend" in label.get("prereq", {})}
        self.start = self.enter(0, set(), collections.Counter())
        self.distance, self.sources = {self.start: 0}, collections.defaultdict(list)
        queue = [self.start]
        for state in queue:
            for after in filter(None, (self.move(state, b) for a, b in edges if a == state.at)):
                self.sources[after].append(state)
                if after not in self.distance:
                    self.distance[after] = self.distance[state] + 1
                    queue.append(after)
        self.wins = [state for state in queue if self.kind(state) == "win"]
        self.entered = {state.at for state in queue}

    def kind(self, state):
        return self.nodes[state.at]["type"]

    def mark(self, ends):
        return "traversed", self.edges[ends].get("edgeId", ends)

    def enter(self, node, flags, items):
        label = self.nodes[node]
        flags.add(("visited", label["nodeId"]))
        if label["type"] == "key" and label["pairId"] != self.withheld:
            flags.add(("pairId", label["pairId"]))
        if "toggles" in label:
            flags ^= {("on", label["toggles"])}
        if "gives" in label and ("looted", node) not in flags:
            flags.add(("looted", node))
            items.update(label["gives"])
        kept = frozenset(flag for flag in flags if flag in self.named or flag[0] == "looted")
        return State(node, kept, frozenset((+items).items()))

    def holds(self, prereq, flags, items):
        tests = {"all": lambda parts: all(self.holds(part, flags, items) for part in parts),
                 "any": lambda parts: any(self.holds(part, flags, items) for part in parts),
                 "not": lambda part: not self.holds(part, flags, items),
                 "has": lambda wanted: all(items[item] >= count for item, count in wanted.items()),
                 "spend": lambda _: True}
        return all(tests[field](value) if field in tests else (field, value) in flags
                   for field, value in prereq.items())

    def move(self, state, to):
        label, mark = self.edges[state.at, to], self.mark((state.at, to))
        prereq, items = label.get("prereq", {}), collections.Counter(dict(state.items))
        if self.kind(state) in ("win", "death") or not self.holds(prereq, state.flags, items):
            return None
        if mark not in state.flags:
            items.subtract(prereq.get("spend", {}))
        elif label.get("oneTime"):
            return None
        return None if -items else self.enter(to, set(state.flags) | {mark}, items)

    def follow(self, ids):
        state = self.start if ids[0] == "0" else None
        for node in ids[1:]:
            state = state and self.move(state, int(node))
        return state

    def traps(self):
        hopeful, queue = set(self.wins), list(self.wins)
        for state in queue:
            queue += set(self.sources[state]) - hopeful
            hopeful.update(self.sources[state])
        return {state for state in self.distance if state not in hopeful and self.kind(state) != "death"}


def is_bypassed(game, pair):
    locked = {ends for ends, label in game.edges.items()
              if ("pairId", pair, False) in leaves(label.get("prereq", {}))
              and game.nodes[ends[0]]["type"] not in ("win", "death") and game.nodes[ends[1]]["type"] != "death"}
    return any(b in game.entered and (a in game.entered or (b, a) not in locked) for a, b in locked)


def existing_names(nodes, edges):
    names = {("traversed", label.get("edgeId")) for label in edges.values()}
    for label in nodes:
        names |= {("visited", label["nodeId"]), ("on", label.get("toggles"))}
        names |= {("pairId", label["pairId"])} if label["type"] == "key" else set()
        names |= {(field, item) for item in label.get("gives", {}) for field in ("has", "spend")}
    return names


def compare(nodes, edges, found, starved):
    """Returns what was expected, having made sure of it."""
    game, names = Game(nodes, edges), existing_names(nodes, edges)
    asked = {leaf[:2] for label in edges.values() for leaf in leaves(label.get("prereq", {}))}
    keyless = {name: Game(nodes, edges, name) for field, name in names | asked if field == "pairId"}
    traps = game.traps()
    expected = {
        "winnable": bool(game.wins),
        "shortest": game.distance[game.wins[0]] if game.wins else None,
        "softlock": bool(traps),
        "unreachable": [str(i) for i in range(len(nodes)) if i not in game.entered],
        "locks": len(keyless),
        "needed": sum(not without.wins for without in keyless.values()),
        "bypassed": sum(is_bypassed(without, pair) for pair, without in keyless.items()),
        "undecided": None,
        "passed": not traps and asked <= names,
    }
    if any(label["type"] == "door" for label in nodes):
        del expected["bypassed"]  # is_bypassed() knows nothing of battles in a locked corridor
    unsaid = [*found["undecided"], "undecided"] if starved and "undecided" in found else []
    expected["passed"] &= not unsaid
    assert all(found[name] is None for name in unsaid[:-1])
    found = {**found, **{name: expected.get(name) for name in unsaid}}
    assert {name: found.get(name) for name in expected} == expected, expected
    assert {(one["field"], one["name"]) for one in found["dangling"]} == asked - names
    if game.wins and "solution" not in unsaid:
        assert game.follow(found["solution"]) in game.wins
        assert len(found["solution"]) == expected["shortest"] + 1
    if traps and "trap" not in unsaid:
        assert game.follow(found["trap"]) in traps
    return expected


def stream(seed, nodes, edges):
    lines = [{"graph": {"format": 1, "seed": seed}}]
    lines += [{"node": i, "label": label} for i, label in enumerate(nodes)]
    lines += [{"edge": ends, "label": label} for ends, label in edges.items()]
    return "".join(json.dumps(line) + "\n" for line in lines + [{"end": True}])


def main(source, count, max_states=None):
    graphs = dict(enumerate(map(random_graph, range(count)) if source == "random" else damaged_dungeons(count)))
    output = subprocess.run(["gg-check", "-a", *(["--max-states", max_states] if max_states else [])],
                            check=True, stdout=subprocess.PIPE, text=True,
                            input="".join(stream(seed, *graph) for seed, graph in graphs.items())).stdout
    headers = [json.loads(line)["graph"] for line in output.splitlines() if line.startswith('{"graph"')]
    assert len(headers) == count
    assert not max_states or any("undecided" in header["check"] for header in headers)
    tally = collections.Counter()
    for header in headers:
        try:
            expected = compare(*graphs[header["seed"]], header["check"], max_states)
        except AssertionError:
            print(stream(header["seed"], *graphs[header["seed"]]), header["check"])
            raise
        tally[expected["winnable"], expected["softlock"]] += 1
    print("by (winnable, softlock):", dict(tally))
    assert len(tally) == 3 and min(tally.values()) > count / 50, "the sample is lopsided"


main(sys.argv[1], int(sys.argv[2]), *sys.argv[3:])
