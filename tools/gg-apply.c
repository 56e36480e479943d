/* gg-apply - run the stages that are left, or a rule from the command line. */
#include "graph/filter.h"
#include "rewrite/grower.h"

static Cli cli;
static Grower grower = GROWER_INIT(&cli);

static Cli cli = {
    .name = "gg-apply",
    .usage = "[FILE]...",
    .summary = "Run every stage after the last one run, or the rules given with -e.",
    .example = "gg-init | gg-apply | gg-todot | dot -Tpdf >dungeon.pdf",
    .options =
        (const Option[]){
            {'e', "rule", "RULE", "apply this rule instead, until it stops matching",
             .list = &grower.inline_rules},
            GROWER_OPTIONS(grower),
            {0},
        },
};

static bool apply(Cli *tool, Graph *graph, void *context)
{
    (void)tool;
    return grower_attach(context, graph) && grower_run_remaining(context, graph);
}

int main(int argc, char **argv)
{
    cli_parse(&cli, argc, argv);
    if (grower_start(&grower))
        filter_transform(&cli, apply, &grower);
    grower_free(&grower);
    return cli_finish(&cli);
}
