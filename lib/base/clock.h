/* clock.h - time that has passed, for progress and time limits. */
#ifndef BASE_CLOCK_H
#define BASE_CLOCK_H

#include <time.h>

/* From some fixed moment, whatever is done to the system's date. */
static inline double clock_seconds(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

#endif
