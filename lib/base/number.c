#include "base/number.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

char *integer_text(char room[INTEGER_TEXT_SIZE], int64_t n)
{
    char *text = room + INTEGER_TEXT_SIZE;
    uint64_t size = n < 0 ? -(uint64_t)n : (uint64_t)n;

    *--text = '\0';
    do {
        *--text = (char)('0' + size % 10);
        size /= 10;
    } while (size);
    if (n < 0)
        *--text = '-';
    return text;
}

void integer_put(Buffer *out, int64_t n)
{
    char room[INTEGER_TEXT_SIZE];
    buffer_puts(out, integer_text(room, n));
}

/* A positive number as 0.DIGITS times ten to the power point. */
typedef struct Decimal {
    char digits[32];
    int count, point;
} Decimal;

/* Most numbers in a label were typed by someone, and have few decimals. */
static bool find_short_digits(double x, Decimal *decimal)
{
    enum { PLACES = 6, SCALE = 1000000 };
    double scaled = round(x * SCALE);
    char room[INTEGER_TEXT_SIZE];

    if (x >= 1e9 || scaled / SCALE != x)
        return false;
    const char *digits = integer_text(room, (int64_t)scaled);
    decimal->count = (int)strlen(digits);
    decimal->point = decimal->count - PLACES;
    memcpy(decimal->digits, digits, (size_t)decimal->count);
    return true;
}

static void find_digits(double x, Decimal *decimal)
{
    char text[32];

    for (int count = x < DBL_MIN ? 1 : DBL_DIG; count <= DBL_DECIMAL_DIG; count++) {
        snprintf(text, sizeof text, "%#.*e", count - 1, x);
        decimal->count = count;
        if (strtod(text, NULL) == x)
            break;
    }
    decimal->digits[0] = text[0];
    memcpy(decimal->digits + 1, text + 2, (size_t)decimal->count - 1);
    decimal->point = (int)strtol(text + decimal->count + 2, NULL, 10) + 1;
}

static void put_decimal(Buffer *out, const Decimal *d)
{
    bool scientific = d->point > 21 || d->point <= -6;
    int point = scientific ? 1 : d->point;

    for (int i = point > 0 ? 0 : point - 1; i < d->count || i < point; i++) {
        if (i == point)
            buffer_putc(out, '.');
        buffer_append(out, i >= 0 && i < d->count ? &d->digits[i] : "0", 1);
    }
    if (scientific)
        buffer_printf(out, "e%+d", d->point - 1);
}

void number_put(Buffer *out, double x)
{
    Decimal decimal;

    if (number_is_whole(x)) {
        integer_put(out, (int64_t)x);
        return;
    }
    if (x < 0)
        buffer_putc(out, '-');
    if (!isfinite(x)) {
        buffer_puts(out, isnan(x) ? "NaN" : "Infinity");
        return;
    }
    if (!find_short_digits(fabs(x), &decimal))
        find_digits(fabs(x), &decimal);
    while (decimal.count > 1 && decimal.digits[decimal.count - 1] == '0')
        decimal.count--;
    put_decimal(out, &decimal);
}
