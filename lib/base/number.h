/* number.h - numbers as text, the way JavaScript writes them. */
#ifndef BASE_NUMBER_H
#define BASE_NUMBER_H

#include <stdbool.h>
#include <stdint.h>

#include "base/buffer.h"

/* Whole numbers of smaller size than this are exact in a double, and so in every JSON tool. */
#define EXACT_LIMIT (INT64_C(1) << 53)

enum { INTEGER_TEXT_SIZE = 24 };

static inline bool number_is_whole(double x)
{
    return x > -(double)EXACT_LIMIT && x < (double)EXACT_LIMIT && x == (double)(int64_t)x;
}

/* The result points into room. */
char *integer_text(char room[INTEGER_TEXT_SIZE], int64_t n);
void integer_put(Buffer *out, int64_t n);

/* Appends the fewest digits that read back as x. */
void number_put(Buffer *out, double x);

#endif
