#include "page/page.h"

#include <inttypes.h>

#include "base/file.h"
#include "page/level.h"

/* Copies the template up to a slot, and returns what follows it. */
static const char *put_up_to(Buffer *out, const char *template, const char *slot)
{
    const char *at = strstr(template, slot);

    buffer_append(out, template, (size_t)(at - template));
    return at + strlen(slot);
}

/* Without a "<", nothing in a script element can end it or open a comment. */
static void put_level(Buffer *out, const Session *session)
{
    json_t *level = level_json(session);
    Buffer text = {0};

    json_put(&text, level);
    json_object_set_new(level, "fingerprint",
                        json_sprintf("%016" PRIx64, rng_for(0, buffer_text(&text), 0).state));
    text.length = 0;
    json_put(&text, level);
    for (const char *at = buffer_text(&text); *at; at++)
        *at == '<' ? buffer_puts(out, "\\u003c") : buffer_putc(out, *at);
    buffer_free(&text);
    json_decref(level);
}

static void put_scripts(Buffer *out, const Session *session)
{
    static const char *const paths[] = {
        "lib/page/assets/dice.js",   "lib/page/assets/state.js", "lib/page/assets/game.js",
        "lib/page/assets/record.js", "lib/page/assets/tell.js",  "lib/page/assets/atlas.js",
        "lib/page/assets/page.js",
    };

    buffer_puts(out, "\"use strict\";\n");
    if (session->game->story)
        buffer_puts(out, shipped_text("lib/story/assets/story.js"));
    for (size_t i = 0; i < COUNT(paths); i++)
        buffer_puts(out, shipped_text(paths[i]));
}

bool page_put(Buffer *out, const Session *session, Error *err)
{
    const char *rest = put_up_to(out, shipped_text("lib/page/assets/page.html"), "@STYLE@");

    buffer_puts(out, shipped_text("lib/page/assets/page.css"));
    rest = put_up_to(out, rest, "@LEVEL@");
    put_level(out, session);
    rest = put_up_to(out, rest, "@SCRIPT@");
    put_scripts(out, session);
    buffer_puts(out, rest);
    return !err->failed;
}
