/* arena.h - many small allocations that are released together. An arena is empty when zeroed. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include <stddef.h>

typedef struct Arena {
    struct ArenaBlock *blocks;
    struct ArenaCleanup *cleanups;
    char *next;
    size_t room;
} Arena;

/* Uninitialised memory, aligned for pointers and doubles. */
void *arena_alloc(Arena *arena, size_t size);
void *arena_zeroed(Arena *arena, size_t size);
void *arena_copy(Arena *arena, const void *bytes, size_t size);
/* A copy with a NUL after it. */
char *arena_text(Arena *arena, const char *text, size_t length);
char *arena_format(Arena *arena, const char *format, ...) __attribute__((format(printf, 2, 3)));

#define ARENA_NEW(arena, Type) ((Type *)arena_zeroed(arena, sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_zeroed(arena, (count) * sizeof(Type)))

/* Has release(thing) called when the arena is reset or freed. */
void arena_adopt(Arena *arena, void *thing, void (*release)(void *));

/* Forgets every allocation, but keeps some memory for reuse. */
void arena_reset(Arena *arena);
void arena_free(Arena *arena);

#endif
