/* criterion.h - an expression whose names are the members of a graph's header. */
#ifndef BATCH_CRITERION_H
#define BATCH_CRITERION_H

#include "expr/expr.h"
#include "graph/graph.h"

typedef struct Criterion {
    const char *source;
    const Expr *expr;
    Arena arena;
    Eval eval;
} Criterion;

/* The source, and the name by which messages know it, must outlive the criterion.
 * It is to be freed even if this fails. */
bool criterion_compile(Criterion *criterion, const char *name, const char *source, Error *err);
void criterion_free(Criterion *criterion);

/* These set the error that criterion_compile() was given. */
bool criterion_holds(Criterion *criterion, const Graph *graph);
/* NaN if it rests on a member that is null or missing. */
double criterion_number(Criterion *criterion, const Graph *graph);

#endif
