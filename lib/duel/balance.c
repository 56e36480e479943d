#include "duel/balance.h"

#include <math.h>

#include "duel/compile.h"

/* Roughly what one step of a stat does to a card's strength. The next round corrects the error. */
#define STRENGTH_OF_A_STEP 0.015
enum { MOST_STEPS = 6, TUNED_STATS = 3, LEADER_HEALTH_STEP = 3 };

typedef struct Patient {
    int next_stat;
    bool is_dearer_better; /* as for a spell that harms whoever casts it */
    double strength;       /* when it was last changed */
    int cost_change;
} Patient;

bool balancer_start(Balancer *balancer, CardPool *pool, Error *err)
{
    *balancer = (Balancer){pool, WORKSHOP_INIT, xcalloc(pool->cards.count, sizeof(Patient))};
    for (size_t i = 0; i < pool->cards.count && !err->failed; i++)
        if (workshop_finish(&balancer->workshop, pool->graphs.items[i], err))
            card_pool_renew(pool, i, err);
        else
            error_within(err, "cannot balance card \"%s\"", pool->cards.items[i]->name);
    return !err->failed;
}

/* The grammar has the last word on what a card may be; an edit that it refuses is taken back. */
static bool try_edit(Balancer *balancer, Graph *graph, Stat stat, int change)
{
    const char *name = (const char *[]){"cost", "attack", "health"}[stat];
    Error refusal = {0};
    uint32_t root = card_root(graph, &refusal);
    Label *old = label_retain(node_at(graph, root)->label);
    json_t *value = json_from_number(json_number_value(label_get(old, name)) + change);

    graph_label_node(graph, root, label_with(old, name, value));
    if (workshop_finish(&balancer->workshop, graph, &refusal))
        label_release(old);
    else
        graph_label_node(graph, root, old);
    return !refusal.failed;
}

/* Takes turns among the stats, so that a card keeps its shape. The way is 1 for stronger, or -1. */
static bool step_character(Balancer *balancer, size_t card, int way)
{
    Patient *patient = &balancer->patients[card];
    bool is_leader = balancer->pool->cards.items[card]->sort == SORT_LEADER;

    for (int tries = 0; tries < TUNED_STATS; tries++) {
        Stat stat = patient->next_stat++ % TUNED_STATS;
        int size = stat == STAT_COST                  ? -1
                   : stat == STAT_HEALTH && is_leader ? LEADER_HEALTH_STEP
                                                      : 1;

        if (try_edit(balancer, balancer->pool->graphs.items[card], stat, way * size))
            return true;
    }
    return false;
}

static bool step_spell(Balancer *balancer, size_t card, int way)
{
    Patient *patient = &balancer->patients[card];
    int change = patient->is_dearer_better ? way : -way;
    bool done = try_edit(balancer, balancer->pool->graphs.items[card], STAT_COST, change);

    patient->cost_change += done ? change : 0;
    return done;
}

/* Learns from a clear result which way a spell's cost works. */
static void review(Patient *patient, double strength, double noise)
{
    if (patient->cost_change != 0 && fabs(strength - patient->strength) > 2 * noise)
        patient->is_dearer_better = (strength > patient->strength) == (patient->cost_change > 0);
    if (patient->cost_change == 0)
        patient->strength = strength;
}

static bool adjust(Balancer *balancer, size_t card, const Rating *rating, double mean)
{
    double strength = rating_strength(rating), noise = sqrt(rating_variance(rating));
    int wanted = (int)fmin(MOST_STEPS, (fabs(strength - mean) - noise) / STRENGTH_OF_A_STEP + 0.5);
    bool is_spell = balancer->pool->cards.items[card]->sort == SORT_SPELL;
    int way = strength < mean ? 1 : -1, steps = 0;

    review(&balancer->patients[card], strength, noise);
    while (steps < wanted && (is_spell ? step_spell : step_character)(balancer, card, way))
        steps++;
    return steps > 0;
}

size_t balancer_adjust(Balancer *balancer, const Rating *ratings, Error *err)
{
    size_t count = balancer->pool->cards.count, changed = 0;
    double mean = 0;

    for (size_t i = 0; i < count; i++)
        mean += rating_strength(&ratings[i]) / (double)count;
    for (size_t i = 0; i < count && !err->failed; i++)
        if (adjust(balancer, i, &ratings[i], mean))
            changed += card_pool_renew(balancer->pool, i, err);
    return changed;
}

void balancer_free(Balancer *balancer)
{
    workshop_free(&balancer->workshop);
    free(balancer->patients);
}
