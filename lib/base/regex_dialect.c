#include "base/regex_dialect.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/text.h"

#define SPACES "\\t-\\r \\xa0\\u1680\\u2000-\\u200a\\u2028\\u2029\\u202f\\u205f\\u3000\\ufeff"
#define NOT_SPACES                                                                            \
    "\\x00-\\x08\\x0e-\\x1f!-\\x9f\\xa1-\\u167f\\u1681-\\u1fff\\u200b-\\u2027\\u202a-\\u202e" \
    "\\u2030-\\u205e\\u2060-\\u2fff\\u3001-\\ufefe\\uff00-\\u{10ffff}"

/* Whether an escape such as \d, which stands for many characters, starts here. */
static bool is_set(const char *p)
{
    return p[0] == '\\' && p[1] && strchr("dDsSwW", p[1]);
}

/* The ten bits of a \uXXXX that is in the surrogate range from first; or -1. */
static long surrogate(const char *p, long first)
{
    char digits[5] = {0};

    if (!text_starts(p, "\\u") || strspn(p + 2, "0123456789abcdefABCDEF") < 4)
        return -1;

    long bits = strtol(memcpy(digits, p + 2, 4), NULL, 16) - first;
    return bits >= 0 && bits < 0x400 ? bits : -1;
}

/* Returns the length of the escape. A letter that has no meaning after \ stands for itself. */
static size_t put_escape(Buffer *out, const char *p, bool in_class)
{
    long high = surrogate(p, 0xd800), low = high < 0 ? -1 : surrogate(p + 6, 0xdc00);

    if (low >= 0) {
        utf8_put(out, (uint32_t)(0x10000 + (high << 10) + low));
        return 12;
    }
    if (p[1] == 's' || p[1] == 'S')
        buffer_printf(out, in_class ? "%s" : "[%s]", p[1] == 's' ? SPACES : NOT_SPACES);
    else if (p[1] == 'v')
        buffer_puts(out, "\\x0b");
    else if (isalpha((unsigned char)p[1]) && !strchr("bBcdDfknpPrtuwWx", p[1]))
        buffer_putc(out, p[1]);
    else
        buffer_append(out, p, 2);
    return 2;
}

void regex_translate(Buffer *out, const char *source, bool dot_matches_all)
{
    bool in_class = false, after_set = false;

    for (const char *p = source; *p;) {
        bool no_range = *p == '-' && (after_set || is_set(p + 1));

        after_set = is_set(p);
        if (*p == '\\' && p[1]) {
            p += put_escape(out, p, in_class);
            continue;
        }
        if (in_class && (no_range || strchr("[:.=", *p)))
            buffer_putc(out, '\\'); /* there is no [:alpha:], and [\w-x] has a hyphen */
        if (*p == '.' && !in_class)
            buffer_puts(out, dot_matches_all ? "[^]" : "[^\\n\\r\\u2028\\u2029]");
        else
            buffer_putc(out, *p);
        in_class = *p == '[' || (in_class && *p != ']');
        p++;
    }
}
