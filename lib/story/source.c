#include "story/source.h"

#include <sys/stat.h>

#include "base/file.h"
#include "base/text.h"
#include "story/compile.h"
#include "story/document.h"
#include "story/lint.h"

enum { MOST_FAULTS_SHOWN = 100 };

static bool is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool source_has_files(const StoryFiles *files)
{
    return files->sdb || files->characters || files->characteristics || files->actions.count;
}

static json_t *read_source(Arena *arena, const char *word, StoryFiles files, Faults *faults,
                           Error *err)
{
    bool shipped = word && shipped_text(arena_format(arena, "worlds/%s.gg", word));

    if (word && (shipped || !is_folder(word)) && !source_has_files(&files))
        return files_read_whole(arena, word, faults, err);
    files.folder = word;
    return files_read(arena, &files, faults, err);
}

/* Says all but the last fatal fault, which becomes the tool's error. */
static void report_faults(Cli *cli, const Faults *faults)
{
    size_t fatal_left = faults->fatal_count, shown = 0;

    EACH (fault, faults->list) {
        if (fault->fatal && --fatal_left == 0)
            error_set(&cli->err, "%s", fault->text);
        else if ((fault->fatal || !cli->quiet) && shown++ < MOST_FAULTS_SHOWN)
            cli_say(cli, "%s%s", fault->fatal ? "" : "warning: ", fault->text);
    }
    if (shown > MOST_FAULTS_SHOWN)
        cli_say(cli, "and %zu more, which gg-story lint lists", shown - MOST_FAULTS_SHOWN);
}

World *source_load(Cli *cli, const char *word, const StoryFiles *files)
{
    Arena arena = {0};
    Faults faults = {0};
    json_t *document = read_source(&arena, word, *files, &faults, &cli->err);
    World *world = document ? world_compile(document, &faults) : NULL;

    if (world)
        report_faults(cli, &faults);
    faults_free(&faults);
    json_decref(document);
    arena_free(&arena);
    if (!cli->err.failed)
        return world;
    world_free(world);
    return NULL;
}

/* Takes over the document and the faults. */
static bool lint_document(Cli *cli, json_t *document, Faults *faults)
{
    World *world = document ? world_compile(document, faults) : NULL;
    FILE *out = world ? cli_output(cli) : NULL;

    if (out) {
        world_lint(world, faults);
        cli->said_no = cli->said_no || faults->list.count > 0;
        EACH (fault, faults->list) {
            text_print_safely(out, fault->text);
            fputc('\n', out);
        }
    }
    world_free(world);
    faults_free(faults);
    json_decref(document);
    return out != NULL;
}

bool source_lint(Cli *cli, const char *word, const StoryFiles *files)
{
    Arena arena = {0};
    Faults faults = {0};
    bool ok = lint_document(cli, read_source(&arena, word, *files, &faults, &cli->err), &faults);

    arena_free(&arena);
    return ok;
}

bool source_lint_graph(Cli *cli, Graph *graph, void *context)
{
    (void)context;
    return lint_document(cli, document_read(graph, &cli->err), &(Faults){0});
}
