#include "base/progress.h"

#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum { PATIENCE_MS = 1000, REFRESH_MS = 200 };

static const char *tool_name;
static int64_t due_ms;
static bool showing;

static int64_t now_ms(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * INT64_C(1000) + now.tv_nsec / 1000000;
}

void progress_enable(const char *tool)
{
    tool_name = isatty(STDERR_FILENO) ? tool : NULL;
    due_ms = now_ms() + PATIENCE_MS;
}

void progress_show(int64_t done, int64_t total, const char *things)
{
    if (!tool_name || now_ms() < due_ms)
        return;
    fprintf(stderr, "\r%s: %" PRId64, tool_name, done);
    if (total > 0)
        fprintf(stderr, " of %" PRId64, total);
    fprintf(stderr, " %s\033[K\r", things);
    fflush(stderr);
    due_ms = now_ms() + REFRESH_MS;
    showing = true;
}

void progress_erase(void)
{
    if (showing) {
        fputs("\r\033[K", stderr);
        fflush(stderr);
    }
    showing = false;
}
