#include "batch/criterion.h"

#include <inttypes.h>
#include <math.h>

#include "graph/header.h"

bool criterion_compile(Criterion *criterion, const char *name, const char *source, Error *err)
{
    static const Scope scope = {.open = true};

    *criterion = (Criterion){source, .eval.err = err};
    criterion->expr = expr_compile(&criterion->arena, source, &scope, (Where){name, 1, 1}, err);
    return criterion->expr != NULL;
}

void criterion_free(Criterion *criterion)
{
    eval_free(&criterion->eval);
    arena_free(&criterion->arena);
}

/* The likeliest cause of a failure is a tool left out of the pipeline. */
static void name_the_graph(const Criterion *criterion, const Graph *graph)
{
    static const char *const makers[][2] = {
        {"check", "gg-check -a"}, {"play", "gg-play --auto N"}, {"duel", "gg-duel"}};

    for (size_t i = 0; i < COUNT(makers); i++) {
        if (strstr(criterion->source, makers[i][0]) &&
            !json_object_get(graph->header, makers[i][0])) {
            error_within(criterion->eval.err, "seed %" PRIu64 " has no \"%s\", which %s adds",
                         graph_seed(graph), makers[i][0], makers[i][1]);
            return;
        }
    }
    error_within(criterion->eval.err, "seed %" PRIu64, graph_seed(graph));
}

static Value evaluate(Criterion *criterion, const Graph *graph, const json_t *members)
{
    Value header = value_of_json(members);

    eval_reset(&criterion->eval);
    criterion->eval.slots = &header;

    Value value = expr_eval(&criterion->eval, criterion->expr);
    criterion->eval.slots = NULL;
    if (criterion->eval.err->failed)
        name_the_graph(criterion, graph);
    return value;
}

bool criterion_holds(Criterion *criterion, const Graph *graph)
{
    return value_truthy(evaluate(criterion, graph, graph->header)) && !criterion->eval.err->failed;
}

/* Arithmetic takes null for 0, which would make an unwinnable dungeon the shortest of all. */
static json_t *without_nulls(json_t *value)
{
    json_t *copy = json_is_object(value) ? json_object() : json_incref(value), *member;
    const char *key;

    json_object_foreach (value, key, member)
        if (!json_is_null(member))
            json_object_set_new(copy, key, without_nulls(member));
    return copy;
}

double criterion_number(Criterion *criterion, const Graph *graph)
{
    json_t *members = without_nulls(graph->header);
    Value value = evaluate(criterion, graph, members);
    bool is_number = value.kind == VALUE_NUMBER || value.kind == VALUE_BOOLEAN;

    if (!is_number && !value_is_nullish(value))
        error_set(criterion->eval.err, "seed %" PRIu64 ": expected a number from %s, got %s",
                  graph_seed(graph), criterion->source,
                  value_is_list(value) ? "a list" : value_typeof(value));
    json_decref(members);
    return is_number ? value.number : NAN;
}
