/* gg-convert - between the stream and other programs' formats. */
#include "base/file.h"
#include "base/rng.h"
#include "base/text.h"
#include "format/graphlib.h"
#include "graph/filter.h"
#include "graph/header.h"

static const char *from, *to, *seed;

static Cli cli = {
    .name = "gg-convert",
    .usage = "[FILE]...",
    .summary = "Convert graphs to or from another format.",
    .example = "gg-init | gg-apply | gg-convert --to graphlib -o dungeon.json",
    .options =
        (const Option[]){
            {0, "from", "FORMAT", "read graphlib", .text = &from},
            {0, "to", "FORMAT", "write graphlib", .text = &to},
            {'s', "seed", "SEED", "with --from, the graph's seed (default 0)", .text = &seed},
            {0},
        },
};

/* Writes a format that holds one graph. */
static bool write_document(Cli *tool, const Graph *graph,
                           bool (*put)(Buffer *, const Graph *, Error *))
{
    Buffer text = {0};
    FILE *out = put(&text, graph, &tool->err) ? cli_document(tool, graph_seed(graph)) : NULL;

    if (out)
        fwrite(text.bytes, 1, text.length, out);
    buffer_free(&text);
    return out != NULL;
}

static bool to_graphlib(Cli *tool, Graph *graph, void *context)
{
    (void)context;
    return write_document(tool, graph, graphlib_put);
}

static const struct {
    const char *name;
    GraphJob *write;
} exports[] = {
    {"graphlib", to_graphlib},
};

static GraphJob *find_export(const char *name)
{
    const char *names[COUNT(exports) + 1] = {0};

    for (size_t i = 0; i < COUNT(exports); i++) {
        names[i] = exports[i].name;
        if (text_is(name, names[i]))
            return exports[i].write;
    }
    error_unknown(&cli.err, (Where){0}, "format", name, names);
    return NULL;
}

static void import_file(const char *path, uint64_t its_seed, GraphJob *export)
{
    json_t *document = json_read_file(path, &cli.err);
    Graph *graph = graph_new(its_seed);

    if (document &&
        graphlib_read(document, graph, (Where){file_display_name(path), 0, 0}, &cli.err))
        export ? export(&cli, graph, NULL) : filter_emit(&cli, graph);
    graph_free(graph);
    json_decref(document);
}

static void import_all(GraphJob *export)
{
    static const char *const formats[] = {"graphlib", NULL};
    uint64_t first = 0;

    if (text_index(from, formats) < 0)
        error_unknown(&cli.err, (Where){0}, "format", from, formats);
    if (seed)
        seed_from(seed, &first, &cli.err);
    for (int i = 0; i < MAX(cli.operand_count, 1) && cli_carry_on(&cli); i++)
        import_file(cli.operand_count ? cli.operands[i] : "-", first + (uint64_t)i, export);
}

int main(int argc, char **argv)
{
    cli_parse(&cli, argc, argv);
    if (!from && !to)
        cli_misuse(&cli, "give --from FORMAT or --to FORMAT; try --help");

    GraphJob *export = to ? find_export(to) : NULL;
    if (from)
        import_all(export);
    else if (export)
        filter_view(&cli, export, NULL);
    return cli_finish(&cli);
}
