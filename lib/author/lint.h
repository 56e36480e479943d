/* lint.h - warnings about a grammar that compiles, from reading it and from trying it out. */
#ifndef AUTHOR_LINT_H
#define AUTHOR_LINT_H

#include "author/lint_options.h"
#include "rewrite/grower.h"

/* Appends "PLACE: warning: TEXT [KIND]" for each finding, for the caller to free. The grower has
 * been loaded. An error in a run fails, with grower->cli->err set. */
bool lint_grammar(Grower *grower, const LintOptions *options, Words *warnings);

#endif
