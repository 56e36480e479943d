/* formula.h - an expression whose names are the members of a graph's header. */
#ifndef BATCH_FORMULA_H
#define BATCH_FORMULA_H

#include "expr/expr.h"
#include "graph/graph.h"

typedef struct Formula {
    const char *source;
    const Expr *expr;
    Arena arena;
    Eval eval;
} Formula;

/* The source, and the name by which messages know it, must outlive the formula.
 * It is to be freed even if this fails. */
bool formula_compile(Formula *formula, const char *name, const char *source, Error *err);
void formula_free(Formula *formula);

/* These set the error that formula_compile() was given. */
bool formula_holds(Formula *formula, const Graph *graph);
/* NaN for null, or for nothing. */
double formula_number(Formula *formula, const Graph *graph);

#endif
