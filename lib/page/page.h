/* page.h - the game as one web page, which needs no server and no network. */
#ifndef PAGE_PAGE_H
#define PAGE_PAGE_H

#include "game/session.h"

/* Appends the page. It opens where the session's game stands. */
bool page_put(Buffer *out, const Session *session, Error *err);

#endif
