#include "batch/tally.h"

#include <math.h>
#include <string.h>

#include "base/number.h"

/* So that 0.3 falls in the bin that starts at 3 * 0.1. */
static const double slack = 1e-9;

uint32_t tally_add(Tally *tally, double value, int64_t times)
{
    uint64_t key;

    value += 0.0; /* -0 is 0 */
    memcpy(&key, &value, sizeof key);

    uint32_t index = number_table_get(&tally->by_value, key);
    if (index == NONE) {
        index = (uint32_t)tally->values.count;
        number_table_set(&tally->by_value, key, index);
        PUSH(tally->values, (Occurrence){value, 0});
    }
    tally->values.items[index].times += times;
    tally->count += times;
    tally->sum += value * (double)times;
    return index;
}

void tally_free(Tally *tally)
{
    free(tally->values.items);
    number_table_free(&tally->by_value);
}

static int by_value(const void *a, const void *b)
{
    double x = ((const Occurrence *)a)->value, y = ((const Occurrence *)b)->value;
    return (x > y) - (x < y);
}

void tally_sort(Tally *tally)
{
    if (tally->values.count)
        qsort(tally->values.items, tally->values.count, sizeof(Occurrence), by_value);
}

static double value_at_rank(const Tally *tally, int64_t rank)
{
    size_t i = 0;

    while (rank >= tally->values.items[i].times)
        rank -= tally->values.items[i++].times;
    return tally->values.items[i].value;
}

double tally_quantile(const Tally *tally, double fraction)
{
    double rank = fraction * (double)(tally->count - 1), beyond = rank - floor(rank);

    return value_at_rank(tally, (int64_t)floor(rank)) * (1 - beyond) +
           value_at_rank(tally, (int64_t)ceil(rank)) * beyond;
}

static Bins bins_of_width(double width, double low, double high)
{
    double first = floor(low / width + slack), last = floor(high / width + slack);
    return (Bins){first * width, width, (size_t)fmin(last - first, 1e6) + 1};
}

Bins tally_bins(const Tally *tally, size_t most)
{
    static const double steps[] = {1, 2, 5, 10, 20};
    double low = INFINITY, high = -INFINITY;
    bool is_whole = true;

    EACH (one, tally->values) {
        low = fmin(low, one->value);
        high = fmax(high, one->value);
        is_whole &= number_is_whole(one->value);
    }

    if (!is_whole)
        most = MIN(most, tally->values.count + 2); /* more would leave stripes */

    double least = fmax(high / (double)most - low / (double)most, is_whole ? 1 : 1e-6);
    Bins bins = {low, 1, 1};
    for (size_t i = 0; high > low && i < COUNT(steps); i++) {
        bins = bins_of_width(steps[i] * pow(10, floor(log10(least))), low, high);
        if (bins.count <= most)
            break;
    }
    bins.count = MIN(bins.count, most);
    return bins;
}

size_t bins_index(Bins bins, double value)
{
    double index = floor((value - bins.low) / bins.width + slack);
    return (size_t)fmin(fmax(index, 0), (double)bins.count - 1);
}
