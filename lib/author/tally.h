/* tally.h - how often each rule fired, and the time that it took, over any number of graphs. */
#ifndef AUTHOR_TALLY_H
#define AUTHOR_TALLY_H

#include "author/outline.h"

typedef struct Score {
    const char *stage, *rule;
    bool was_tried; /* its stage ran */
    int64_t firings;
    int64_t matching, rewriting; /* nanoseconds */
} Score;

/* Empty when zeroed. */
typedef struct Tally {
    Arena arena;
    VEC(Score) scores;
    Table score_by_key;
    VEC(uint32_t) score_by_entry;
    int64_t clock, undone;
} Tally;

/* Makes the entries of this outline those that are scored from now on. */
void tally_adopt(Tally *tally, const Outline *outline);

static inline Score *tally_score(const Tally *tally, size_t entry)
{
    return &tally->scores.items[tally->score_by_entry.items[entry]];
}

/* The nanoseconds since it was last called. */
int64_t tally_lap(Tally *tally);

void tally_print(const Tally *tally, FILE *out);
void tally_free(Tally *tally);

#endif
