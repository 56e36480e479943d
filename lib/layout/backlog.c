#include "layout/backlog.h"

#include <string.h>

typedef struct Visit {
    uint32_t tie; /* the one that is nearest */
    int depth;    /* 0 until it is visited */
} Visit;

static void forget_visits(Backlog *backlog, const Plan *plan)
{
    backlog->visits = backlog->visits ?: xcalloc(plan->chambers.count, sizeof(Visit));
    memset(backlog->visits, 0, plan->chambers.count * sizeof(Visit));
}

static void visit(Backlog *backlog, uint32_t chamber, Visit how)
{
    backlog->visits[chamber] = how;
    PUSH(backlog->queue, chamber);
}

static void add_piece(Backlog *backlog, const Plan *plan, uint32_t first, uint32_t placing)
{
    Piece piece = {.first_tie = backlog->ties.count};

    backlog->queue.count = 0;
    visit(backlog, first, (Visit){.depth = 1});
    for (size_t i = 0; i < backlog->queue.count; i++) {
        uint32_t c = backlog->queue.items[i];
        const Chamber *chamber = chamber_at(plan, c);

        piece.chambers++;
        piece.area += chamber->size.x * chamber->size.y;
        EACH (leg, chamber->legs) {
            uint32_t next = leg_far_end(plan, *leg, c);

            if (next == placing || is_placed(plan, next))
                PUSH(backlog->ties, (Tie){next, c});
            else if (!backlog->visits[next].depth)
                visit(backlog, next, (Visit){.depth = 1});
        }
    }
    piece.ties = backlog->ties.count - piece.first_tie;
    PUSH(backlog->pieces, piece);
}

void backlog_find(Backlog *backlog, Site *site, uint32_t placing)
{
    const Plan *plan = site->plan;

    forget_visits(backlog, plan);
    backlog->pieces.count = backlog->ties.count = 0;
    for (uint32_t c = 0; c < plan->chambers.count; c++)
        if (c != placing && !is_placed(plan, c) && !backlog->visits[c].depth)
            add_piece(backlog, plan, c, placing);
    site->work += (int64_t)plan->chambers.count;
}

void backlog_free(Backlog *backlog)
{
    free(backlog->pieces.items);
    free(backlog->ties.items);
    free(backlog->queue.items);
    free(backlog->visits);
}

static const Piece *choose_piece(const Backlog *backlog, bool loops_first)
{
    const Piece *best = backlog->pieces.items;

    EACH (piece, backlog->pieces) {
        int lead = loops_first ? (piece->ties > 1) - (best->ties > 1) : 0;

        if (lead > 0 || (lead == 0 && piece->chambers < best->chambers))
            best = piece;
    }
    return best;
}

/* Searches from all of a piece's ties at once, until the searches from two of them meet. */
static void find_loop(Backlog *backlog, const Plan *plan, Rng *rng, Wish *wish)
{
    for (size_t i = 0; i < backlog->queue.count; i++) {
        uint32_t c = backlog->queue.items[i];
        Visit here = backlog->visits[c];

        EACH (leg, chamber_at(plan, c)->legs) {
            uint32_t next = leg_far_end(plan, *leg, c);
            Visit there = backlog->visits[next];

            if (!there.depth && !is_placed(plan, next))
                visit(backlog, next, (Visit){here.tie, here.depth + 1});
            if (!there.depth || there.tie == here.tie)
                continue;

            uint32_t ends[] = {here.tie, there.tie}, end = (uint32_t)rng_below(rng, 2);
            wish->chamber = backlog->ties.items[ends[end]].chamber;
            wish->target = chamber_at(plan, backlog->ties.items[ends[!end]].anchor)->box;
            wish->rooms_to_target = here.depth + there.depth - 1;
            return;
        }
    }
}

void backlog_choose(Backlog *backlog, const Plan *plan, bool loops_first, Rng *rng, Wish *wish)
{
    const Piece *piece = choose_piece(backlog, loops_first);

    forget_visits(backlog, plan);
    backlog->queue.count = 0;
    for (size_t t = piece->first_tie; t < piece->first_tie + piece->ties; t++) {
        wish->chamber = backlog->ties.items[t].chamber;
        if (backlog->visits[wish->chamber].depth)
            return;
        visit(backlog, wish->chamber, (Visit){(uint32_t)t, 1});
    }
    if (piece->ties > 1)
        find_loop(backlog, plan, rng, wish);
}

/* A search for space, by sliding a square over the free cells. */
typedef struct Probe {
    Site *site;
    const Tie *ties;
    size_t tie_count;
    int side, area;
    Box extent;
} Probe;

static Box square_at(const Probe *probe, Point p)
{
    return (Box){p.x, p.y, probe->side, probe->side};
}

static bool touches(const Probe *probe, size_t tie, Point p)
{
    Box anchor = chamber_at(probe->site->plan, probe->ties[tie].anchor)->box;

    return box_distance(anchor, square_at(probe, p)) == 1;
}

/* Whether the free cells joined to seed are enough, and reach every anchor. */
static bool spread(const Probe *probe, Point seed)
{
    Site *site = probe->site;
    size_t first = site->reached.count, tie = 0, tried = first;
    bool enough = false;

    if (!site_has_room(site, square_at(probe, seed)) || !site_reach(site, seed, 0))
        return false;
    for (size_t i = first; i < site->reached.count; i++) {
        Point p = site->reached.items[i];

        enough |= (int)(i - first) >= probe->area || !box_holds(probe->extent, p);
        while (tie < probe->tie_count && tried <= i)
            if (touches(probe, tie, site->reached.items[tried++]))
                tie++, tried = first;
        if (enough && tie == probe->tie_count)
            return true;
        for (Heading heading = 0; heading < HEADINGS; heading++) {
            Point next = point_step(p, heading);

            if (site_is_free(site, next) && site_cell(site, next)->flood != site->flood &&
                site_has_room(site, square_at(probe, next)))
                site_reach(site, next, 0);
        }
    }
    return false;
}

static bool find_space(const Probe *probe)
{
    Box anchor = chamber_at(probe->site->plan, probe->ties->anchor)->box;
    int overhang = probe->side - 1;
    Box corners = {anchor.x - overhang, anchor.y - overhang, anchor.w + overhang,
                   anchor.h + overhang};

    site_drain(probe->site);
    for (int i = 0; i < box_rim_length(corners); i++)
        if (spread(probe, box_rim(corners, i)))
            return true;
    return false;
}

/* Whether enough of an anchor's rim is free for the legs that have yet to leave it. */
static bool has_doorways(const Site *site, uint32_t anchor, int cells_each)
{
    const Chamber *chamber = chamber_at(site->plan, anchor);
    int spare = cells_each - 1;

    EACH (leg, chamber->legs)
        spare -= site->plan->legs.items[*leg].cells.count ? 0 : cells_each;
    for (int i = 0; i < box_rim_length(chamber->box) && spare < 0; i++)
        spare += site_is_free(site, box_rim(chamber->box, i));
    return spare >= 0;
}

bool backlog_has_space(const Backlog *backlog, Site *site, Box extent, bool roomy)
{
    EACH (tie, backlog->ties)
        if (!has_doorways(site, tie->anchor, roomy ? 2 : 1))
            return false;
    EACH (piece, backlog->pieces) {
        bool is_hub =
            chamber_at(site->plan, backlog->ties.items[piece->first_tie].anchor)->legs.count > 6;
        int side = !roomy || is_hub ? 1 : piece->chambers > 2 ? 3 : 2;
        int area = piece->chambers > 1 ? 2 * piece->area : side > 1 ? 1 : piece->area;
        Probe probe = {site,  backlog->ties.items + piece->first_tie, piece->ties, side, area,
                       extent};

        if (!find_space(&probe))
            return false;
    }
    return true;
}
