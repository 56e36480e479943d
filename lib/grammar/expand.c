#include "grammar/expand.h"

#include "base/number.h"
#include "base/text.h"
#include "expr/expr.h"
#include "grammar/library.h"

enum { MOST_VALUES = 2000000, DEEPEST_USE = 64 };

typedef VEC(Literal) Literals;

typedef struct Expander {
    Arena *arena;
    Error *err;
    Library library;
    Eval eval;
    const json_t *params;
    int values, depth, uses;
} Expander;

/* What is in force where a value is written. */
typedef struct Context {
    const json_t *names; /* NULL where braces are only text */
    bool in_list;        /* so that a list that is generated can be spliced */
    bool in_recipe;      /* in a list of rules or stages, where "use" needs no $ */
} Context;

/* Each of these appends what the source stands for: usually one value, perhaps none or many. */
static void expand(Expander *x, const Literal *source, Context context, Literals *out);

static Literal gather(Expander *x, Literal like, LiteralKind kind, Literals *items)
{
    like.kind = kind;
    like.count = items->count;
    like.items = arena_copy(x->arena, items->items, items->count * sizeof(Literal));
    free(items->items);
    return like;
}

/* The source's one value, under its key; NULL if it stands for nothing. */
static Literal *expand_one(Expander *x, const Literal *source, const json_t *names)
{
    Literals out = {0};

    if (source)
        expand(x, source, (Context){.names = names}, &out);

    Literal *one = out.count ? arena_copy(x->arena, out.items, sizeof(Literal)) : NULL;
    free(out.items);
    if (one) {
        one->key = source->key;
        one->key_at = source->key_at;
    }
    return one;
}

static void emit(const Literal *value, Context context, Literals *out)
{
    Literal items = context.in_list ? literal_as_list(value)
                                    : (Literal){.items = (Literal *)value, .count = value != NULL};
    EACH (item, items) {
        PUSH(*out, *item);
        LAST(*out).key = NULL;
    }
}

/* Evaluates the "{{EXPR}}" at *text, and steps past it. */
static Value evaluate_braces(Expander *x, const char **text, const json_t *names, Where at)
{
    const char *start = *text + 2, *end = strstr(start, "}}");

    if (!end) {
        error_at(x->err, at, "\"{{\" is never closed");
        return UNDEFINED;
    }
    end += strspn(end + 2, "}");
    *text = end + 2;
    eval_reset(&x->eval);
    return expr_eval_once(&x->eval, arena_text(&x->eval.arena, start, (size_t)(end - start)), names,
                          at);
}

static const char *expand_text(Expander *x, const char *text, const json_t *names, Where at)
{
    Buffer result = {0};
    const char *braces;

    if (!names || !strstr(text, "{{"))
        return text;
    while (!x->err->failed && (braces = strstr(text, "{{"))) {
        braces += strspn(braces + 2, "{");
        buffer_append(&result, text, (size_t)(braces - text));
        text = braces;
        value_put_text(&x->eval, &result, evaluate_braces(x, &text, names, at));
    }
    buffer_puts(&result, text);
    x->values += (int)MIN(result.length / 64, MOST_VALUES);
    text = arena_text(x->arena, result.bytes, result.length);
    buffer_free(&result);
    return text;
}

static void expand_string(Expander *x, const Literal *source, Context context, Literals *out)
{
    const char *text = source->text, *end = strstr(text, "}}");
    Literal result = *source;

    if (!context.names || !text_starts(text, "{{") || !end || end[strspn(end, "}")]) {
        result.text = expand_text(x, text, context.names, source->at);
        PUSH(*out, result);
        return;
    }

    json_t *value = value_to_json(&x->eval, evaluate_braces(x, &text, context.names, source->at));
    if (value) {
        result = literal_from_json(x->arena, value, source->at);
        emit(&result, context, out);
    }
    json_decref(value);
}

static void expand_members(Expander *x, const Literal *source, Context context, Literals *out)
{
    static const char *const recipes[] = {"rules", "stages", "choose", NULL};
    Context inside = {context.names, true,
                      context.in_recipe || text_index(source->key, recipes) >= 0};
    Literals items = {0};

    EACH (item, *source) {
        Literal *member = NULL;

        if (source->kind == LITERAL_LIST)
            expand(x, item, inside, &items);
        else if ((member = expand_one(x, item, context.names)))
            PUSH(items, *member);
        if (member)
            LAST(items).key = expand_text(x, item->key, context.names, item->key_at);
    }
    PUSH(*out, gather(x, *source, source->kind, &items));
}

/* Expands the body of a template, loop or branch. One that is a list is spliced into a list. */
static void expand_body(Expander *x, const Literal *body, Context context, Literals *out)
{
    if (literal_is(body, LITERAL_LIST) && context.in_list) {
        EACH (item, *body)
            expand(x, item, context, out);
    } else if (body) {
        expand(x, body, context, out);
    }
}

static void expand_if(Expander *x, const Literal *source, Context context, Literals *out)
{
    static const char *const keys[] = {"$if", "then", "else", NULL};
    const Literal *test = expand_one(x, literal_get(source, "$if"), context.names);
    bool holds = test && value_truthy(value_of_json(json_adopt(x->arena, literal_to_json(test))));

    if (literal_check_keys(source, keys, x->err))
        expand_body(x, literal_get(source, holds ? "then" : "else"), context, out);
}

static void expand_for(Expander *x, const Literal *source, Context context, Literals *out)
{
    static const char *const keys[] = {"$for", "in", "do", NULL};
    const Literal *name = literal_get(source, "$for"), *range;
    Literals results = {0};

    if (!literal_check_keys(source, keys, x->err) ||
        !literal_expect(name, LITERAL_STRING, x->err) || !literal_need(source, "do", x->err) ||
        !(range = expand_one(x, literal_need(source, "in", x->err), context.names)))
        return;
    if (range->kind != LITERAL_LIST &&
        (range->kind != LITERAL_NUMBER || !number_is_whole(range->number) || range->number < 0)) {
        literal_refuse(range, "a list, or a whole number", x->err);
        return;
    }

    json_t *names = json_copy((json_t *)(context.names ? context.names : x->params));
    size_t count = range->kind == LITERAL_LIST ? range->count : (size_t)range->number;
    for (size_t i = 0; i < count && !x->err->failed && x->values++ <= MOST_VALUES; i++) {
        json_object_set_new(names, name->text,
                            range->count ? literal_to_json(&range->items[i])
                                         : json_integer((json_int_t)i + 1));
        expand_body(x, literal_get(source, "do"), (Context){names, true, context.in_recipe},
                    &results);
    }
    json_decref(names);

    Literal list = gather(x, *source, LITERAL_LIST, &results);
    emit(&list, context, out);
}

/* Keys that a "use" may set on each rule or stage that the template yields. */
static const char *const overrides[] = {"name",   "weight",  "limit",  "type",      "delay",
                                        "unless", "induced", "repeat", "condition", NULL};

static bool refuse_argument(Expander *x, const Literal *argument, const Literal *params,
                            bool recipe)
{
    const char **known = ARENA_ARRAY(x->arena, const char *, params->count + COUNT(overrides));

    for (size_t i = 0; i < params->count; i++)
        known[i] = params->items[i].key;
    if (recipe)
        memcpy(known + params->count, overrides, sizeof overrides);
    return error_unknown(x->err, argument->key_at, "parameter", argument->key, known);
}

/* The names that a template's body can read, or NULL. Overrides are set aside in settings. */
static json_t *bind_arguments(Expander *x, const Literal *call, const Literal *name,
                              const Literal *template, Context context, Literals *settings)
{
    static const Literal none = {.kind = LITERAL_OBJECT};
    const Literal *params = literal_get(template, "params");
    json_t *names = json_adopt(x->arena, json_copy((json_t *)x->params));

    params = params ? params : &none;
    EACH (argument, *call) {
        const Literal *value;

        if (argument == name || literal_get(params, argument->key))
            continue;
        if (!context.in_recipe || text_index(argument->key, overrides) < 0) {
            refuse_argument(x, argument, params, context.in_recipe);
            error_within(x->err, "template \"%s\"", template->key);
            return NULL;
        }
        if ((value = expand_one(x, argument, context.names)))
            PUSH(*settings, *value);
    }
    EACH (param, *params) {
        const Literal *value = expand_one(x, literal_get(call, param->key), context.names);

        value = value ? value : expand_one(x, param, names);
        json_object_set_new(names, param->key, value ? literal_to_json(value) : json_null());
    }
    return names;
}

/* A condition or unless adds to the template's own; any other setting replaces it. */
static Literal combine(Expander *x, const Literal *old, Literal setting)
{
    if (text_is(setting.key, "condition") && old->text && setting.text)
        setting.text = arena_format(x->arena, "(%s) && (%s)", old->text, setting.text);
    if (text_is(setting.key, "unless")) {
        Literals both = {0};

        emit(old, (Context){.in_list = true}, &both);
        emit(&setting, (Context){.in_list = true}, &both);
        setting = gather(x, setting, LITERAL_LIST, &both);
    }
    return setting;
}

static void override(Expander *x, Literal *object, Literal setting)
{
    Literals members = {0};

    if (object->kind != LITERAL_OBJECT)
        return;
    EACH (member, *object) {
        if (text_is(member->key, setting.key))
            setting = combine(x, member, setting);
        else
            PUSH(members, *member);
    }
    PUSH(members, setting);
    *object = gather(x, *object, LITERAL_OBJECT, &members);
}

/* Rules that come of one "use" share a counter, so that its limit is for them all. */
static void apply_settings(Expander *x, const Literals *settings, Literal *results, size_t count,
                           Where at)
{
    Literal shared = {LITERAL_STRING, at, "type", at,
                      .text = arena_format(x->arena, "use-%d", x->values)};

    for (size_t i = 0; i < count; i++) {
        EACH (setting, *settings)
            override(x, &results[i], *setting);
        EACH (setting, *settings)
            if (count > 1 && text_is(setting->key, "limit") && literal_get(&results[i], "lhs") &&
                !literal_get(&results[i], "type"))
                override(x, &results[i], shared);
    }
}

static void expand_use(Expander *x, const Literal *call, const Literal *name, Context context,
                       Literals *out)
{
    const Literal *expanded = expand_one(x, name, context.names);
    const Literal *template = library_find(&x->library, expanded ? expanded : name, x->err);
    Literals settings = {0};
    size_t first = out->count;

    if (!template)
        return;
    if (++x->uses > DEEPEST_USE)
        error_at(x->err, name->at, "template \"%s\" uses itself, past the limit of %d levels",
                 template->key, DEEPEST_USE);
    context.names = bind_arguments(x, call, name, template, context, &settings);
    if (context.names)
        expand_body(x, literal_get(template, "body"), context, out);
    if (out->count > first)
        apply_settings(x, &settings, out->items + first, out->count - first, name->at);
    for (size_t i = first; context.in_recipe && i < out->count; i++)
        out->items[i].key_at = name->at;
    free(settings.items);
    x->uses--;
}

static void expand(Expander *x, const Literal *source, Context context, Literals *out)
{
    const Literal *use = literal_get(source, "$use");

    if (!use && context.in_recipe)
        use = literal_get(source, "use");
    if (++x->values > MOST_VALUES || x->depth > 2 * DEEPEST_NESTING)
        error_at(x->err, source->at, "templates expand past the limit of %d values or %d levels",
                 MOST_VALUES, 2 * DEEPEST_NESTING);
    if (x->err->failed)
        return;

    x->depth++;
    if (use)
        expand_use(x, source, use, context, out);
    else if (literal_get(source, "$if"))
        expand_if(x, source, context, out);
    else if (literal_get(source, "$for"))
        expand_for(x, source, context, out);
    else if (source->kind == LITERAL_STRING)
        expand_string(x, source, context, out);
    else if (source->kind == LITERAL_LIST || source->kind == LITERAL_OBJECT)
        expand_members(x, source, context, out);
    else
        PUSH(*out, *source);
    x->depth--;
}

static Expander expander_start(Arena *arena, const json_t *params, Error *err)
{
    return (Expander){arena, err, {.arena = arena}, {.err = err}, .params = params};
}

static const Literal *expander_finish(Expander *x, const Literal *source, const json_t *names)
{
    const Literal *result = expand_one(x, source, names);

    if (!result)
        error_at(x->err, source->at, "this stands for nothing");
    library_free(&x->library);
    eval_free(&x->eval);
    return x->err->failed ? NULL : result;
}

const Literal *expand_value(Arena *arena, const Literal *value, const json_t *names, Error *err)
{
    Expander x = expander_start(arena, names, err);
    return expander_finish(&x, value, names);
}

const Literal *expand_file(Arena *arena, const Literal *file, const Source *source,
                           const json_t *params, Error *err)
{
    static const char *const declarations[] = {"params", "include", "templates", NULL};
    Expander x = expander_start(arena, params, err);
    Literals members = {0};

    library_add(&x.library, file, source, err);
    EACH (member, *file)
        if (text_index(member->key, declarations) < 0)
            PUSH(members, *member);

    Literal rest = gather(&x, *file, file->kind, &members);
    return expander_finish(&x, &rest, rest.count < file->count ? params : NULL);
}
