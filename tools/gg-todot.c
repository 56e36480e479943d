/* gg-todot - draw graphs, by way of Graphviz. */
#include "format/dot.h"
#include "format/rooms.h"
#include "graph/filter.h"
#include "graph/header.h"
#include "play/places.h"

static bool rooms;

static Cli cli = {
    .name = "gg-todot",
    .usage = "[FILE]...",
    .summary = "Write each graph in Graphviz's DOT language.",
    .example = "gg-init | gg-apply | gg-todot --rooms | dot -Tpdf >dungeon.pdf",
    .options =
        (const Option[]){
            {0, "rooms", NULL, "fold battles and puzzles into their corridors", .flag = &rooms},
            {0},
        },
};

static bool draw(Cli *tool, Graph *graph, void *context)
{
    FILE *out = cli_sequence(tool, graph_seed(graph));
    Graph *folded = rooms ? places_fold(graph) : NULL;
    Buffer text = {0};

    (void)context;
    dot_put_graph(&text, folded ? folded : graph,
                  &(DotStyle){.edge = rooms ? rooms_style_edge : NULL});
    if (out)
        fwrite(text.bytes, 1, text.length, out);
    buffer_free(&text);
    graph_free(folded);
    return out != NULL;
}

int main(int argc, char **argv)
{
    cli_parse(&cli, argc, argv);
    filter_view(&cli, draw, NULL);
    return cli_finish(&cli);
}
