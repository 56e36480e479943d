#include "story/edit.h"

#include "base/text.h"
#include "story/compile.h"
#include "story/state.h"

bool edit_kind_read(const char *word, EditKind *kind, Error *err)
{
    static const char *const kinds[] = {
        "sdb", "character", "characteristic", "action", "precondition", "expression", NULL};
    Buffer plain = {0};

    text_change_case(&plain, word, false);
    plain.length -= text_ends(buffer_text(&plain), "s");

    int index = text_index(buffer_text(&plain), kinds);
    buffer_free(&plain);
    if (index < 0)
        return error_unknown(err, (Where){0}, "kind", word, kinds);
    *kind = (EditKind)index;
    return true;
}

void edit_begin(Edit *edit, const World *world)
{
    json_t *shared = world_document(world);

    edit->world = world;
    edit->document = json_deep_copy(shared);
    error_clear(&edit->warning);
    json_decref(shared);
}

World *edit_finish(Edit *edit, Error *err)
{
    World *world = err->failed ? NULL : world_from_document(edit->document, err);

    json_decref(edit->document);
    return world;
}

json_t *edit_character(const Edit *edit, uint32_t who)
{
    return json_array_get(json_object_get(edit->document, "characters"), who);
}

json_t *list_member(json_t *object, const char *key)
{
    json_t *member = json_object_get(object, key);

    if (!json_is_array(member))
        json_object_set_new(object, key,
                            listed_count(member) ? json_pack("[O]", member) : json_array());
    return json_object_get(object, key);
}

bool characteristic_read(const json_t *source, Characteristic *characteristic, Error *err)
{
    *characteristic =
        (Characteristic){json_get_text(source, "name"), json_get_text(source, "class"),
                         json_get_text(source, "type"), json_object_get(source, "value")};
    if (characteristic->name && characteristic->class_name && characteristic->type &&
        characteristic->value)
        return true;
    error_set(err, "expected an object with the strings \"name\", \"class\" and \"type\", and a "
                   "\"value\"");
    return false;
}

static json_t *object_member(json_t *object, const char *key)
{
    if (!json_object_get(object, key))
        json_object_set_new(object, key, json_object());
    return json_object_get(object, key);
}

void characteristic_store(json_t *character, const Characteristic *characteristic)
{
    json_t *types = object_member(object_member(character, "values"), characteristic->class_name);
    json_object_set(types, characteristic->type, characteristic->value);
}
