#include "base/file.h"

#include <stdio.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/text.h"

enum { CHUNK = 1 << 16, LARGEST_FILE_MB = 256 };

const char *file_display_name(const char *path)
{
    return text_is(path, "-") ? "stdin" : path;
}

size_t file_mark_length(const char *bytes, size_t length)
{
    return length >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

static bool read_all(FILE *in, const char *name, Buffer *contents, Error *err)
{
    while (!feof(in)) {
        buffer_reserve(contents, CHUNK);
        contents->length += fread(contents->bytes + contents->length, 1, CHUNK, in);
        if (ferror(in))
            return error_system(err, name);
        if (contents->length > (size_t)LARGEST_FILE_MB << 20)
            return error_set(err, "%s: larger than the limit of %d MB", name, LARGEST_FILE_MB);
    }
    return true;
}

static bool check_encoding(const char *text, size_t length, const char *name, Error *err)
{
    size_t valid = utf8_valid_length(text, length);
    Where at = {name, 1, 0};

    if (valid == length)
        return true;
    for (size_t i = 0; i < valid; i++)
        at.line += text[i] == '\n';
    return error_at(err, at, "not UTF-8 text; save the file as UTF-8");
}

const char *file_read(Arena *arena, const char *path, Error *err)
{
    const char *name = file_display_name(path);
    FILE *in = text_is(path, "-") ? stdin : fopen(path, "rb");
    Buffer contents = {0};

    if (!in) {
        error_system(err, name);
        return NULL;
    }
    bool ok = read_all(in, name, &contents, err);
    if (in != stdin)
        fclose(in);

    size_t length = contents.length;
    char *text = buffer_take(&contents);
    arena_adopt(arena, text, free);
    if (!ok || !check_encoding(text, length, name, err))
        return NULL;
    return text + file_mark_length(text, length);
}

const char *shipped_text(const char *path)
{
    for (const Shipped *file = shipped_files; file->path; file++)
        if (text_is(file->path, path))
            return file->text;
    return NULL;
}

const char *const *shelf_names(Arena *arena, Shelf shelf)
{
    VEC(const char *) names = {0};

    for (const Shipped *file = shipped_files; file->path; file++) {
        if (!text_starts(file->path, shelf.folder) || !text_ends(file->path, shelf.suffix))
            continue;
        const char *name = file->path + strlen(shelf.folder);
        if (!strchr(name, '/'))
            PUSH(names, arena_text(arena, name, strlen(name) - strlen(shelf.suffix)));
    }
    PUSH(names, NULL);
    arena_adopt(arena, names.items, free);
    return names.items;
}

bool shelf_open(Arena *arena, Shelf shelf, const char *name_or_path, Source *source, Error *err)
{
    const char *path = arena_format(arena, "%s%s%s", shelf.folder, name_or_path, shelf.suffix);
    bool is_word = !strpbrk(name_or_path, "/.") && !text_is(name_or_path, "-");

    *source = (Source){path, is_word ? shipped_text(path) : NULL, true};
    if (source->text)
        return true;
    if (is_word && access(name_or_path, F_OK) != 0)
        return error_unknown(err, (Where){0}, shelf.noun, name_or_path, shelf_names(arena, shelf));

    const char *name = arena_format(arena, "%s", file_display_name(name_or_path));
    *source = (Source){name, file_read(arena, name_or_path, err), false};
    return source->text != NULL;
}
