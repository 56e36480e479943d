/* tiled.h - a level in the JSON format of the Tiled map editor. */
#ifndef DRAW_TILED_H
#define DRAW_TILED_H

#include "graph/filter.h"

/* Writes the map as the tool's document, and the tileset's image beside it unless one is there. */
GraphJob export_tiled;

#endif
