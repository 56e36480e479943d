/* lint.h - the actions of a world that can never be offered. */
#ifndef STORY_LINT_H
#define STORY_LINT_H

#include "story/faults.h"
#include "story/world.h"

/* Adds to the faults from compiling, if none is fatal. A game may set any value in range, so
 * an action is reported only if no such values, nor any that expressions make, let it through. */
void world_lint(const World *world, Faults *faults);

#endif
