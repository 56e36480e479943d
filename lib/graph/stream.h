/* stream.h - graphs in and out, one JSON object per line.
 * Arguments are borrowed. Failures fill *err; nothing here prints diagnostics or exits. */
#ifndef GRAPH_STREAM_H
#define GRAPH_STREAM_H

#include <stdio.h>

#include "graph/graph.h"

typedef struct Stream Stream;

/* Reads each path in turn; "-" or an empty list means stdin. The paths must outlive the stream. */
Stream *stream_open(char *const *paths, int count);

/* Reads text that is already in memory. The name, for messages, must outlive the stream. */
Stream *stream_open_text(const char *text, const char *name);

/* The caller releases the result with graph_free(). NULL means the end, unless err->failed. */
Graph *stream_next(Stream *in, Error *err);

/* Accepts NULL. Graphs already returned stay valid. */
void stream_close(Stream *in);

/* Writes the whole graph, header to end line. A failure shows in ferror(out). */
void stream_write(FILE *out, const Graph *graph);

/* A node id as people give it, a string or a number, as text in the arena. NULL if neither. */
const char *stream_id_text(Arena *arena, const json_t *id);

#endif
