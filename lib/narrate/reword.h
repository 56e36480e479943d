/* reword.h - has a model improve on the phrasebook's text, one passage at a time. */
#ifndef NARRATE_REWORD_H
#define NARRATE_REWORD_H

#include "narrate/model.h"
#include "narrate/teller.h"

/* Replaces each of the teller's passages in its draft. Stops at the first failure. */
void reword(Teller *t, const Model *model);

#endif
