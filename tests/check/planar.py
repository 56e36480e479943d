"""A planarity test that owes nothing to the tools: Demoucron, Malgrange and Pertuiset's."""


def blocks(graph):
    """The edges of each biconnected component."""
    depth, stack, found = {}, [], []

    def visit(node, parent):
        low = depth[node]
        for other in graph[node]:
            if other not in depth:
                depth[other], mark = depth[node] + 1, len(stack)
                stack.append((node, other))
                reach = visit(other, node)
                low = min(low, reach)
                if reach >= depth[node]:
                    found.append(stack[mark:])
                    del stack[mark:]
            elif other != parent and depth[other] < depth[node]:
                stack.append((node, other))
                low = min(low, depth[other])
        return low

    for root in graph:
        if root not in depth:
            depth[root] = 0
            visit(root, None)
    return found


def adjacency(edges):
    graph = {}
    for a, b in edges:
        if a != b:
            graph.setdefault(a, set()).add(b)
            graph.setdefault(b, set()).add(a)
    return graph


def fragments(graph, placed, drawn):
    """For each piece that is yet to be drawn: where it attaches, and a path between two such."""
    seen = set(placed)
    for a in placed:
        for b in graph[a]:
            if b in placed and frozenset((a, b)) not in drawn:
                yield {a, b}, [a, b]
            if b in seen:
                continue
            paths, queue = {b: [a, b]}, [b]
            for node in queue:
                for other in graph[node] - placed - paths.keys():
                    paths[other] = paths[node] + [other]
                    queue.append(other)
            seen.update(queue)
            exits = {end: paths[node] + [end] for node in queue for end in graph[node] & placed}
            yield set(exits), next(path for end, path in exits.items() if end != a)


def block_is_planar(edges):
    graph = adjacency(edges)
    placed, drawn, faces = set(edges[0]), {frozenset(edges[0])}, [list(edges[0])]
    while len(drawn) < len(edges):
        rooms, path = min((([face for face in faces if ends <= set(face)], path)
                           for ends, path in fragments(graph, placed, drawn)), key=lambda pair: len(pair[0]))
        if not rooms:
            return False
        faces.remove(rooms[0])
        first = rooms[0].index(path[0])
        face = rooms[0][first:] + rooms[0][:first]
        last = face.index(path[-1])
        faces += [face[:last] + path[:0:-1], face[last:] + path[:-1]]
        placed.update(path)
        drawn.update(map(frozenset, zip(path, path[1:])))
    return True


def is_planar(edges):
    return all(len(block) < 9 or block_is_planar(block) for block in blocks(adjacency(edges)))


K5 = [(a, b) for a in range(5) for b in range(a)]
K33 = [(a, b) for a in "abc" for b in "xyz"]
assert not is_planar(K5) and not is_planar(K33) and is_planar(K5[1:]) and is_planar(K33[1:] + [("a", "b")])
