/* The uniform tree is Wilson's: from each node that is not yet in the tree, walk at random until
 * the tree is met, and add that walk without its loops. */
#include "solve/passages.h"

#include <time.h>

#include "base/rng.h"
#include "graph/header.h"

enum { STEPS_BETWEEN_CLOCKS = 1 << 22 };

void passages_carve(Graph *graph, const uint32_t *parents)
{
    for (uint32_t e = 0, count = (uint32_t)graph->edges.count; e < count; e++) {
        uint32_t from = edge_at(graph, e)->from, to = edge_at(graph, e)->to;

        if (parents[from] != to && parents[to] != from)
            graph_remove_edge(graph, e);
        else if (graph_find_edge(graph, to, from) == NONE)
            graph_add_edge(graph, to, from, NULL);
    }
}

typedef struct Walker {
    uint32_t count;
    uint32_t *first;      /* by node, and one more: where its neighbours begin */
    uint32_t *neighbours; /* each once, whichever way the edges run */
    uint32_t *parents;
    bool *in_tree;
} Walker;

static void list_neighbours(Walker *walker, const Graph *graph)
{
    uint32_t listed = 0;

    for (uint32_t node = 0; node < walker->count; node++) {
        EACH_OUT (e, graph, node)
            if (edge_at(graph, e)->to != node)
                walker->neighbours[listed++] = edge_at(graph, e)->to;
        EACH_IN (e, graph, node)
            if (graph_find_edge(graph, node, edge_at(graph, e)->from) == NONE)
                walker->neighbours[listed++] = edge_at(graph, e)->from;
        walker->first[node + 1] = listed;
    }
}

/* A node that no way joins to the first, or NONE. */
static uint32_t find_stray(const Walker *walker, Arena *arena)
{
    uint32_t *queue = ARENA_ARRAY(arena, uint32_t, walker->count + 1), queued = 1;
    bool *seen = ARENA_ARRAY(arena, bool, walker->count + 1);

    seen[0] = true;
    for (uint32_t i = 0; i < queued; i++)
        for (uint32_t n = walker->first[queue[i]]; n < walker->first[queue[i] + 1]; n++)
            if (!seen[walker->neighbours[n]]) {
                seen[walker->neighbours[n]] = true;
                queue[queued++] = walker->neighbours[n];
            }
    for (uint32_t node = 0; node < walker->count; node++)
        if (!seen[node])
            return node;
    return NONE;
}

/* Remembering only the last exit from each node is what erases the loops. */
static bool grow_tree(Walker *walker, Rng *rng, double seconds)
{
    clock_t began = clock();
    uint64_t steps = 0;

    walker->parents[0] = NONE;
    walker->in_tree[0] = true;
    for (uint32_t source = 1; source < walker->count; source++) {
        for (uint32_t at = source; !walker->in_tree[at]; at = walker->parents[at]) {
            uint64_t way = rng_below(rng, walker->first[at + 1] - walker->first[at]);

            walker->parents[at] = walker->neighbours[walker->first[at] + way];
            if (++steps % STEPS_BETWEEN_CLOCKS == 0 && seconds > 0 &&
                (double)(clock() - began) > seconds * CLOCKS_PER_SEC)
                return false;
        }
        for (uint32_t at = source; !walker->in_tree[at]; at = walker->parents[at])
            walker->in_tree[at] = true;
    }
    return true;
}

bool passages_carve_uniformly(Graph *graph, double seconds, Error *err)
{
    Arena arena = {0};
    Rng rng = rng_for(graph_seed(graph), "uniform-maze", 0);
    size_t count = graph->nodes.count;
    Walker walker = {
        .count = (uint32_t)count,
        .first = ARENA_ARRAY(&arena, uint32_t, count + 2),
        .neighbours = ARENA_ARRAY(&arena, uint32_t, 2 * graph->edges.count + 1),
        .parents = ARENA_ARRAY(&arena, uint32_t, count + 1),
        .in_tree = ARENA_ARRAY(&arena, bool, count + 1),
    };

    list_neighbours(&walker, graph);
    uint32_t stray = find_stray(&walker, &arena);
    if (stray != NONE)
        error_no(err, "the graph is not connected: no way joins \"%s\" to \"%s\"",
                 node_at(graph, 0)->id, node_at(graph, stray)->id);
    else if (!grow_tree(&walker, &rng, seconds))
        error_set(err, "timed out after %g s without a maze; raise --time-limit", seconds);
    else
        passages_carve(graph, walker.parents);
    arena_free(&arena);
    return !err->failed;
}
