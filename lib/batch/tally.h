/* tally.h - how often each value of one measure occurs. A tally is empty when zeroed, and grows
 * with the number of distinct values, not of graphs. */
#ifndef BATCH_TALLY_H
#define BATCH_TALLY_H

#include "base/memory.h"
#include "base/table.h"

typedef struct Occurrence {
    double value;
    int64_t times;
} Occurrence;

typedef struct Tally {
    VEC(Occurrence) values;
    int64_t count;
    double sum;
    NumberTable by_value;
} Tally;

/* Returns the value's index, which holds until the tally is sorted. */
uint32_t tally_add(Tally *tally, double value, int64_t times);
void tally_free(Tally *tally);

/* Nothing may be added afterwards. */
void tally_sort(Tally *tally);

/* Of a sorted tally that is not empty; between two values, it is interpolated. */
double tally_quantile(const Tally *tally, double fraction);

/* Equal ranges that cover a tally. Whole numbers are shared out evenly among them. */
typedef struct Bins {
    double low, width;
    size_t count;
} Bins;

/* Their width is a round number. */
Bins tally_bins(const Tally *tally, size_t most);
size_t bins_index(Bins bins, double value);

#endif
