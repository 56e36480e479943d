/* nodes.h - item trees as a graph holds them, for those who have no grammar at hand.
 * A node of a tree is labelled {symbol, rule, ...integers}, and has "part" edges, each with an
 * index, to its children. One without a rule is open. The graph must have no holes. */
#ifndef ITEMS_NODES_H
#define ITEMS_NODES_H

#include "graph/graph.h"

/* NULL for a node that is no part of an item. */
static inline const char *item_symbol(const Graph *graph, uint32_t node)
{
    return label_get_text(node_at(graph, node)->label, "symbol");
}

/* Whether the edge is a "part" edge to a node of an item. */
bool item_hangs_by(const Graph *graph, uint32_t edge);

bool item_is_root(const Graph *graph, uint32_t node);

/* Whether the graph is one item and nothing else. Such a graph has its summary in the header. */
bool item_is_whole_graph(const Graph *graph);

/* What a finished item says of itself, {name, text, ...}, or NULL. The key, if wanted, is the
 * name that its grammar gives summaries, such as "card". */
const json_t *item_summary(const Graph *graph, uint32_t root, const char **key);

#endif
