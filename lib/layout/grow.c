#include "layout/grow.h"

#include "layout/backlog.h"

enum {
    LOTS_TRIED = 10,
    PATIENCE = 24, /* setbacks after which narrow ways will do */
    MOST_SETBACKS = 120,
    MOST_SUCCESSES = 6,
    /* In units of Site.work. */
    WORK_FOR_CHOICE = 250000,
    WORK_FOR_ANY = 8000000,
    WORK_PER_CHAMBER = 60000,
};

typedef struct Growth {
    Site site;
    Rng *rng;
    Backlog backlog;
    Lots lots;
    Indexes placed;   /* in order */
    VEC(Box) extents; /* before any was placed, and after each */
    int setbacks;     /* lately; the more there are, the less is asked of a lot */
} Growth;

static bool place_next(Growth *growth)
{
    Site *site = &growth->site;
    Wish wish = {.slack = 2 + growth->setbacks / 4, .extent = LAST(growth->extents)};
    bool loops_first = growth->setbacks < 4 || rng_below(growth->rng, 2);
    Box box;

    backlog_choose(&growth->backlog, site->plan, loops_first, growth->rng, &wish);
    backlog_find(&growth->backlog, site, wish.chamber);
    lots_find(&growth->lots, site, &wish, growth->rng);
    for (int i = 0; i < LOTS_TRIED && lots_take(&growth->lots, &box); i++) {
        Box extent = box_union(wish.extent, box);

        if (!lot_build(site, &wish, box))
            continue;
        if (backlog_has_space(&growth->backlog, site, extent, growth->setbacks < PATIENCE)) {
            PUSH(growth->placed, wish.chamber);
            PUSH(growth->extents, extent);
            return true;
        }
        site_lift(site, wish.chamber);
    }
    return false;
}

static void take_back(Growth *growth)
{
    size_t count = 1 + rng_below(growth->rng, 1 + rng_below(growth->rng, 2 + growth->setbacks / 2));

    for (; count && growth->placed.count; count--) {
        site_lift(&growth->site, growth->placed.items[--growth->placed.count]);
        growth->extents.count--;
    }
    growth->setbacks++;
    backlog_find(&growth->backlog, &growth->site, NONE);
}

static bool run(Growth *growth, int64_t allowance)
{
    size_t record = 0;

    backlog_find(&growth->backlog, &growth->site, NONE);
    while (growth->backlog.pieces.count) {
        if (growth->setbacks > MOST_SETBACKS || growth->site.work > allowance)
            return false;
        if (!place_next(growth)) {
            take_back(growth);
        } else if (growth->placed.count > record) {
            record = growth->placed.count;
            growth->setbacks = growth->setbacks * 2 / 3;
        }
    }
    return true;
}

/* The first chamber is one with the most legs, since it is the hardest to fit in later. */
static void place_first(Plan *plan, Rng *rng)
{
    size_t count = plan->chambers.count, offset = rng_below(rng, count);
    Chamber *first = chamber_at(plan, (uint32_t)offset);

    for (size_t i = 0; i < count; i++)
        if (chamber_at(plan, (uint32_t)((offset + i) % count))->legs.count > first->legs.count)
            first = chamber_at(plan, (uint32_t)((offset + i) % count));
    first->box = (Box){0, 0, first->size.x, first->size.y};
}

/* How far past what is placed the rest could need to spread. */
static int margin(const Plan *plan)
{
    int64_t area = 0;
    int side = 0;

    EACH (chamber, plan->chambers)
        area += (chamber->size.x + 2) * (chamber->size.y + 2);
    while ((int64_t)side * side < area)
        side++;
    return 3 * side / 2 + 8;
}

/* One try, which adds to *work until it passes the allowance. */
static bool attempt(Plan *plan, Rng *rng, int64_t *work, int64_t allowance)
{
    if (!plan_extent(plan).w)
        place_first(plan, rng);

    Box extent = plan_extent(plan);
    Growth growth = {site_open(plan, box_grown(extent, margin(plan))), .rng = rng};

    growth.site.work = *work + (int64_t)growth.site.bounds.w * growth.site.bounds.h / 8;
    PUSH(growth.extents, extent);

    bool done = run(&growth, allowance);
    *work = growth.site.work;
    site_close(&growth.site);
    backlog_free(&growth.backlog);
    free(growth.lots.items);
    free(growth.placed.items);
    free(growth.extents.items);
    return done;
}

/* Less is better: the page that the map needs, and corridors longer than they want to be. */
static int64_t waste(const Plan *plan)
{
    Box extent = plan_extent(plan);
    int64_t page = MAX(3 * extent.w, 4 * extent.h);
    int64_t total = page * page / 12 + (int64_t)extent.w * extent.h;

    EACH (leg, plan->legs)
        total += 12 * MAX(leg_length(leg) - leg->wanted, 0);
    return total;
}

bool plan_grow(Plan *plan, Rng *rng)
{
    int64_t work = 0, allowance = WORK_FOR_ANY + WORK_PER_CHAMBER * (int64_t)plan->chambers.count;
    Plan best = {0};
    int successes = 0;

    while (successes < MOST_SUCCESSES && work < allowance) {
        Plan trial = plan_copy(plan);
        bool done = attempt(&trial, rng, &work, allowance);

        if (done && (!successes++ || waste(&trial) < waste(&best))) {
            plan_free(&best);
            best = trial;
            allowance = WORK_FOR_CHOICE;
        } else {
            plan_free(&trial);
        }
    }
    if (successes) {
        plan_free(plan);
        *plan = best;
    }
    return successes > 0;
}
