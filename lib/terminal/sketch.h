/* sketch.h - the map of what the player has seen: the floor plan where there is a layout, a grid
 * where places have x and y, and else an outline. */
#ifndef TERMINAL_SKETCH_H
#define TERMINAL_SKETCH_H

#include "game/session.h"
#include "terminal/screen.h"

bool sketch_show(const Screen *screen, const Session *session, Error *err);

#endif
