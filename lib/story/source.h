/* source.h - the world that a command line names, with its faults reported. */
#ifndef STORY_SOURCE_H
#define STORY_SOURCE_H

#include "story/files.h"

/* Whether the options name any of StoryTree's files. */
bool source_has_files(const StoryFiles *files);

/* The word, which may be NULL, is a shipped world, a world file, a stream or a folder. Every fault
 * is said on stderr; if one is fatal, the last such is left in cli->err and the result is NULL. */
World *source_load(Cli *cli, const char *word, const StoryFiles *files);

/* These write every finding to the tool's output, and make the status 1 if there is any. */
bool source_lint(Cli *cli, const char *word, const StoryFiles *files);
bool source_lint_graph(Cli *cli, Graph *graph, void *context);

#endif
