/* picture.h - a world's action trees, as a graph for Graphviz. */
#ifndef STORY_PICTURE_H
#define STORY_PICTURE_H

#include "graph/graph.h"

/* A new graph to draw in place of one that is a world and nothing else, with what is on offer now
 * marked. For a dungeon with people, the dungeon with their names and without their trees.
 * NULL for any other graph, or on failure. */
Graph *story_picture(const Graph *graph, Error *err);

#endif
