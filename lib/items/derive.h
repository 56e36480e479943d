/* derive.h - grows an item's tree in memory, keeping what it can of a tree that is given.
 *
 * One walk does it all, depth first and left to right: it checks what is given, draws what is
 * missing, hands context down, and works out what each node gives its parent. Each node draws from
 * a generator of its own, made from its path, so a tree that is finished later comes out the same.
 */
#ifndef ITEMS_DERIVE_H
#define ITEMS_DERIVE_H

#include "items/grammar.h"

#define MISSING_INTEGER INT64_MIN

enum { DEEPEST_ITEM = 500, USUAL_NODE_LIMIT = 100000 };

/* In a tree that is given, a rule, a child or an integer may be missing. */
typedef struct Item {
    Symbol *symbol;
    ItemRule *rule;
    int64_t *integers;
    struct Item **children;
    const char *id; /* of the node that it stands in, or NULL */
    bool drawn;     /* its rule is new, and so is all below it */
} Item;

typedef struct Derivation {
    ItemGrammar *grammar;
    Eval *eval; /* its arena takes the result, and its err any failure */
    uint64_t seed;
    uint64_t salt;      /* changes the rules and integers that are drawn, but not the picks */
    int64_t node_limit; /* for one item */
    Words reopened;     /* symbols whose nodes count as open */
    bool mends;         /* draw again whatever is given and not allowed, and do not fail */

    /* Results. */
    const Datum **gifts; /* of the root */
    bool refused;        /* the failure is in what was given */
    bool drew;           /* something was missing */
    int64_t nodes;
} Derivation;

/* The root must have a symbol and an id. NULL on failure. */
const Item *item_derive(Derivation *derivation, const Item *root);

#endif
