#include "author/tally.h"

#include <inttypes.h>
#include <time.h>

#include "author/columns.h"

/* Each graph of a batch may have the grammar compiled anew, so a rule is known by a text. */
static uint32_t find_score(Tally *tally, const Entry *entry)
{
    Arena *arena = &tally->arena;
    char *key = xformat("%s\n%zu\n%s\n%td\n%s", entry->origin.file, entry->stage->serial,
                        entry->stage_path, entry->rule - entry->stage->rules.items, entry->name);
    uint32_t index = table_get(&tally->score_by_key, key);

    if (index == NONE) {
        index = table_intern(&tally->score_by_key, arena_format(arena, "%s", key));
        PUSH(tally->scores, (Score){.stage = arena_format(arena, "%s", entry->stage_path),
                                    .rule = arena_format(arena, "%s", entry->name)});
    }
    free(key);
    return index;
}

void tally_adopt(Tally *tally, const Outline *outline)
{
    tally->score_by_entry.count = 0;
    EACH (entry, outline->entries)
        PUSH(tally->score_by_entry, find_score(tally, entry));
}

int64_t tally_lap(Tally *tally)
{
    struct timespec now;
    int64_t before = tally->clock;

    clock_gettime(CLOCK_MONOTONIC, &now);
    tally->clock = (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
    return tally->clock - before;
}

static void add_row(Columns *table, const Score *score)
{
    columns_add(table, "%s", score->stage);
    columns_add(table, "%s", score->rule);
    columns_add(table, "%" PRId64, score->firings);
    columns_add(table, "%.3f", (double)score->matching / 1e6);
    columns_add(table, "%.3f", (double)score->rewriting / 1e6);
}

void tally_print(const Tally *tally, FILE *out)
{
    static const char *const headings[] = {"stage", "rule", "firings", "match ms", "rewrite ms"};
    Columns table = {.alignments = "llrrr"};
    Score total = {.stage = "total", .rule = ""};

    for (size_t i = 0; i < COUNT(headings); i++)
        columns_add(&table, "%s", headings[i]);
    EACH (score, tally->scores) {
        if (score->was_tried)
            add_row(&table, score);
        total.firings += score->firings;
        total.matching += score->matching;
        total.rewriting += score->rewriting;
    }
    add_row(&table, &total);
    columns_print(&table, out);
    if (tally->undone > 0)
        fprintf(out, "\"require\" took back %" PRId64 " of those firings\n", tally->undone);
}

void tally_free(Tally *tally)
{
    free(tally->scores.items);
    free(tally->score_by_entry.items);
    table_free(&tally->score_by_key);
    arena_free(&tally->arena);
}
