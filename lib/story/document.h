/* document.h - a world as part of a graph: a "world" node, with "character" nodes below it and
 * "action" nodes below them, all hung by "part" edges. In a dungeon, the world and its characters
 * hang from rooms too; a document has that node's id as their "room". */
#ifndef STORY_DOCUMENT_H
#define STORY_DOCUMENT_H

#include "story/world.h"

enum { WORLD_FORMAT = 1 };

/* The first node that is a world, or NONE. */
uint32_t world_root(const Graph *graph);

/* A new document, whose inner values belong to the labels: copy those before changing them. */
json_t *document_read(const Graph *graph, Error *err);

/* Reads and checks the world of a graph. */
World *world_read(const Graph *graph, Error *err);

/* Removes the graph's world, if it has one, and closes the holes. */
void world_erase(Graph *graph);

/* Puts a world in place of any that the graph has. */
void world_write(Graph *graph, const World *world);

#endif
