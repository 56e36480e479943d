#include "base/text.h"

#include <ctype.h>

#include <unicase.h>
#include <unistr.h>
#include <uniwidth.h>

#include "base/memory.h"

enum { LONGEST_WORD = 64 };

bool text_ends(const char *text, const char *suffix)
{
    size_t length = strlen(text), tail = strlen(suffix);
    return length >= tail && strcmp(text + length - tail, suffix) == 0;
}

int text_index(const char *word, const char *const *list)
{
    for (int i = 0; list[i]; i++)
        if (text_is(word, list[i]))
            return i;
    return -1;
}

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Edits that turn one word into the other. Swapping two letters is one; changing case is none. */
static size_t edit_distance(const char *a, const char *b)
{
    size_t rows = strlen(a), columns = strlen(b);
    size_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1];

    if (rows > LONGEST_WORD || columns > LONGEST_WORD)
        return SIZE_MAX;
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            size_t best = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
            best = MIN(best, cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[rows][columns];
}

const char *text_nearest(const char *word, const char *const *list)
{
    const char *nearest = NULL;
    size_t bound = (strlen(word) + 1) / 3 + 1;

    for (; *list; list++) {
        size_t distance = edit_distance(word, *list);
        if (distance < bound) {
            bound = distance;
            nearest = *list;
        }
    }
    return nearest;
}

bool text_to_count(const char *text, int64_t *count)
{
    int64_t value = 0;
    size_t digits = 0;

    for (; isdigit((unsigned char)text[digits]) && digits < 18; digits++)
        value = value * 10 + (text[digits] - '0');
    if (digits == 0 || text[digits])
        return false;
    *count = value;
    return true;
}

int text_width(const char *text)
{
    return u8_strwidth((const uint8_t *)text, "UTF-8");
}

static bool is_control(const unsigned char *p)
{
    return *p < 0x20 || *p == 0x7f || (p[0] == 0xc2 && p[1] >= 0x80 && p[1] < 0xa0);
}

void text_print_safely(FILE *out, const char *text)
{
    for (const unsigned char *p = (const unsigned char *)text;; p++) {
        const unsigned char *run = p;

        while (!is_control(p))
            p++;
        fwrite(run, 1, (size_t)(p - run), out);
        if (!*p)
            return;
        if (*p == '\n')
            fputs("\\n", out);
        else if (*p == 0xc2)
            fprintf(out, "\\u%04x", *++p);
        else
            fprintf(out, "\\x%02x", *p);
    }
}

size_t utf8_valid_length(const char *bytes, size_t length)
{
    const uint8_t *start = (const uint8_t *)bytes;
    size_t before_nul = strnlen(bytes, length);
    const uint8_t *invalid = u8_check(start, before_nul);

    return invalid ? (size_t)(invalid - start) : before_nul;
}

size_t utf8_cut(const char *text, size_t limit)
{
    size_t length = strnlen(text, limit);

    while (length > 0 && (text[length] & 0xc0) == 0x80)
        length--;
    return length;
}

uint32_t utf8_next(const char **text)
{
    ucs4_t character;

    *text += u8_mbtouc(&character, (const uint8_t *)*text, strnlen(*text, 3) + 1);
    return character;
}

void utf8_put(Buffer *out, uint32_t character)
{
    uint8_t bytes[4];
    int length = u8_uctomb(bytes, character, sizeof bytes);

    if (length > 0)
        buffer_append(out, (const char *)bytes, (size_t)length);
    else
        buffer_puts(out, "\uFFFD");
}

void text_change_case(Buffer *out, const char *text, bool upper)
{
    size_t length;
    uint8_t *changed = (upper ? u8_toupper : u8_tolower)((const uint8_t *)text, strlen(text), NULL,
                                                         NULL, NULL, &length);
    if (!changed)
        out_of_memory();
    buffer_append(out, (const char *)changed, length);
    free(changed);
}
