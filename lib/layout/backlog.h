/* backlog.h - the chambers that have yet to be placed, as the connected pieces that they form. */
#ifndef LAYOUT_BACKLOG_H
#define LAYOUT_BACKLOG_H

#include "layout/lots.h"

/* A leg from a placed chamber into a piece. */
typedef struct Tie {
    uint32_t anchor, chamber;
} Tie;

typedef struct Piece {
    int chambers, area;
    size_t first_tie, ties;
} Piece;

/* Empty when zeroed. */
typedef struct Backlog {
    VEC(Piece) pieces;
    VEC(Tie) ties;

    /* Private. */
    Indexes queue;
    struct Visit *visits;
} Backlog;

/* Finds the pieces as they will be once one more chamber, unless that is NONE, is placed. */
void backlog_find(Backlog *backlog, Site *site, uint32_t placing);
void backlog_free(Backlog *backlog);

/* Says which chamber to place next. Small pieces go before large ones, which could wall them in;
 * in a piece, the shortest loop is closed first. With loops_first, every piece that closes a loop
 * goes before any that does not. */
void backlog_choose(Backlog *backlog, const Plan *plan, bool loops_first, Rng *rng, Wish *wish);

/* Whether each piece still has a way to its anchors, and space to go in. If roomy, the way must
 * be wide enough for rooms, and not only for a corridor. */
bool backlog_has_space(const Backlog *backlog, Site *site, Box extent, bool roomy);

#endif
