/* stack.h - the layout that cannot fail: chambers as long halls, one above another, with every
 * corridor running straight down between them. */
#ifndef LAYOUT_STACK_H
#define LAYOUT_STACK_H

#include "layout/plan.h"

/* The plan must be planar, all of a piece, without positions, and have a leg. */
void plan_stack(Plan *plan);

#endif
