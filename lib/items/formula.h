/* formula.h - an expression of an item grammar, which knows what it reads and remembers its value.
 *
 * A node that is being grown has a frame: an array of data that begins with its context, and goes
 * on with its integers and what its children give. Expressions are pure, so one that has seen the
 * same data in the slots it reads need not run again. */
#ifndef ITEMS_FORMULA_H
#define ITEMS_FORMULA_H

#include "expr/expr.h"
#include "expr/literal.h"
#include "items/pool.h"

enum { MOST_READS = 64 };

typedef struct Formula {
    const Datum *constant; /* its value, if it reads nothing */
    uint32_t copy_of;      /* the slot that it merely repeats, or NONE */
    Memo memo;             /* its slots are what the formula reads */
    const char **names;    /* of those slots */
    const Expr *expr;
    const char *source;
    Where at;
} Formula;

/* What a name stands for in a formula. */
typedef struct Meaning {
    const char *name;
    enum { MEANS_VALUE, MEANS_SLOT, MEANS_CHILD, MEANS_LET } kind;
    Value value;
    uint32_t slot;            /* a child's gifts begin at this one */
    const char *const *gifts; /* the names of those, ending with NULL */
    const Literal *let;       /* is put in wherever the name is used */
    bool busy;                /* being put in; till then the name has its earlier meaning */
} Meaning;

/* Compiles formulas. A later meaning hides an earlier one of its name. */
typedef struct Compiler {
    Arena *arena;
    Pool *pool;
    Eval *eval; /* holds the constants, so it is never reset; its err takes every failure */
    const json_t *params;
    VEC(Meaning) meanings;
    size_t size; /* of all that has been compiled */
} Compiler;

/* A string is an expression, and anything else stands for itself. Only the slots below `ready`
 * may be read. NULL on failure. */
Formula *formula_compile(Compiler *compiler, const Literal *source, uint32_t ready);

/* The value of an expression that reads no slot. It may be a function. */
Value formula_constant(Compiler *compiler, const Literal *source);

/* The expression that makes the text of a template such as "Deal ${val} damage". */
const Literal *formula_of_template(Arena *arena, const Literal *template, Error *err);

/* Runs it, without the memo. */
Value formula_run(const Formula *formula, Eval *eval, const Datum *const *frame);

/* Runs it, and remembers the result. */
const Datum *formula_learn(Formula *formula, Pool *pool, Eval *eval, const Datum *const *frame);

static inline const Datum *formula_value(Formula *formula, Pool *pool, Eval *eval,
                                         const Datum *const *frame)
{
    if (formula->constant)
        return formula->constant;
    if (formula->copy_of != NONE)
        return frame[formula->copy_of];

    const Datum *known = memo_get(&formula->memo, frame);
    return known ? known : formula_learn(formula, pool, eval, frame);
}

/* Appends the formula and what it read, for a message: `kind == "minion" (kind is "spell")`. */
void formula_explain(Buffer *out, const Formula *formula, Eval *eval, const Datum *const *frame);

#endif
