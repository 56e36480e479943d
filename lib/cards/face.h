/* face.h - one card, in SVG. A unit is a tenth of a millimetre. */
#ifndef CARDS_FACE_H
#define CARDS_FACE_H

#include "base/json.h"

/* Poker size: 2.5 by 3.5 inches. */
enum { CARD_WIDTH = 635, CARD_HEIGHT = 889 };

/* Appends a group with its corner at x, y. Of an item's summary it shows the name, the rules (or
 * else the text), and whichever it has of cost, attack, health, type (or else kind) and colour. */
void card_put_face(Buffer *out, const json_t *summary, uint64_t seed, double x, double y);

#endif
