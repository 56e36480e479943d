#include "solve/proof.h"

Route proof_shortest_win(const Graph *graph)
{
    (void)graph;
    return (Route){0};
}

bool proof_passes(const Graph *graph, Error *err)
{
    (void)graph;
    return error_set(err, "must_pass_check is not available in this build");
}
