/* graphml.h - GraphML, the XML that yEd, Gephi and NetworkX read. */
#ifndef FORMAT_GRAPHML_H
#define FORMAT_GRAPHML_H

#include "graph/graph.h"

/* Appends a document. A nested value becomes a key for each scalar in it, named by its path. */
void graphml_put(Buffer *out, const Graph *graph);

#endif
