/* edit.h - set and remove. Each changes a copy of a world's document, which is then compiled, so
 * an edit that would break the world fails whole. */
#ifndef STORY_EDIT_H
#define STORY_EDIT_H

#include "story/world.h"

typedef enum EditKind {
    EDIT_SDB,
    EDIT_CHARACTER,
    EDIT_CHARACTERISTIC,
    EDIT_ACTION,
    EDIT_PRECONDITION,
    EDIT_EXPRESSION,
} EditKind;

/* Case does not matter, nor does a final "s". */
bool edit_kind_read(const char *word, EditKind *kind, Error *err);

typedef struct Edit {
    EditKind kind;
    char *const *words; /* what narrows it down, such as a character and a uid */
    size_t word_count;
    const json_t *value; /* for set: one thing, or a list */

    /* Filled in as it runs. */
    const World *world;
    json_t *document;
    Error warning; /* of something that was absent, or already there */
} Edit;

/* Each gives a new world, or NULL. */
World *edit_set(Edit *edit, const World *world, Error *err);
World *edit_remove(Edit *edit, const World *world, Error *err);

/* For those two: makes edit->document, and compiles and releases it unless err is set. */
void edit_begin(Edit *edit, const World *world);
World *edit_finish(Edit *edit, Error *err);

/* The document's entry for one of the world's people. */
json_t *edit_character(const Edit *edit, uint32_t who);

/* The member as a list that can be changed, which it is first made into if need be. */
json_t *list_member(json_t *object, const char *key);

/* Borrows from the JSON that it is read from. */
typedef struct Characteristic {
    const char *name, *class_name, *type;
    json_t *value;
} Characteristic;

bool characteristic_read(const json_t *source, Characteristic *characteristic, Error *err);
void characteristic_store(json_t *character, const Characteristic *characteristic);

#endif
