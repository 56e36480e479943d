#include "items/formula.h"

#include "base/text.h"
#include "expr/tree.h"

enum { MOST_REMEMBERED = 1024, DEEPEST_FORMULA = 1000, LARGEST_GRAMMAR = 1000000 };

/* Turns the names in one formula into constants and slots. */
typedef struct Binder {
    Compiler *compiler;
    Error *err;
    uint32_t ready;
    uint32_t slots[MOST_READS];
    const char *names[MOST_READS];
    size_t count;
    int depth;
} Binder;

static const Expr *bind_source(Binder *b, const Literal *source);

static Expr *new_expr(Binder *b, Expr expr)
{
    return arena_copy(b->compiler->arena, &expr, sizeof expr);
}

static const Expr *bind_slot(Binder *b, uint32_t slot, const char *name, Where at)
{
    uint32_t index = 0;

    while (index < b->count && b->slots[index] != slot)
        index++;
    if (slot >= b->ready)
        error_at(b->err, at, "%s is not known yet here; parts are made in their order", name);
    if (index == MOST_READS)
        error_at(b->err, at, "an expression reads more than the limit of %d values", MOST_READS);
    if (b->err->failed)
        return NULL;
    b->slots[index] = slot;
    b->names[index] = name;
    b->count = MAX(b->count, index + 1);
    return new_expr(b, (Expr){.op = OP_SLOT, .at = at, .index = index});
}

/* A name that expr_compile has accepted is some meaning's, though that may be a busy one. */
static Meaning *meaning_of(Binder *b, const Expr *name)
{
    for (size_t i = b->compiler->meanings.count; i-- > 0;) {
        Meaning *meaning = &b->compiler->meanings.items[i];
        if (!meaning->busy && text_is(meaning->name, name->name))
            return meaning;
    }
    error_at(b->err, name->at, "\"%s\" is defined in terms of itself", name->name);
    return NULL;
}

static const Expr *bind_gift(Binder *b, const Meaning *child, const char *gift, Where at)
{
    int index = text_index(gift, child->gifts);

    if (index >= 0)
        return bind_slot(b, child->slot + (uint32_t)index,
                         arena_format(b->compiler->arena, "%s.%s", child->name, gift), at);
    error_unknown(b->err, at, "value", gift, child->gifts);
    error_within(b->err, "of what %s gives", child->name);
    return NULL;
}

static const Expr *bind_name(Binder *b, const Expr *name)
{
    Meaning *meaning = meaning_of(b, name);

    if (!meaning)
        return NULL;
    if (meaning->kind == MEANS_VALUE)
        return new_expr(b, (Expr){.op = OP_CONSTANT, .at = name->at, .value = meaning->value});
    if (meaning->kind == MEANS_SLOT)
        return bind_slot(b, meaning->slot, meaning->name, name->at);
    if (meaning->kind == MEANS_CHILD)
        return bind_gift(b, meaning, "text", name->at);

    meaning->busy = true;
    const Expr *body = bind_source(b, meaning->let);
    meaning->busy = false;
    return body;
}

static const Expr *bind(Binder *b, const Expr *expr)
{
    if (b->depth > DEEPEST_FORMULA || ++b->compiler->size > LARGEST_GRAMMAR)
        error_at(b->err, expr->at,
                 "with each \"let\" put in, this passes the limit of %d levels or %d operations",
                 DEEPEST_FORMULA, LARGEST_GRAMMAR);
    if (b->err->failed)
        return NULL;
    if (expr->op == OP_MEMBER && expr->items[0]->op == OP_SLOT) {
        const Meaning *meaning = meaning_of(b, expr->items[0]);
        if (meaning && meaning->kind == MEANS_CHILD)
            return bind_gift(b, meaning, expr->name, expr->at);
    }

    b->depth++;
    for (size_t i = 0; i < expr->count; i++)
        expr->items[i] = bind(b, expr->items[i]);
    expr = expr->op == OP_SLOT ? bind_name(b, expr) : expr;
    b->depth--;
    return expr;
}

static const Expr *bind_source(Binder *b, const Literal *source)
{
    Compiler *c = b->compiler;

    if (source->kind != LITERAL_STRING) {
        Value value = value_of_json(json_adopt(c->arena, literal_to_json(source)));
        return new_expr(b, (Expr){.op = OP_CONSTANT, .at = source->at, .value = value});
    }

    const char **names = xcalloc(c->meanings.count + 1, sizeof *names);
    for (size_t i = 0; i < c->meanings.count; i++)
        names[i] = c->meanings.items[i].name;
    const Expr *expr =
        expr_compile(c->arena, source->text, &(Scope){names, c->params, false}, source->at, b->err);
    free(names);
    return expr ? bind(b, expr) : NULL;
}

Value formula_constant(Compiler *compiler, const Literal *source)
{
    Binder b = {compiler, .err = compiler->eval->err};
    const Expr *expr = bind_source(&b, source);

    return b.err->failed ? UNDEFINED : expr_eval(compiler->eval, expr);
}

Formula *formula_compile(Compiler *compiler, const Literal *source, uint32_t ready)
{
    Binder b = {compiler, compiler->eval->err, .ready = ready};
    const Expr *expr = bind_source(&b, source);
    Arena *arena = compiler->arena;

    if (!expr || b.err->failed)
        return NULL;

    Formula *formula = ARENA_NEW(arena, Formula);
    *formula = (Formula){
        .copy_of = expr->op == OP_SLOT ? b.slots[0] : NONE,
        .memo = {arena_copy(arena, b.slots, b.count * sizeof *b.slots), b.count,
                 .most = MOST_REMEMBERED},
        .names = arena_copy(arena, b.names, b.count * sizeof *b.names),
        .expr = expr,
        .source = source->text          ? source->text
                  : source->number != 0 ? "true"
                                        : "false",
        .at = source->at,
    };
    if (b.count == 0)
        formula->constant =
            datum_keep(compiler->pool, compiler->eval, expr_eval(compiler->eval, expr));
    return !b.err->failed || error_place(b.err, source->at) ? formula : NULL;
}

const Literal *formula_of_template(Arena *arena, const Literal *template, Error *err)
{
    Buffer code = {0};
    int depth = 0;

    if (!literal_expect(template, LITERAL_STRING, err))
        return NULL;
    buffer_putc(&code, '`');
    for (const char *p = template->text; *p; p++) {
        if (*p == '{' && (depth > 0 || (p > template->text && p[-1] == '$')))
            depth++;
        else if (*p == '}' && depth > 0)
            depth--;
        else if (depth == 0 && (*p == '`' || *p == '\\'))
            buffer_putc(&code, '\\');
        buffer_putc(&code, *p);
    }
    buffer_putc(&code, '`');

    Literal *source = arena_copy(arena, template, sizeof *template);
    source->text = arena_text(arena, code.bytes, code.length);
    buffer_free(&code);
    return source;
}

Value formula_run(const Formula *formula, Eval *eval, const Datum *const *frame)
{
    Value read[MOST_READS];

    if (formula->constant)
        return formula->constant->value;
    for (size_t i = 0; i < formula->memo.width; i++)
        read[i] = frame[formula->memo.slots[i]]->value;
    eval->slots = read;

    Value value = expr_eval(eval, formula->expr);
    eval->slots = NULL;
    return value;
}

const Datum *formula_learn(Formula *formula, Pool *pool, Eval *eval, const Datum *const *frame)
{
    const Datum *datum = datum_keep(pool, eval, formula_run(formula, eval, frame));

    if (eval->err->failed)
        error_place(eval->err, formula->at);
    else if (datum->lasts && memo_accepts(&formula->memo, frame))
        memo_put(&formula->memo, pool, frame, datum);
    return datum;
}

void formula_explain(Buffer *out, const Formula *formula, Eval *eval, const Datum *const *frame)
{
    buffer_puts(out, formula->source);
    for (size_t i = 0; i < formula->memo.width; i++) {
        buffer_printf(out, "%s%s is ", i ? ", " : " (", formula->names[i]);
        value_put_json(eval, out, frame[formula->memo.slots[i]]->value);
    }
    buffer_puts(out, formula->memo.width ? ")" : "");
}
