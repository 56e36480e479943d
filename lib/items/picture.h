/* picture.h - item trees as gg-todot shows them. */
#ifndef ITEMS_PICTURE_H
#define ITEMS_PICTURE_H

#include "graph/graph.h"

/* A graph to draw instead, for the caller to free: each symbol and its rule in a box, and the
 * integers as leaves. NULL if the graph has no item. It cannot fail. */
Graph *items_picture(const Graph *graph, Error *err);

#endif
