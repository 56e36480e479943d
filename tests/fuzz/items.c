#include "fuzz.h"

#include "items/workshop.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Workshop workshop = WORKSHOP_INIT;
    Graph *graph = graph_new(size);
    Error err = {0};

    workshop.grammar_name = fuzz_file(data, size);
    workshop.node_limit = 300;
    if (workshop_attach(&workshop, NULL, &err)) {
        items_plant(workshop.grammar, graph);
        bool grown = workshop_finish(&workshop, graph, &err);
        // A second pass checks the tree that the first has grown.
        if (grown && workshop_finish(&workshop, graph, &err))
            fuzz_round_trip(graph);
    }
    graph_free(graph);
    workshop_free(&workshop);
    return 0;
}
