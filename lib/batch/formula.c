#include "batch/formula.h"

#include <inttypes.h>
#include <math.h>

#include "graph/header.h"

bool formula_compile(Formula *formula, const char *name, const char *source, Error *err)
{
    static const Scope scope = {.open = true};

    *formula = (Formula){source, .eval.err = err};
    formula->expr = expr_compile(&formula->arena, source, &scope, (Where){name, 1, 1}, err);
    return formula->expr != NULL;
}

void formula_free(Formula *formula)
{
    eval_free(&formula->eval);
    arena_free(&formula->arena);
}

/* The likeliest cause of a failure is a tool left out of the pipeline. */
static void name_the_graph(const Formula *formula, const Graph *graph)
{
    static const char *const makers[][2] = {
        {"check", "gg-check -a"}, {"play", "gg-play --auto N"}, {"duel", "gg-duel"}};

    for (size_t i = 0; i < COUNT(makers); i++) {
        if (strstr(formula->source, makers[i][0]) &&
            !json_object_get(graph->header, makers[i][0])) {
            error_within(formula->eval.err, "seed %" PRIu64 " has no \"%s\", which %s adds",
                         graph_seed(graph), makers[i][0], makers[i][1]);
            return;
        }
    }
    error_within(formula->eval.err, "seed %" PRIu64, graph_seed(graph));
}

static Value evaluate(Formula *formula, const Graph *graph)
{
    Value header = value_of_json(graph->header);

    eval_reset(&formula->eval);
    formula->eval.slots = &header;

    Value value = expr_eval(&formula->eval, formula->expr);
    formula->eval.slots = NULL;
    if (formula->eval.err->failed)
        name_the_graph(formula, graph);
    return value;
}

bool formula_holds(Formula *formula, const Graph *graph)
{
    return value_truthy(evaluate(formula, graph)) && !formula->eval.err->failed;
}

double formula_number(Formula *formula, const Graph *graph)
{
    Value value = evaluate(formula, graph);

    if (value.kind == VALUE_NUMBER || value.kind == VALUE_BOOLEAN)
        return value.number;
    if (!value_is_nullish(value))
        error_set(formula->eval.err, "seed %" PRIu64 ": expected a number from %s, got %s",
                  graph_seed(graph), formula->source,
                  value_is_list(value) ? "a list" : value_typeof(value));
    return NAN;
}
