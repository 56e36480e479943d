/* rooms.h - how a dungeon looks once places_fold() has reduced it to places and corridors. */
#ifndef FORMAT_ROOMS_H
#define FORMAT_ROOMS_H

#include "graph/graph.h"

/* For DotStyle.edge. */
void rooms_style_edge(void *context, const Graph *graph, uint32_t edge, json_t *attributes);

#endif
