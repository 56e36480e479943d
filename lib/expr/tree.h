/* tree.h - a compiled expression, for the evaluator and for whoever must know what it reads. */
#ifndef EXPR_TREE_H
#define EXPR_TREE_H

#include "base/regex.h"
#include "expr/expr.h"

typedef enum Op {
    OP_CONSTANT, /* value */
    OP_SLOT,     /* index */
    OP_ARGUMENT, /* index, in the arrow function that is hops levels out */
    OP_OPEN,     /* name, a member of slot 0 */
    OP_LIST,
    OP_RECORD, /* key, value, key, value; a spread stands alone */
    OP_SPREAD,
    OP_TEMPLATE,
    OP_REGEX,
    OP_ARROW, /* index parameters, and one part, the body */

    /* Links of a chain. The first part is the object; optional marks "?." */
    OP_MEMBER, /* name */
    OP_INDEX,
    OP_METHOD, /* name, and the builtins that go by it; the other parts are arguments */
    OP_CALL,
    OP_BUILTIN, /* a function such as Math.max; every part is an argument */

    OP_NOT,
    OP_NEGATE,
    OP_PLUS,
    OP_COMPLEMENT,
    OP_TYPEOF,
    OP_CHOOSE, /* ?: */
    OP_AND,
    OP_OR,
    OP_COALESCE,

    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_REMAINDER,
    OP_POWER,
    OP_BIT_AND,
    OP_BIT_OR,
    OP_BIT_XOR,
    OP_SHIFT_LEFT,
    OP_SHIFT_RIGHT,
    OP_SHIFT_UNSIGNED,
    OP_LESS,
    OP_LESS_EQUAL,
    OP_GREATER,
    OP_GREATER_EQUAL,
    OP_EQUAL,
    OP_UNEQUAL,
    OP_SAME,
    OP_DIFFERENT,
    OP_IN,
} Op;

struct Expr {
    Op op;
    Where at;
    const struct Expr **items; /* its parts */
    size_t count;
    int height;

    Value value;
    const char *name;
    uint32_t index, hops;
    bool optional, global;
    const struct Builtin *builtin, *of_list, *of_string;
    Regex *regex;
};

/* Applies one of the operators from OP_ADD onward. */
Value operate(Eval *eval, Op op, Value a, Value b);

/* JavaScript's ToInt32. */
int32_t to_int32(double x);

#endif
