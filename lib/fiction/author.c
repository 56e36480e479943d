#include "fiction/author.h"

#include <inttypes.h>

#include "base/text.h"
#include "fiction/terms.h"

/* The weights of a roll are scaled to add up to about this, which any engine's integers hold. */
enum { FACES = 10000 };

static const char *fill(Author *author, const char *pattern, const char *value)
{
    return wording_fill(&(Wording){.arena = &author->arena}, pattern, "{}", value);
}

void author_line(Author *author, const char *pattern, const char *value)
{
    char *lines = xstrdup(fill(author, pattern, value)), *rest = lines;

    while (rest)
        buffer_printf(author->out, "%*s%s\n", 2 * author->depth, "", strsep(&rest, "\n"));
    free(lines);
}

const char *author_escape(Author *author, const char *text)
{
    Buffer escaped = {0};

    author->dialect->escape(&escaped, text);

    char *result = buffer_take(&escaped);
    arena_adopt(&author->arena, result, free);
    return result;
}

static void say(Author *author, const char *text)
{
    while (*(text += strspn(text, " \t\r\n"))) {
        size_t length = strcspn(text, "\r\n");

        author_line(author, author->dialect->paragraph,
                    author_escape(author, arena_text(&author->arena, text, length)));
        text += length;
    }
}

/* Says one of the script's words, with the value of an expression in it. */
static void say_value(Author *author, const char *word, const char *expression)
{
    const char *pattern = json_get_text(author->script->wording.words, word);
    const char *slot = strstr(pattern, "{}");
    const char *before = arena_text(&author->arena, pattern, (size_t)(slot - pattern));

    author_line(author, author->dialect->paragraph,
                arena_format(&author->arena, "%s%s%s", author_escape(author, before),
                             fill(author, author->dialect->value, expression),
                             author_escape(author, slot + 2)));
}

static void say_percent(Author *author, const char *word, const char *variable)
{
    say_value(author, word, fill(author, author->dialect->percent, term(author, "$%s", variable)));
}

static void say_word(Author *author, const char *word, const char *value)
{
    say(author, wording_say(&author->script->wording, word, value));
}

#define ASSIGN(author, ...) \
    author_line(author, (author)->dialect->assign, term(author, __VA_ARGS__))

static void begin_if(Author *author, const char *condition)
{
    author_line(author, author->dialect->begin_if, condition);
    author->depth++;
}

/* Without a condition, the last branch. */
static void branch(Author *author, const char *condition)
{
    author->depth--;
    author_line(author, condition ? author->dialect->else_if : author->dialect->otherwise,
                condition ? condition : "");
    author->depth++;
}

static void end_if(Author *author)
{
    author->depth--;
    author_line(author, author->dialect->end_if, "");
}

/* Begins a chain of branches, or adds to it. */
static void add_case(Author *author, size_t *cases, const char *condition)
{
    ((*cases)++ ? branch : begin_if)(author, condition);
}

static void set_flag(Author *author, uint32_t flag)
{
    if (flag != NONE && author->flags[flag])
        ASSIGN(author, "%s = true", author->flags[flag]);
}

static void add_items(Author *author, Amounts amounts, char sign)
{
    EACH (amount, amounts) {
        const char *item = author->items[amount->item];

        ASSIGN(author, "%s = %s %c %" PRId64, item, item, sign, amount->count);
    }
}

static void wound(Author *author, uint32_t edge)
{
    const Way *way = &author->rules->ways[edge];

    if (way->player_damage)
        ASSIGN(author, "$health = $health - %d", way->player_damage);
    if (way->monster_damage)
        ASSIGN(author, "$monster = $monster - %d", way->monster_damage);
}

static void say_passage(Author *author, uint32_t edge)
{
    const EdgeScript *lines = &author->script->edges[edge];

    if (text_is(lines->first, lines->again)) {
        say(author, lines->first);
        return;
    }
    begin_if(author, term(author, "not %s", term_flag(author, edge_flag(author->rules, edge))));
    say(author, lines->first);
    if (*lines->again)
        branch(author, NULL);
    say(author, lines->again);
    end_if(author);
}

void author_passage(Author *author, uint32_t e)
{
    const Rules *rules = author->rules;
    const Edge *edge = edge_at(rules->graph, e);
    const Way *way = &rules->ways[e];
    bool is_roll = rules->spots[edge->from].kind == SPOT_ROLL;

    say_passage(author, e);
    if (!is_roll)
        wound(author, e);
    if (!is_roll && way->player_damage) {
        begin_if(author, term(author, "$health > 0"));
        say_percent(author, "health", "health");
        end_if(author);
    }
    if (way->cost.count) {
        begin_if(author, term(author, "not %s", term_flag(author, way->mark)));
        add_items(author, way->cost, '-');
        say(author, author->script->edges[e].cost);
        end_if(author);
    }
    if (way->mark != edge_flag(rules, e))
        set_flag(author, way->mark);
    set_flag(author, edge_flag(rules, e));
    if (rules->spots[edge->to].battle != NONE &&
        rules->spots[edge->to].battle != rules->spots[edge->from].battle)
        ASSIGN(author, "$monster = %d", FULL_HEALTH);
    ASSIGN(author, "$moves = $moves + 1");
}

static void write_first_visit(Author *author, uint32_t node)
{
    const Spot *spot = &author->rules->spots[node];
    const NodeScript *lines = &author->script->nodes[node];

    say(author, lines->first);
    say(author, lines->treasure);
    say(author, lines->gain);
    add_items(author, spot->gives, '+');
    if (spot->heal) {
        ASSIGN(author, "$health = $health + %d", spot->heal);
        begin_if(author, term(author, "$health > %d", FULL_HEALTH));
        ASSIGN(author, "$health = %d", FULL_HEALTH);
        end_if(author);
        say_percent(author, "health", "health");
    }
}

static void write_switch(Author *author, uint32_t flag)
{
    const char *name =
        wording_name(&author->script->wording, author->rules->flags.items[flag].name);
    const char *variable = term_flag(author, flag);

    ASSIGN(author, "%s = not %s", variable, variable);
    begin_if(author, variable);
    say_word(author, "switchOn", name);
    branch(author, NULL);
    say_word(author, "switchOff", name);
    end_if(author);
}

static void write_arrival(Author *author, uint32_t node)
{
    const Spot *spot = &author->rules->spots[node];
    const NodeScript *lines = &author->script->nodes[node];

    if (script_is_place(author->script, node))
        say(author, lines->title);
    if (text_is(lines->first, lines->again) && !*lines->treasure && !*lines->gain && !spot->heal) {
        say(author, lines->first);
    } else {
        begin_if(author, term(author, "not %s", term_flag(author, node)));
        write_first_visit(author, node);
        if (*lines->again)
            branch(author, NULL);
        say(author, lines->again);
        end_if(author);
    }
    set_flag(author, node);
    set_flag(author, spot->visited);
    set_flag(author, spot->key);
    if (spot->toggles != NONE)
        write_switch(author, spot->toggles);
}

static void write_ending(Author *author, const char *word)
{
    if (text_is(word, "won"))
        say_value(author, word, term(author, "$moves"));
    else
        say_word(author, word, "");
    if (author->dialect->finish)
        author_line(author, author->dialect->finish, "");
}

static bool can_be_rolled(const Rules *rules, uint32_t edge)
{
    return rules->ways[edge].playable && rules->ways[edge].weight > 0;
}

static bool is_fatal(const Rules *rules, uint32_t edge)
{
    return rules->spots[edge_at(rules->graph, edge)->to].kind == SPOT_DEATH;
}

static int64_t harm_of(const Rules *rules, uint32_t edge)
{
    return is_fatal(rules, edge) ? INT32_MAX : rules->ways[edge].player_damage;
}

/* The consequence that comes after this one (or NONE) in order of harm, and then of the graph. */
static uint32_t next_mildest(const Rules *rules, uint32_t node, uint32_t last)
{
    int64_t floor = last == NONE ? INT64_MIN : harm_of(rules, last);
    uint32_t next = NONE;

    EACH_OUT (e, rules->graph, node)
        if (can_be_rolled(rules, e) &&
            (harm_of(rules, e) > floor || (harm_of(rules, e) == floor && e > last)) &&
            (next == NONE || harm_of(rules, e) < harm_of(rules, next)))
            next = e;
    return next;
}

static void write_best_roll(Author *author, uint32_t node)
{
    const Rules *rules = author->rules;
    uint32_t victory = rules->spots[node].victory, mild = NONE;
    size_t cases = 0;

    for (uint32_t e = victory != NONE ? victory : (mild = next_mildest(rules, node, NONE));
         e != NONE; e = mild = next_mildest(rules, node, mild)) {
        if (rules->ways[e].gate || cases)
            add_case(author, &cases, term_open(author, e));
        ASSIGN(author, "$way = %u", e);
        if (!rules->ways[e].gate)
            break;
    }
    if (cases)
        end_if(author);
}

/* The number of faces that show this consequence or an earlier one; with NONE, any. */
static const char *faces_up_to(Author *author, uint32_t node, uint32_t last)
{
    const Rules *rules = author->rules;
    const char *gated = "";
    Weight total = 0;
    int sure = 0;

    EACH_OUT (e, rules->graph, node)
        total += can_be_rolled(rules, e) ? rules->ways[e].weight : 0;
    EACH_OUT (e, rules->graph, node) {
        if (!can_be_rolled(rules, e) || e > last)
            continue;

        int faces = MAX((int)((double)rules->ways[e].weight / (double)total * FACES + 0.5), 1);
        if (rules->ways[e].gate)
            gated = term(author, "%s + %d * %s", gated, faces, term_open(author, e));
        else
            sure += faces;
    }
    return term(author, "%d%s", sure, gated);
}

static void write_consequence(Author *author, uint32_t node, uint32_t edge)
{
    const Way *way = &author->rules->ways[edge];
    uint32_t victory = author->rules->spots[node].victory;

    ASSIGN(author, "$way = %u", edge);
    wound(author, edge);
    if (way->monster_damage && victory != NONE && victory != edge &&
        !is_fatal(author->rules, edge)) {
        begin_if(author, term(author, "($monster <= 0) and ($health > 0) and %s",
                              term_open(author, victory)));
        ASSIGN(author, "$way = %u", victory);
        end_if(author);
    }
}

static void write_fair_roll(Author *author, uint32_t node)
{
    size_t cases = 0;

    ASSIGN(author, "$die = %s",
           fill(author, author->dialect->random, faces_up_to(author, node, NONE)));
    EACH_OUT (e, author->rules->graph, node) {
        if (can_be_rolled(author->rules, e)) {
            add_case(author, &cases, term(author, "$die <= %s", faces_up_to(author, node, e)));
            write_consequence(author, node, e);
        }
    }
    if (cases)
        end_if(author);
}

static void write_roll(Author *author, uint32_t node)
{
    size_t cases = 0;

    ASSIGN(author, "$way = -1");
    begin_if(author, term(author, "$best_dice"));
    write_best_roll(author, node);
    branch(author, NULL);
    write_fair_roll(author, node);
    end_if(author);
    EACH (exit, author->script->nodes[node].exits) {
        add_case(author, &cases, term(author, "$way == %u", *exit));
        author_passage(author, *exit);
        author_line(author, author->dialect->jump,
                    author->scenes[edge_at(author->rules->graph, *exit)->to]);
    }
    add_case(author, &cases, "true");
    write_ending(author, "stuck");
    end_if(author);
}

static void write_reasons(Author *author, uint32_t edge, const Gate *gate, size_t *cases)
{
    if (gate->kind == GATE_ALL) {
        for (const Gate *part = gate->parts; part; part = part->next)
            write_reasons(author, edge, part, cases);
        return;
    }
    add_case(author, cases, term(author, "not %s", term_gate(author, edge, gate)));
    say(author, arena_format(&author->arena, "(%s: %s)", author->script->edges[edge].link,
                             script_reason(author->script, edge, gate)));
}

static void write_choices(Author *author, uint32_t node)
{
    const Way *ways = author->rules->ways;
    const char *all_closed = "true";

    if (author->rules->spots[node].battle != NONE) {
        say_percent(author, "health", "health");
        say_percent(author, "foe", "monster");
    }
    EACH (exit, author->script->nodes[node].exits) {
        size_t cases = 0;

        if (ways[*exit].gate && !author->script->edges[*exit].hidden)
            write_reasons(author, *exit, ways[*exit].gate, &cases);
        if (cases)
            end_if(author);
        all_closed = all_closed && ways[*exit].gate
                         ? term(author, "%s and (not %s)", all_closed, term_open(author, *exit))
                         : NULL;
    }
    if (all_closed) {
        begin_if(author, all_closed);
        write_ending(author, "stuck");
        end_if(author);
    }
    EACH (exit, author->script->nodes[node].exits)
        author->dialect->offer(author, *exit, ways[*exit].gate ? term_open(author, *exit) : NULL);
}

static bool can_arrive_dying(const Rules *rules, uint32_t node)
{
    EACH_IN (e, rules->graph, node)
        if (rules->ways[e].player_damage > 0)
            return true;
    return false;
}

static void write_scene(Author *author, uint32_t node)
{
    SpotKind kind = author->rules->spots[node].kind;
    bool is_guarded = kind != SPOT_DEATH && can_arrive_dying(author->rules, node);

    author->dialect->begin_scene(author, node);
    if (is_guarded) {
        begin_if(author, term(author, "$health <= 0"));
        write_ending(author, "dead");
        author->dialect->finish ? end_if(author) : branch(author, NULL);
    }
    write_arrival(author, node);
    if (kind == SPOT_WIN || kind == SPOT_DEATH)
        write_ending(author, kind == SPOT_WIN ? "won" : "dead");
    else
        (kind == SPOT_ROLL ? write_roll : write_choices)(author, node);
    if (is_guarded && !author->dialect->finish)
        end_if(author);
}

void author_scenes(Author *author)
{
    for (uint32_t node = 0; node < author->rules->graph->nodes.count; node++)
        if (author->script->places.roles[node] != ROLE_PART)
            write_scene(author, node);
}

void author_declare(Author *author, bool best_dice)
{
    const char *declare = author->dialect->declare;

    author_line(author, declare, term(author, "$best_dice = %s", best_dice ? "true" : "false"));
    author_line(author, declare, term(author, "$health = %d", FULL_HEALTH));
    author_line(author, declare, term(author, "$monster = %d", FULL_HEALTH));
    author_line(author, declare, term(author, "$moves = 0"));
    author_line(author, declare, term(author, "$die = 0"));
    author_line(author, declare, term(author, "$way = -1"));
    for (size_t i = 0; i < author->rules->items.count; i++)
        author_line(author, declare, term(author, "%s = 0", author->items[i]));
    for (size_t i = 0; i < author->rules->flags.count; i++)
        if (author->flags[i])
            author_line(author, declare, term(author, "%s = false", author->flags[i]));
}

void author_open(Author *author, Buffer *out, const Dialect *dialect, const Script *script)
{
    const Rules *rules = script->rules;
    Buffer draft = {0};

    *author = (Author){dialect, script, rules, .out = &draft};
    author->scenes = ARENA_ARRAY(&author->arena, const char *, rules->graph->nodes.count);
    author->flags = ARENA_ARRAY(&author->arena, const char *, rules->flags.count);
    author->items = ARENA_ARRAY(&author->arena, const char *, rules->items.count);
    for (size_t i = 0; i < rules->graph->nodes.count; i++) {
        const char *name = label_get_text(node_at(rules->graph, i)->label, "nodeId");

        author->scenes[i] = term_name(author, "at", name ? name : node_at(rules->graph, i)->id);
    }
    for (size_t i = 0; i < rules->items.count; i++)
        author->items[i] = term(author, "$%s", term_name(author, "item", rules->items.items[i]));

    author_scenes(author); /* a first draft, to learn which flags are read */
    buffer_free(&draft);
    author->out = out;
}

void author_close(Author *author)
{
    table_free(&author->names);
    arena_free(&author->arena);
}
