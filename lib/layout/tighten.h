/* tighten.h - makes a complete plan smaller, by steps that each leave it sound. */
#ifndef LAYOUT_TIGHTEN_H
#define LAYOUT_TIGHTEN_H

#include "base/rng.h"
#include "layout/plan.h"

/* The allowance is in units of Site.work. */
void plan_tighten(Plan *plan, int64_t allowance, Rng *rng);

#endif
