"""Replays a trace on the graph that the run started from, and compares it with every frame.

usage: replay.py START TRACE FRAMES
"""
import json
import sys


def key(record):
    return record["node"] if "node" in record else tuple(record["edge"])


def graphs(path):
    for line in open(path, encoding="utf-8"):
        record = json.loads(line)
        if "graph" in record:
            graph = {}
        elif "end" in record:
            yield graph
        else:
            graph[key(record)] = record


history = [next(graphs(sys.argv[1]))]
frames = graphs(sys.argv[3])
steps = 0
for line in map(json.loads, open(sys.argv[2], encoding="utf-8")):
    if "undo" in line:
        del history[len(history) - line["undo"]:]
        continue
    assert line["step"] == len(history), line
    graph = dict(history[-1])
    assert all(node in graph for node in line["match"].values()), line
    for record in line["removed"]:
        assert graph.pop(key(record)) == record, line
    for record in line["added"]:
        assert key(record) not in graph, line
        graph[key(record)] = record
    for record in line["changed"]:
        assert graph[key(record)] != record, line
        graph[key(record)] = record
    assert graph == next(frames), line
    history.append(graph)
    steps += 1
assert steps > 0 and next(frames, None) is None
