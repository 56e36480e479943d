/* builtin.h - the part of JavaScript's standard library that expressions have. */
#ifndef EXPR_BUILTIN_H
#define EXPR_BUILTIN_H

#include "expr/tree.h"

typedef struct Call {
    Eval *eval;
    const struct Builtin *builtin;
    Value self;
    const Value *args;
    size_t count;
} Call;

typedef struct Builtin {
    const char *name;
    Value (*run)(const Call *call);
    int variant; /* tells apart the builtins that share a function */
    double (*math)(double);
} Builtin;

/* Each table ends with a zeroed entry. Globals go by their whole name, such as "Math.max". */
extern const Builtin global_functions[], list_methods[], string_methods[], other_methods[];

const Builtin *builtin_find(const Builtin *table, const char *name);

/* Sets the value of a name such as "Math.PI" or "undefined", if it is one. */
bool builtin_constant(const char *name, Value *value);

static inline Value call_arg(const Call *call, size_t i)
{
    return i < call->count ? call->args[i] : UNDEFINED;
}

/* An argument as a position from 0 to length. If wraps, a negative one counts from the end. */
size_t call_position(const Call *call, size_t i, size_t length, size_t fallback, bool wraps);

/* Methods that lists and strings have alike. */
Value builtin_at(const Call *call);

/* The global functions that take objects apart or put them together. */
enum { OBJECT_KEYS, OBJECT_VALUES, OBJECT_ENTRIES };
Value object_parts(const Call *call);
Value object_assign(const Call *call);
Value object_from_entries(const Call *call);
Value object_stringify(const Call *call);

#endif
