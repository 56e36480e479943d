/* passages.h - turning a graph into a maze, once it is known which edges stay. */
#ifndef SOLVE_PASSAGES_H
#define SOLVE_PASSAGES_H

#include "graph/graph.h"

/* Keeps the edges between each node and its parent (or NONE), and removes the rest, leaving holes.
 * A passage that ran one way is given the other too. */
void passages_carve(Graph *graph, const uint32_t *parents);

/* Carves a spanning tree, each as likely as any other, taking the edges as undirected. A graph
 * that is not connected is a "no". Gives up after that many seconds, unless they are 0. */
bool passages_carve_uniformly(Graph *graph, double seconds, Error *err);

#endif
