/* operate.c - JavaScript's binary operators. */
#include "expr/tree.h"

#include <math.h>

#include "base/text.h"

int32_t to_int32(double x)
{
    return isfinite(x) ? (int32_t)(uint32_t)(int64_t)fmod(x, 0x1p32) : 0;
}

static Value primitive(Eval *eval, Value value)
{
    return value.kind > VALUE_STRING ? value_to_string(eval, value) : value;
}

static Value join(Eval *eval, Value a, Value b)
{
    eval->scratch.length = 0;
    value_put_text(eval, &eval->scratch, a);
    value_put_text(eval, &eval->scratch, b);
    return value_copy_text(eval, eval->scratch.bytes, eval->scratch.length);
}

static bool loosely_equal(Eval *eval, Value a, Value b)
{
    if (value_is_nullish(a) || value_is_nullish(b))
        return value_is_nullish(a) && value_is_nullish(b);
    if (a.kind > VALUE_STRING && b.kind > VALUE_STRING)
        return value_strictly_equal(a, b);
    a = primitive(eval, a);
    b = primitive(eval, b);
    if (a.kind == b.kind)
        return value_strictly_equal(a, b);
    return value_to_number(eval, a) == value_to_number(eval, b);
}

static Value has_member(Eval *eval, Value key, Value object)
{
    const char *name = value_to_string(eval, key).text;

    if (object.kind <= VALUE_STRING)
        return eval_fail(eval, "\"in\" needs an object or a list on its right, and got %s",
                         value_is_nullish(object) ? "none" : value_typeof(object));
    for (size_t i = 0; object.kind == VALUE_RECORD && i < object.count; i++)
        if (text_is(object.members[i].key, name))
            return value_boolean(true);
    return value_boolean(value_get(eval, object, name).kind != VALUE_UNDEFINED);
}

static double bitwise(Op op, int32_t a, int32_t b)
{
    switch (op) {
    case OP_BIT_AND:
        return a & b;
    case OP_BIT_OR:
        return a | b;
    case OP_BIT_XOR:
        return a ^ b;
    case OP_SHIFT_LEFT:
        return (int32_t)((uint32_t)a << (b & 31));
    case OP_SHIFT_RIGHT:
        return a >> (b & 31);
    default:
        return (uint32_t)a >> (b & 31);
    }
}

static Value on_numbers(Op op, double a, double b)
{
    switch (op) {
    case OP_ADD:
        return value_number(a + b);
    case OP_SUBTRACT:
        return value_number(a - b);
    case OP_MULTIPLY:
        return value_number(a * b);
    case OP_DIVIDE:
        return value_number(a / b);
    case OP_REMAINDER:
        return value_number(fmod(a, b));
    case OP_POWER:
        return value_number(fabs(a) == 1 && !isfinite(b) ? NAN : pow(a, b));
    case OP_LESS:
        return value_boolean(a < b);
    case OP_LESS_EQUAL:
        return value_boolean(a <= b);
    case OP_GREATER:
        return value_boolean(a > b);
    case OP_GREATER_EQUAL:
        return value_boolean(a >= b);
    default:
        return value_number(bitwise(op, to_int32(a), to_int32(b)));
    }
}

Value operate(Eval *eval, Op op, Value a, Value b)
{
    eval_read(eval, a);
    if (op == OP_SAME || op == OP_DIFFERENT)
        return value_boolean(value_strictly_equal(a, b) == (op == OP_SAME));
    if (op == OP_EQUAL || op == OP_UNEQUAL)
        return value_boolean(loosely_equal(eval, a, b) == (op == OP_EQUAL));
    if (op == OP_IN)
        return has_member(eval, a, b);
    if (a.kind == VALUE_NUMBER && b.kind == VALUE_NUMBER)
        return on_numbers(op, a.number, b.number);

    a = primitive(eval, a);
    b = primitive(eval, b);
    if (op == OP_ADD && (a.kind == VALUE_STRING || b.kind == VALUE_STRING))
        return join(eval, a, b);
    if (op >= OP_LESS && a.kind == VALUE_STRING && b.kind == VALUE_STRING)
        return on_numbers(op, strcmp(a.text, b.text), 0);
    return on_numbers(op, value_to_number(eval, a), value_to_number(eval, b));
}
