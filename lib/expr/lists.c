/* lists.c - the methods of lists. Each is given its list unpacked, and none changes it. */
#include "expr/builtin.h"

#include <math.h>

#include "base/memory.h"

static Value slice(const Call *call)
{
    size_t count = call->self.count;
    size_t start = call_position(call, 0, count, 0, true);
    size_t end = call_position(call, 1, count, count, true);

    return end > start ? value_list(call->self.items + start, end - start) : value_list(NULL, 0);
}

enum { FIRST_INDEX, LAST_INDEX, INCLUDES };

static bool is_nan(Value value)
{
    return value.kind == VALUE_NUMBER && isnan(value.number);
}

/* How many items lastIndexOf looks at. */
static size_t reach_of(const Call *call)
{
    double count = call->self.count;
    double last = call->count > 1 ? trunc(value_to_number(call->eval, call->args[1])) : count;

    return (size_t)fmin(fmax((isnan(last) ? 0 : last < 0 ? last + count : last) + 1, 0), count);
}

static Value search(const Call *call)
{
    Value list = call->self, wanted = call_arg(call, 0);
    int variant = call->builtin->variant;
    size_t start = variant == LAST_INDEX ? 0 : call_position(call, 1, list.count, 0, true);
    size_t end = variant == LAST_INDEX ? reach_of(call) : list.count;
    double found = -1;

    for (size_t i = start;
         i < end && (found < 0 || variant == LAST_INDEX) && eval_spend(call->eval, 1); i++) {
        eval_read(call->eval, wanted);
        if (value_strictly_equal(list.items[i], wanted) ||
            (variant == INCLUDES && is_nan(wanted) && is_nan(list.items[i])))
            found = (double)i;
    }
    return variant == INCLUDES ? value_boolean(found >= 0) : value_number(found);
}

static Value join(const Call *call)
{
    Value separator = call_arg(call, 0);
    Buffer text = {0};

    separator = separator.kind ? value_to_string(call->eval, separator) : value_string(",");
    value_put_joined(call->eval, &text, call->self, separator.text);
    return value_take_text(call->eval, &text);
}

/* One list of the parts, with those that are lists opened out. */
static Value splice_all(Eval *eval, const Value *parts, size_t count)
{
    VEC(Value) all = {0};

    for (size_t i = 0; i < count; i++) {
        Value part =
            value_is_list(parts[i]) ? value_unpack(eval, parts[i]) : value_list(parts + i, 1);
        if (!eval_spend(eval, 2 * (size_t)part.count))
            break;
        EACH (item, part)
            PUSH(all, *item);
    }
    arena_adopt(&eval->arena, all.items, free);
    return value_list(all.items, all.count);
}

static Value concat(const Call *call)
{
    Value both[] = {call->self, splice_all(call->eval, call->args, call->count)};
    return splice_all(call->eval, both, 2);
}

static bool holds_list(Value list)
{
    EACH (item, list)
        if (value_is_list(*item))
            return true;
    return false;
}

static Value flat(const Call *call)
{
    Value list = call->self;

    for (size_t levels = call_position(call, 0, INT32_MAX, 1, false);
         levels > 0 && holds_list(list) && !call->eval->err->failed; levels--)
        list = splice_all(call->eval, list.items, list.count);
    return list;
}

static Value reverse(const Call *call)
{
    Value *items = value_new_items(call->eval, call->self.count);

    for (size_t i = 0; i < call->self.count; i++)
        items[i] = call->self.items[call->self.count - 1 - i];
    return value_list(items, call->self.count);
}

static Value visit(const Call *call, size_t i)
{
    Value args[] = {call->self.items[i], value_number((double)i), call->self};
    return expr_call(call->eval, call_arg(call, 0), args, COUNT(args));
}

enum { MAP, FILTER };

static Value gather(const Call *call)
{
    Value *items = value_new_items(call->eval, call->self.count);
    size_t count = 0;

    for (size_t i = 0; i < call->self.count && !call->eval->err->failed; i++) {
        Value result = visit(call, i);
        if (call->builtin->variant == MAP)
            items[count++] = result;
        else if (value_truthy(result))
            items[count++] = call->self.items[i];
    }
    return value_list(items, count);
}

static Value flat_map(const Call *call)
{
    Value mapped = gather(call);
    return splice_all(call->eval, mapped.items, mapped.count);
}

enum { SOME, EVERY, FIND, FIND_INDEX };

static Value scan(const Call *call)
{
    int variant = call->builtin->variant;
    size_t i = 0;

    while (i < call->self.count && !call->eval->err->failed &&
           value_truthy(visit(call, i)) == (variant == EVERY))
        i++;

    bool stopped = i < call->self.count;
    if (variant == FIND)
        return stopped ? call->self.items[i] : UNDEFINED;
    if (variant == FIND_INDEX)
        return value_number(stopped ? (double)i : -1);
    return value_boolean(stopped == (variant == SOME));
}

static Value reduce(const Call *call)
{
    Value list = call->self;
    bool seeded = call->count > 1;

    if (!seeded && list.count == 0)
        return eval_fail(call->eval, "reduce of an empty list needs a starting value");

    Value total = seeded ? call->args[1] : list.items[0];
    for (size_t i = !seeded; i < list.count && !call->eval->err->failed; i++) {
        Value args[] = {total, list.items[i], value_number((double)i), list};
        total = expr_call(call->eval, call_arg(call, 0), args, COUNT(args));
    }
    return total;
}

static bool out_of_order(const Call *call, Value a, Value b)
{
    Eval *eval = call->eval;

    if (!eval_spend(eval, 1))
        return false;
    if (a.kind == VALUE_UNDEFINED || b.kind == VALUE_UNDEFINED)
        return b.kind != VALUE_UNDEFINED;
    if (call_arg(call, 0).kind != VALUE_UNDEFINED)
        return value_to_number(eval, expr_call(eval, call->args[0], (Value[]){a, b}, 2)) > 0;
    return strcmp(value_to_string(eval, a).text, value_to_string(eval, b).text) > 0;
}

/* A merge sort of our own: qsort may order equal items differently from one libc to the next. */
static Value sort(const Call *call)
{
    size_t count = call->self.count;
    Value *from = arena_copy(&call->eval->arena, call->self.items, count * sizeof *from);
    Value *to = value_new_items(call->eval, count);

    for (size_t run = 1; run < count; run *= 2) {
        for (size_t start = 0; start < count; start += 2 * run) {
            size_t middle = MIN(start + run, count), end = MIN(middle + run, count);
            for (size_t i = start, a = start, b = middle; i < end; i++) {
                bool second = a == middle || (b < end && out_of_order(call, from[a], from[b]));
                to[i] = from[second ? b++ : a++];
            }
        }
        Value *merged = to;
        to = from;
        from = merged;
    }
    return value_list(from, count);
}

const Builtin list_methods[] = {
    {"at", .run = builtin_at},
    {"slice", .run = slice},
    {"indexOf", search, .variant = FIRST_INDEX},
    {"lastIndexOf", search, .variant = LAST_INDEX},
    {"includes", search, .variant = INCLUDES},
    {"join", .run = join},
    {"concat", .run = concat},
    {"flat", .run = flat},
    {"reverse", .run = reverse},
    {"sort", .run = sort},
    {"map", gather, .variant = MAP},
    {"filter", gather, .variant = FILTER},
    {"flatMap", flat_map, .variant = MAP},
    {"some", scan, .variant = SOME},
    {"every", scan, .variant = EVERY},
    {"find", scan, .variant = FIND},
    {"findIndex", scan, .variant = FIND_INDEX},
    {"reduce", .run = reduce},
    {0},
};
