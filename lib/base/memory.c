#include "base/memory.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

void out_of_memory(void)
{
    fprintf(stderr, "%s: out of memory\n", program_invocation_short_name);
    exit(2);
}

static void *checked(void *block)
{
    if (!block)
        out_of_memory();
    return block;
}

void *xmalloc(size_t size)
{
    return checked(malloc(MAX(size, 1)));
}

void *xcalloc(size_t count, size_t size)
{
    return checked(calloc(MAX(count, 1), MAX(size, 1)));
}

void *xrealloc(void *block, size_t size)
{
    return checked(realloc(block, MAX(size, 1)));
}

char *xstrdup(const char *text)
{
    return checked(strdup(text));
}

char *xvformat(const char *format, va_list args)
{
    char *text;
    return checked(vasprintf(&text, format, args) < 0 ? NULL : text);
}

char *xformat(const char *format, ...)
{
    va_list args;

    va_start(args, format);
    char *text = xvformat(format, args);
    va_end(args);
    return text;
}

void *vec_grow(void *items, size_t *capacity, size_t item_size)
{
    *capacity = *capacity ? *capacity * 2 : 8;
    return checked(reallocarray(items, *capacity, item_size));
}
