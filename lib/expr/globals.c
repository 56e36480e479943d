/* globals.c - Math, Number and the like, and the methods of numbers and regexes. */
#include "expr/builtin.h"

#include <ctype.h>
#include <math.h>

#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"

const Builtin *builtin_find(const Builtin *table, const char *name)
{
    for (; table->name; table++)
        if (text_is(table->name, name))
            return table;
    return NULL;
}

static double number_arg(const Call *call, size_t i)
{
    return value_to_number(call->eval, call_arg(call, i));
}

size_t call_position(const Call *call, size_t i, size_t length, size_t fallback, bool wraps)
{
    double position = trunc(number_arg(call, i));

    if (call_arg(call, i).kind == VALUE_UNDEFINED)
        return fallback;
    if (position < 0 && wraps)
        position += (double)length;
    return position > (double)length ? length : position > 0 ? (size_t)position : 0;
}

Value builtin_at(const Call *call)
{
    double index = trunc(number_arg(call, 0));

    if (index < 0)
        index += value_get(call->eval, call->self, "length").number;
    return value_index(call->eval, call->self, value_number(isnan(index) ? 0 : index));
}

static double round_half_up(double x)
{
    return x - floor(x) >= 0.5 ? ceil(x) : floor(x);
}

static double sign(double x)
{
    return x > 0 ? 1 : x < 0 ? -1 : x;
}

static Value math(const Call *call)
{
    return value_number(call->builtin->math(number_arg(call, 0)));
}

static Value math_pow(const Call *call)
{
    return operate(call->eval, OP_POWER, call_arg(call, 0), call_arg(call, 1));
}

static Value math_atan2(const Call *call)
{
    return value_number(atan2(number_arg(call, 0), number_arg(call, 1)));
}

static Value math_imul(const Call *call)
{
    uint32_t a = (uint32_t)to_int32(number_arg(call, 0));
    return value_number((int32_t)(a * (uint32_t)to_int32(number_arg(call, 1))));
}

static Value math_hypot(const Call *call)
{
    double length = 0;

    for (size_t i = 0; i < call->count; i++)
        length = hypot(length, number_arg(call, i));
    return value_number(length);
}

/* The variant is 1 for the greatest, -1 for the least. */
static Value math_extreme(const Call *call)
{
    double direction = call->builtin->variant, best = -direction * INFINITY;

    for (size_t i = 0; i < call->count; i++) {
        double x = number_arg(call, i);
        if (isnan(x) || x * direction > best * direction)
            best = x;
    }
    return value_number(best);
}

static Value is_array(const Call *call)
{
    return value_boolean(value_is_list(call_arg(call, 0)));
}

static int digit_value(char c)
{
    return isdigit((unsigned char)c)   ? c - '0'
           : isalpha((unsigned char)c) ? tolower(c) - 'a' + 10
                                       : 36;
}

static Value parse_int(const Call *call)
{
    const char *text = value_to_string(call->eval, call_arg(call, 0)).text;
    int radix = to_int32(number_arg(call, 1));
    double number = 0;

    text = string_skip_blanks(text);
    bool negative = *text == '-';
    text += *text == '-' || *text == '+';
    if ((radix == 0 || radix == 16) && text[0] == '0' && tolower(text[1]) == 'x') {
        text += 2;
        radix = 16;
    }
    radix = radix ? radix : 10;
    if (radix < 2 || radix > 36 || digit_value(*text) >= radix)
        return value_number(NAN);
    for (; digit_value(*text) < radix; text++)
        number = number * radix + digit_value(*text);
    return value_number(negative ? -number : number);
}

static Value parse_float(const Call *call)
{
    const char *text = string_skip_blanks(value_to_string(call->eval, call_arg(call, 0)).text);

    return value_number(string_take_decimal(&text));
}

static Value as_number(const Call *call)
{
    return value_number(call->count ? number_arg(call, 0) : 0);
}

static Value as_string(const Call *call)
{
    return call->count ? value_to_string(call->eval, call->args[0]) : value_string("");
}

static Value as_boolean(const Call *call)
{
    return value_boolean(value_truthy(call_arg(call, 0)));
}

static Value from_char_code(const Call *call)
{
    Buffer text = {0};

    for (size_t i = 0; i < call->count; i++) {
        uint32_t code = (uint32_t)to_int32(number_arg(call, i)) & 0xffff;
        utf8_put(&text, code ? code : 0xfffd);
    }
    return value_take_text(call->eval, &text);
}

enum { IS_NAN, IS_FINITE, IS_INTEGER };

static Value classify(const Call *call)
{
    double x = number_arg(call, 0);

    if (text_starts(call->builtin->name, "Number.") && call_arg(call, 0).kind != VALUE_NUMBER)
        return value_boolean(false);
    if (call->builtin->variant == IS_NAN)
        return value_boolean(isnan(x));
    return value_boolean(isfinite(x) && (call->builtin->variant == IS_FINITE || x == floor(x)));
}

#define MATH(function)                              \
    {                                               \
        "Math." #function, math, .math = (function) \
    }

const Builtin global_functions[] = {
    MATH(floor),
    MATH(ceil),
    MATH(trunc),
    MATH(sign),
    MATH(sqrt),
    MATH(cbrt),
    MATH(exp),
    MATH(expm1),
    MATH(log),
    MATH(log1p),
    MATH(log2),
    MATH(log10),
    MATH(sin),
    MATH(cos),
    MATH(tan),
    MATH(asin),
    MATH(acos),
    MATH(atan),
    MATH(sinh),
    MATH(cosh),
    MATH(tanh),
    MATH(asinh),
    MATH(acosh),
    MATH(atanh),
    {"Math.abs", math, .math = fabs},
    {"Math.round", math, .math = round_half_up},
    {"Math.pow", .run = math_pow},
    {"Math.atan2", .run = math_atan2},
    {"Math.imul", .run = math_imul},
    {"Math.hypot", .run = math_hypot},
    {"Math.max", math_extreme, .variant = 1},
    {"Math.min", math_extreme, .variant = -1},
    {"Object.keys", object_parts, .variant = OBJECT_KEYS},
    {"Object.values", object_parts, .variant = OBJECT_VALUES},
    {"Object.entries", object_parts, .variant = OBJECT_ENTRIES},
    {"Object.assign", .run = object_assign},
    {"Object.fromEntries", .run = object_from_entries},
    {"Array.isArray", .run = is_array},
    {"JSON.stringify", .run = object_stringify},
    {"parseInt", .run = parse_int},
    {"parseFloat", .run = parse_float},
    {"Number.parseInt", .run = parse_int},
    {"Number.parseFloat", .run = parse_float},
    {"Number", .run = as_number},
    {"String", .run = as_string},
    {"Boolean", .run = as_boolean},
    {"String.fromCharCode", .run = from_char_code},
    {"isNaN", classify, .variant = IS_NAN},
    {"isFinite", classify, .variant = IS_FINITE},
    {"Number.isNaN", classify, .variant = IS_NAN},
    {"Number.isFinite", classify, .variant = IS_FINITE},
    {"Number.isInteger", classify, .variant = IS_INTEGER},
    {0},
};

bool builtin_constant(const char *name, Value *value)
{
    static const Member constants[] = {
        {"undefined", {.kind = VALUE_UNDEFINED}},
        {"null", {.kind = VALUE_NULL}},
        {"true", {VALUE_BOOLEAN, .number = 1}},
        {"false", {VALUE_BOOLEAN, .number = 0}},
        {"NaN", {VALUE_NUMBER, .number = NAN}},
        {"Infinity", {VALUE_NUMBER, .number = INFINITY}},
        {"Math.PI", {VALUE_NUMBER, .number = M_PI}},
        {"Math.E", {VALUE_NUMBER, .number = M_E}},
        {"Math.LN2", {VALUE_NUMBER, .number = M_LN2}},
        {"Math.LN10", {VALUE_NUMBER, .number = M_LN10}},
        {"Math.LOG2E", {VALUE_NUMBER, .number = M_LOG2E}},
        {"Math.LOG10E", {VALUE_NUMBER, .number = M_LOG10E}},
        {"Math.SQRT2", {VALUE_NUMBER, .number = M_SQRT2}},
        {"Math.SQRT1_2", {VALUE_NUMBER, .number = M_SQRT1_2}},
        {"Number.EPSILON", {VALUE_NUMBER, .number = 0x1p-52}},
        {"Number.MAX_SAFE_INTEGER", {VALUE_NUMBER, .number = (double)(EXACT_LIMIT - 1)}},
    };

    for (size_t i = 0; i < COUNT(constants); i++) {
        if (text_is(constants[i].key, name)) {
            *value = constants[i].value;
            return true;
        }
    }
    return false;
}

static Value to_string(const Call *call)
{
    double x = call->self.number, radix = number_arg(call, 0);
    char digits[64], *text = digits + sizeof digits;

    if (call->self.kind != VALUE_NUMBER || call->count == 0 || radix == 10)
        return value_to_string(call->eval, call->self);
    if (!number_is_whole(x) || !(radix >= 2 && radix <= 36))
        return eval_fail(call->eval, "toString takes a radix from 2 to 36, for a whole number");
    for (uint64_t rest = (uint64_t)fabs(x); rest || text == digits + sizeof digits;
         rest /= (uint64_t)radix)
        *--text = "0123456789abcdefghijklmnopqrstuvwxyz"[rest % (uint64_t)radix];
    if (x < 0)
        *--text = '-';
    return value_copy_text(call->eval, text, (size_t)(digits + sizeof digits - text));
}

static Value to_fixed(const Call *call)
{
    double x = value_to_number(call->eval, call->self);
    int places = (int)call_position(call, 0, 100, 0, false);
    Buffer text = {0};

    if (!(fabs(x) < 1e21))
        return value_to_string(call->eval, value_number(x));
    /* An exact half goes away from zero, where printf would round it to even. */
    if (fmod(ldexp(fabs(x), places + 1), 2) == 1)
        x = nextafter(x, x * INFINITY);
    buffer_printf(&text, "%.*f", places, x == 0 ? 0 : x);
    return value_take_text(call->eval, &text);
}

static Value has_own_property(const Call *call)
{
    return operate(call->eval, OP_IN, call_arg(call, 0),
                   call->self.kind > VALUE_STRING ? call->self : value_list(NULL, 0));
}

static Value regex_test(const Call *call)
{
    Value subject = value_to_string(call->eval, call_arg(call, 0));

    if (call->self.kind != VALUE_REGEX)
        return eval_fail(call->eval, "only a regular expression has the method \"test\"");
    return value_boolean(eval_search(call->eval, call->self.regex->regex, subject, 0));
}

const Builtin other_methods[] = {
    {"toString", .run = to_string},
    {"toFixed", .run = to_fixed},
    {"hasOwnProperty", .run = has_own_property},
    {"test", .run = regex_test},
    {0},
};
