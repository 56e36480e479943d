/* proof.h - what the solver asks of the checker. */
#ifndef SOLVE_PROOF_H
#define SOLVE_PROOF_H

#include "graph/graph.h"

typedef VEC(uint32_t) Route;

/* The nodes of a shortest winning play, or none. The caller frees the items. */
Route proof_shortest_win(const Graph *graph);

/* Whether gg-check would find no fault. */
bool proof_passes(const Graph *graph, Error *err);

#endif
