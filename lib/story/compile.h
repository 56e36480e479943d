/* compile.h - from a document to a World, noting every fault on the way. */
#ifndef STORY_COMPILE_H
#define STORY_COMPILE_H

#include "story/faults.h"
#include "story/world.h"

/* Keeps a reference to the document. The world may be run only if no fault is fatal. */
World *world_compile(json_t *document, Faults *faults);

/* The same, but NULL if a fault is fatal. */
World *world_from_document(json_t *document, Error *err);

/* Reads the actions of a person whose world has its classes and people. */
void tree_compile(World *world, Person *person, Faults *faults);

/* Expects each of the keys, in a list that ends with NULL, to hold text if it is there. */
bool expect_texts(const json_t *object, const char *const *keys, Error *err);

#endif
