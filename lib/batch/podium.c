#include "batch/podium.h"

void podium_offer(Podium *podium, const Graph *graph, double score)
{
    size_t place = podium->best.count;

    while (place > 0 && podium->best.items[place - 1].score < score)
        place--;
    if (place >= podium->places)
        return;
    if (podium->best.count == podium->places)
        graph_free(LAST(podium->best).graph);
    else
        PUSH(podium->best, (Contender){0});

    Contender *at = &podium->best.items[place];
    memmove(at + 1, at, (podium->best.count - 1 - place) * sizeof *at);
    *at = (Contender){score, graph_copy(graph)};
}

void podium_free(Podium *podium)
{
    EACH (contender, podium->best)
        graph_free(contender->graph);
    free(podium->best.items);
}
