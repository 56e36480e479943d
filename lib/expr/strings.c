/* strings.c - the methods of strings. */
#include "expr/builtin.h"

#include <ctype.h>
#include <math.h>

#include "base/memory.h"
#include "base/text.h"

enum { LONGEST_STRING = 1 << 27 };

static Value text_arg(const Call *call, size_t i)
{
    return value_to_string(call->eval, call_arg(call, i));
}

static size_t self_length(const Call *call)
{
    return string_length(call->self.text, call->self.count);
}

/* An argument that is a position, as a byte offset. */
static size_t offset_arg(const Call *call, size_t i, bool default_end, bool wraps)
{
    size_t length = self_length(call);
    return string_offset(call->self.text,
                         call_position(call, i, length, default_end ? length : 0, wraps));
}

static Value part(const Call *call, size_t start, size_t end)
{
    return value_copy_text(call->eval, call->self.text + start, end > start ? end - start : 0);
}

static Value slice(const Call *call)
{
    return part(call, offset_arg(call, 0, false, true), offset_arg(call, 1, true, true));
}

static Value substring(const Call *call)
{
    size_t a = offset_arg(call, 0, false, false), b = offset_arg(call, 1, true, false);
    return part(call, MIN(a, b), MAX(a, b));
}

static Value substr(const Call *call)
{
    size_t start = offset_arg(call, 0, false, true), length = self_length(call);
    size_t count = call_position(call, 1, length, length, false);

    return part(call, start, start + string_offset(call->self.text + start, count));
}

enum { CHARACTER, CODE };

static Value char_at(const Call *call)
{
    Value index = call->count ? call->args[0] : value_number(0);
    Value found = value_index(call->eval, call->self, index);

    if (call->builtin->variant == CHARACTER)
        return found.kind == VALUE_STRING ? found : value_string("");
    return value_number(found.kind == VALUE_STRING ? (double)utf8_next(&found.text) : NAN);
}

enum { FIRST_INDEX, LAST_INDEX, INCLUDES };

static Value search(const Call *call)
{
    const char *text = call->self.text, *wanted = text_arg(call, 0).text, *later;
    int variant = call->builtin->variant;
    size_t start = variant == LAST_INDEX ? 0 : offset_arg(call, 1, false, false);
    const char *found = strstr(text + start, wanted);

    while (variant == LAST_INDEX && found && *found && (later = strstr(found + 1, wanted)) &&
           eval_spend(call->eval, strlen(wanted) / 8))
        found = later;
    if (variant == INCLUDES)
        return value_boolean(found != NULL);
    return value_number(found ? (double)string_length(text, (size_t)(found - text)) : -1);
}

static Value starts_with(const Call *call)
{
    const char *text = call->self.text + offset_arg(call, 1, false, false);
    return value_boolean(text_starts(text, text_arg(call, 0).text));
}

static Value ends_with(const Call *call)
{
    Value text = part(call, 0, offset_arg(call, 1, true, false));
    return value_boolean(text_ends(text.text, text_arg(call, 0).text));
}

static Value change_case(const Call *call)
{
    Buffer text = {0};

    text_change_case(&text, call->self.text, call->builtin->variant);
    return value_take_text(call->eval, &text);
}

enum { START = 1, END = 2 };

static Value trim(const Call *call)
{
    const unsigned char *text = (const unsigned char *)call->self.text;
    size_t start = 0, end = call->self.count;

    while (call->builtin->variant & START && start < end && isspace(text[start]))
        start++;
    while (call->builtin->variant & END && start < end && isspace(text[end - 1]))
        end--;
    return part(call, start, end);
}

static Value concat(const Call *call)
{
    Value text = call->self;

    for (size_t i = 0; i < call->count; i++)
        text = operate(call->eval, OP_ADD, text, text_arg(call, i));
    return text;
}

static Value repeated(Eval *eval, Value text, size_t times)
{
    Buffer result = {0};

    for (size_t i = 0; i < times && text.count > 0 && eval_spend(eval, 1); i++)
        value_put_text(eval, &result, text);
    return value_take_text(eval, &result);
}

static Value repeat(const Call *call)
{
    return repeated(call->eval, call->self, call_position(call, 0, LONGEST_STRING, 0, false));
}

static Value pad(const Call *call)
{
    size_t length = self_length(call), wanted = call_position(call, 0, LONGEST_STRING, 0, false);
    size_t missing = wanted > length ? wanted - length : 0;
    Value filler = call->count > 1 ? text_arg(call, 1) : value_string(" ");

    filler = repeated(call->eval, filler, missing);
    filler = value_copy_text(call->eval, filler.text, string_offset(filler.text, missing));
    return call->builtin->variant == START ? operate(call->eval, OP_ADD, filler, call->self)
                                           : operate(call->eval, OP_ADD, call->self, filler);
}

/* Successive occurrences of the first argument, a string or a regular expression. */
typedef struct Finder {
    const Call *call;
    size_t start, end, next;
} Finder;

static bool find_next(Finder *finder)
{
    const Call *call = finder->call;
    Value wanted = call_arg(call, 0);
    const char *text = call->self.text;

    if (finder->next > call->self.count || !eval_spend(call->eval, 4))
        return false;
    if (wanted.kind == VALUE_REGEX) {
        if (!regex_find(wanted.regex->regex, text, finder->next, call->eval->err) ||
            !regex_group(wanted.regex->regex, 0, &finder->start, &finder->end))
            return false;
    } else {
        wanted = text_arg(call, 0);
        const char *found = strstr(text + finder->next, wanted.text);
        if (!found)
            return false;
        finder->start = (size_t)(found - text);
        finder->end = finder->start + wanted.count;
    }
    finder->next = finder->end;
    if (finder->start == finder->end)
        finder->next += MAX(string_offset(text + finder->end, 1), 1);
    return true;
}

static Value groups_found(const Finder *finder)
{
    Value wanted = call_arg(finder->call, 0);
    size_t count = wanted.kind == VALUE_REGEX ? regex_group_count(wanted.regex->regex) : 1;
    Value *groups = value_new_items(finder->call->eval, count);

    groups[0] = part(finder->call, finder->start, finder->end);
    for (size_t i = 1, start, end; i < count; i++)
        if (regex_group(wanted.regex->regex, i, &start, &end))
            groups[i] = part(finder->call, start, end);
    return value_list(groups, count);
}

static bool is_global(Value wanted)
{
    return wanted.kind == VALUE_REGEX && wanted.regex->global;
}

static Value split(const Call *call)
{
    VEC(Value) parts = {0};
    Finder finder = {.call = call};
    size_t start = 0;
    bool empty_match = false;

    while (call_arg(call, 0).kind != VALUE_UNDEFINED && find_next(&finder)) {
        empty_match = finder.start == finder.end;
        if (finder.end > start && finder.start < call->self.count) {
            PUSH(parts, part(call, start, finder.start));
            start = finder.end;
        }
    }
    if (call->self.count > 0 || !empty_match)
        PUSH(parts, part(call, start, call->self.count));
    arena_adopt(&call->eval->arena, parts.items, free);
    return value_list(parts.items, call_position(call, 1, parts.count, parts.count, false));
}

static Value match(const Call *call)
{
    VEC(Value) all = {0};
    Finder finder = {.call = call};

    while (find_next(&finder)) {
        if (!is_global(call_arg(call, 0)))
            return groups_found(&finder);
        PUSH(all, part(call, finder.start, finder.end));
    }
    arena_adopt(&call->eval->arena, all.items, free);
    return all.count ? value_list(all.items, all.count) : (Value){.kind = VALUE_NULL};
}

static void put_replacement(const Call *call, Buffer *out, Value groups)
{
    if (call_arg(call, 1).kind == VALUE_FUNCTION) {
        Value result = expr_call(call->eval, call->args[1], groups.items, groups.count);
        value_put_text(call->eval, out, result);
        return;
    }
    for (const char *p = text_arg(call, 1).text; *p && eval_spend(call->eval, 1); p++) {
        bool numbered = p[0] == '$' && p[1] > '0' && p[1] <= '9';
        size_t group = numbered ? (size_t)(p[1] - '0') : text_starts(p, "$&") ? 0 : SIZE_MAX;

        if (group >= groups.count)
            buffer_putc(out, *p);
        else if (groups.items[group].kind == VALUE_STRING)
            value_put_text(call->eval, out, groups.items[group]);
        p += group < groups.count || text_starts(p, "$$");
    }
}

static Value replace(const Call *call)
{
    bool every = call->builtin->variant || is_global(call_arg(call, 0));
    Finder finder = {.call = call};
    Buffer text = {0};
    size_t copied = 0;

    for (bool first = true; (first || every) && find_next(&finder); first = false) {
        buffer_append(&text, call->self.text + copied, finder.start - copied);
        put_replacement(call, &text, groups_found(&finder));
        copied = finder.end;
    }
    buffer_puts(&text, call->self.text + copied);
    return value_take_text(call->eval, &text);
}

const Builtin string_methods[] = {
    {"at", .run = builtin_at},
    {"slice", .run = slice},
    {"substring", .run = substring},
    {"substr", .run = substr},
    {"charAt", char_at, .variant = CHARACTER},
    {"charCodeAt", char_at, .variant = CODE},
    {"indexOf", search, .variant = FIRST_INDEX},
    {"lastIndexOf", search, .variant = LAST_INDEX},
    {"includes", search, .variant = INCLUDES},
    {"startsWith", .run = starts_with},
    {"endsWith", .run = ends_with},
    {"toUpperCase", change_case, .variant = true},
    {"toLowerCase", change_case, .variant = false},
    {"trim", trim, .variant = START | END},
    {"trimStart", trim, .variant = START},
    {"trimEnd", trim, .variant = END},
    {"padStart", pad, .variant = START},
    {"padEnd", pad, .variant = END},
    {"concat", .run = concat},
    {"repeat", .run = repeat},
    {"split", .run = split},
    {"match", .run = match},
    {"replace", replace, .variant = false},
    {"replaceAll", replace, .variant = true},
    {0},
};
