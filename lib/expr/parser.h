/* parser.h - what parse.c, which knows the syntax, shares with names.c, which knows the scope. */
#ifndef EXPR_PARSER_H
#define EXPR_PARSER_H

#include "expr/builtin.h"
#include "expr/lexer.h"

enum { MOST_PARAMETERS = 16 };

/* What an arrow function calls one of its arguments, or a member of one. */
typedef struct Parameter {
    const char *name;
    uint32_t position;
    const char *member; /* or NULL */
} Parameter;

typedef struct Parameters {
    const struct Parameters *outer;
    Parameter items[MOST_PARAMETERS];
    size_t count;
    uint32_t arguments;
} Parameters;

typedef struct Parser {
    Lexer lexer;
    const Scope *scope;
    const Parameters *parameters;
    int depth;
} Parser;

/* Reads "x =>", "(x, y) =>" or "({x, y: z}, [k, v]) =>", if that is what comes next. */
bool names_accept_parameters(Lexer *lexer, Parameters *parameters);

/* If expr->name is a parameter, a slot or a constant of the scope, makes expr stand for it. *member
 * is set if the name is for only that member of it. */
bool names_resolve(const Parser *p, Expr *expr, const char **member);

/* Says that the name is unknown, and what may have been meant. */
void names_refuse(const Parser *p, const char *name, Where at);

#endif
