/* label.h - the value on a node or edge.
 * A label never changes, and equal labels are one object, so == compares them. Each keeps its JSON
 * text, which spares Jansson most reading and all writing. NULL is the absent label.
 * Functions that return a Label give the caller a reference to release. */
#ifndef GRAPH_LABEL_H
#define GRAPH_LABEL_H

#include <stdint.h>

#include "base/json.h"

typedef struct Label {
    uint64_t serial; /* never reused, so a verdict on a label can be remembered by it */
    json_t *value;
    struct Label *next_in_bucket;
    uint32_t hash, references, length;
    char text[];
} Label;

/* Takes over the reference to value, which nobody may change afterwards. */
Label *label_new(json_t *value);

/* The label with that JSON text, if there is one already. */
Label *label_find(const char *text, size_t length);

/* As label_new, after label_find has failed for the text that json_put gives for value. */
Label *label_add(const char *text, size_t length, json_t *value);

/* A copy with one member set to value (which it takes over), or removed if value is NULL.
 * A label that is not an object counts as an empty one. */
Label *label_with(const Label *label, const char *key, json_t *value);

static inline Label *label_retain(Label *label)
{
    if (label)
        label->references++;
    return label;
}

static inline void label_release(Label *label)
{
    if (label)
        label->references--;
}

/* These borrow from the label, and give NULL for whatever is not there. */
static inline json_t *label_value(const Label *label)
{
    return label ? label->value : NULL;
}

static inline json_t *label_get(const Label *label, const char *key)
{
    return json_object_get(label_value(label), key);
}

static inline const char *label_get_text(const Label *label, const char *key)
{
    return json_get_text(label_value(label), key);
}

/* What kind of thing is labelled: a string label itself, or else its type or name. */
const char *label_kind(const Label *label);

#endif
