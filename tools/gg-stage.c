/* gg-stage - run the named stages of a grammar. */
#include "graph/filter.h"
#include "rewrite/grower.h"

static Cli cli;
static Grower grower = GROWER_INIT(&cli);

static Cli cli = {
    .name = "gg-stage",
    .usage = "NAME|INDEX...",
    .summary = "Run those stages of the grammar, in that order, on each graph from stdin.",
    .example = "gg-init | gg-stage expand | gg-stage refine | gg-todot | dot -Tpdf >dungeon.pdf",
    .options = (const Option[]){GROWER_OPTIONS(grower), {0}},
};

static bool run_stages(Cli *tool, Graph *graph, void *context)
{
    char *const *names = context;
    size_t stage;

    if (!grower_attach(&grower, graph))
        return false;
    for (size_t i = 0; names[i]; i++)
        if (!grammar_find_stage(grower.grammar, names[i], &stage, &tool->err) ||
            !grower_run_stage(&grower, graph, stage))
            return false;
    return true;
}

int main(int argc, char **argv)
{
    cli_parse(&cli, argc, argv);
    if (cli.operand_count == 0)
        cli_misuse(&cli, "name a stage to run; gg-apply runs all that are left");

    char **names = cli.operands;
    cli.operand_count = 0;
    if (grower_start(&grower))
        filter_transform(&cli, run_stages, names);
    grower_free(&grower);
    return cli_finish(&cli);
}
