#include "base/arena.h"

#include <stdarg.h>
#include <string.h>

#include "base/memory.h"

enum { ALIGNMENT = 8, FIRST_BLOCK = 4000, LARGEST_BLOCK = 16 << 20 };

typedef struct ArenaBlock {
    struct ArenaBlock *older;
    size_t size;
    char bytes[];
} Block;

typedef struct ArenaCleanup {
    struct ArenaCleanup *older;
    void *thing;
    void (*release)(void *);
} Cleanup;

static void add_block(Arena *arena, size_t needed)
{
    size_t usual = arena->blocks ? MIN(arena->blocks->size * 2, LARGEST_BLOCK) : FIRST_BLOCK;
    size_t size = MAX(usual, needed);
    Block *block = xmalloc(sizeof *block + size);

    block->older = arena->blocks;
    block->size = size;
    arena->blocks = block;
    arena->next = block->bytes;
    arena->room = size;
}

void *arena_alloc(Arena *arena, size_t size)
{
    size = (size + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
    if (size >= arena->room)
        add_block(arena, size);

    void *bytes = arena->next;
    arena->next += size;
    arena->room -= size;
    return bytes;
}

void *arena_zeroed(Arena *arena, size_t size)
{
    return memset(arena_alloc(arena, size), 0, size);
}

void *arena_copy(Arena *arena, const void *bytes, size_t size)
{
    void *copy = arena_alloc(arena, size);
    return size ? memcpy(copy, bytes, size) : copy;
}

char *arena_text(Arena *arena, const char *text, size_t length)
{
    char *copy = arena_alloc(arena, length + 1);

    if (length)
        memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

char *arena_format(Arena *arena, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    char *text = xvformat(format, args);
    va_end(args);
    arena_adopt(arena, text, free);
    return text;
}

void arena_adopt(Arena *arena, void *thing, void (*release)(void *))
{
    Cleanup cleanup = {arena->cleanups, thing, release};
    arena->cleanups = arena_copy(arena, &cleanup, sizeof cleanup);
}

void arena_reset(Arena *arena)
{
    Block *newest = arena->blocks;

    if (!newest)
        return;
    for (; arena->cleanups; arena->cleanups = arena->cleanups->older)
        arena->cleanups->release(arena->cleanups->thing);
    while (newest->older) {
        Block *spent = newest->older;
        newest->older = spent->older;
        free(spent);
    }
    arena->next = newest->bytes;
    arena->room = newest->size;
}

void arena_free(Arena *arena)
{
    arena_reset(arena);
    free(arena->blocks);
    *arena = (Arena){0};
}
