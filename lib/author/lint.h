/* lint.h - warnings about a grammar that compiles, from reading it and from trying it out. */
#ifndef AUTHOR_LINT_H
#define AUTHOR_LINT_H

#include "rewrite/grower.h"

typedef struct LintOptions {
    uint64_t first_seed;
    int64_t samples;
    Lattice lattice;     /* to start from, if it has a width */
    VEC(Graph *) inputs; /* or else graphs to start from, in turn */
    Words allowed;       /* kinds of warning to leave out */
} LintOptions;

/* Appends "PLACE: warning: TEXT [KIND]" for each finding, for the caller to free. The grower has
 * been loaded. An error in a run fails, with grower->cli->err set. */
bool lint_grammar(Grower *grower, const LintOptions *options, Words *warnings);

#endif
