/* objects.c - Object.keys and its kin, and JSON.stringify. */
#include "expr/builtin.h"

#include "base/memory.h"

typedef struct Ranked {
    int64_t rank;
    Member member;
} Ranked;

static int by_rank(const void *first, const void *second)
{
    const Ranked *a = first, *b = second;
    return (a->rank > b->rank) - (a->rank < b->rank);
}

/* JavaScript lists the keys that are indexes first, from the lowest, and then the rest as given. */
static Member *in_key_order(Eval *eval, Value record)
{
    Member *members = ARENA_ARRAY(&eval->arena, Member, record.count);
    Ranked *ranked = xcalloc(record.count, sizeof *ranked);

    eval_spend(eval, 3 * (size_t)record.count);
    for (size_t i = 0; i < record.count; i++) {
        ranked[i].member = record.members[i];
        if (!key_is_index(record.members[i].key, &ranked[i].rank))
            ranked[i].rank = UINT32_MAX + (int64_t)i;
    }
    qsort(ranked, record.count, sizeof *ranked, by_rank);
    for (size_t i = 0; i < record.count; i++)
        members[i] = ranked[i].member;
    free(ranked);
    return members;
}

Value object_parts(const Call *call)
{
    Eval *eval = call->eval;
    Value object = value_unpack(eval, call_arg(call, 0));

    if (value_is_nullish(object))
        return eval_fail(eval, "%s needs an object, and got none", call->builtin->name);

    const Member *members = object.kind == VALUE_RECORD ? in_key_order(eval, object) : NULL;
    Value length = members ? value_number(object.count) : value_get(eval, object, "length");
    size_t count = length.kind == VALUE_NUMBER ? (size_t)length.number : 0;
    if (!eval_spend(eval, count))
        return UNDEFINED;

    Value *parts = value_new_items(eval, count);
    for (size_t i = 0; i < count && !eval->err->failed; i++) {
        Value *entry = value_new_items(eval, 2), index = value_number((double)i);

        entry[OBJECT_KEYS] = members ? value_string(members[i].key) : value_to_string(eval, index);
        entry[OBJECT_VALUES] = members ? members[i].value : value_index(eval, object, index);
        parts[i] = call->builtin->variant == OBJECT_ENTRIES ? value_list(entry, 2)
                                                            : entry[call->builtin->variant];
    }
    return value_list(parts, count);
}

Value object_assign(const Call *call)
{
    Record record = {0};

    for (size_t i = 0; i < call->count; i++) {
        Value source = value_unpack(call->eval, call->args[i]);
        for (size_t m = 0; source.kind == VALUE_RECORD && m < source.count; m++)
            *record_slot(call->eval, &record, source.members[m].key) = source.members[m].value;
    }
    return record_value(&record);
}

Value object_from_entries(const Call *call)
{
    Eval *eval = call->eval;
    Value entries = value_unpack(eval, call_arg(call, 0));
    Record record = {0};

    if (entries.kind != VALUE_LIST)
        return eval_fail(eval, "Object.fromEntries needs a list of [key, value]");
    EACH (entry, entries) {
        Value key = value_to_string(eval, value_get(eval, *entry, "0"));
        *record_slot(eval, &record, key.text) = value_get(eval, *entry, "1");
    }
    return record_value(&record);
}

/* What is too deep is left for value_put_json to refuse. */
static Value all_in_key_order(Eval *eval, Value value, int depth)
{
    value = value_unpack(eval, value);
    if (depth >= DEEPEST_NESTING || !eval_spend(eval, 1))
        return value;
    if (value.kind == VALUE_RECORD) {
        Member *members = in_key_order(eval, value);
        for (size_t i = 0; i < value.count && !eval->err->failed; i++)
            members[i].value = all_in_key_order(eval, members[i].value, depth + 1);
        value.members = members;
    } else if (value.kind == VALUE_LIST) {
        Value *items = value_new_items(eval, value.count);
        for (size_t i = 0; i < value.count && !eval->err->failed; i++)
            items[i] = all_in_key_order(eval, value.items[i], depth + 1);
        value.items = items;
    }
    return value;
}

Value object_stringify(const Call *call)
{
    Buffer text = {0};

    if (call_arg(call, 0).kind == VALUE_UNDEFINED)
        return UNDEFINED;
    if (value_truthy(call_arg(call, 1)) || value_truthy(call_arg(call, 2)))
        return eval_fail(call->eval, "JSON.stringify takes no replacer and no indent here");
    value_put_json(call->eval, &text, all_in_key_order(call->eval, call->args[0], 0));
    return value_take_text(call->eval, &text);
}
