/* podium.h - the few graphs of a batch that score highest. Of equals, the earlier ranks higher. */
#ifndef BATCH_PODIUM_H
#define BATCH_PODIUM_H

#include "graph/graph.h"

typedef struct Contender {
    double score;
    Graph *graph;
} Contender;

/* Set places, and zero the rest. */
typedef struct Podium {
    size_t places;
    VEC(Contender) best; /* from the highest down */
} Podium;

/* Keeps a copy of the graph if it scores highly enough. */
void podium_offer(Podium *podium, const Graph *graph, double score);
void podium_free(Podium *podium);

#endif
