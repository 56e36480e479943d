/* sample.h - all that can be measured of one graph, by name. */
#ifndef BATCH_SAMPLE_H
#define BATCH_SAMPLE_H

#include "graph/graph.h"

/* A new object of numbers: "nodes" and "edges"; each number, truth value and list length among the
 * header's findings, such as "check.shortest"; and counts by kind, such as "node.room". */
json_t *sample_take(const Graph *graph);

/* Whether a name is that of such a count, which is 0 for a graph that lacks it. */
bool sample_is_census(const char *name);

/* By its name, or by the last part of that; NaN if there is none. */
double sample_get(const json_t *sample, const char *name);

#endif
