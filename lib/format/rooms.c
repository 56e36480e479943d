#include "format/rooms.h"

#include "base/text.h"

void rooms_style_edge(const Graph *graph, uint32_t edge, json_t *attributes)
{
    const Label *label = edge_at(graph, edge)->label;
    const char *kind = label_kind(label), *caption = json_get_text(attributes, "label");
    bool has_encounter = text_is(kind, "monster") || text_is(kind, "puzzle");

    if (json_is_true(label_get(label, "twoWay")))
        json_object_set_new(attributes, "dir", json_string("none"));
    if (!has_encounter && (text_is(caption, kind) || text_is(caption, "path")))
        json_object_del(attributes, "label");
    else if (has_encounter && caption && !text_is(caption, kind) && !text_is(caption, "path"))
        json_object_set_new(attributes, "label", json_sprintf("%s\n%s", caption, kind));
    else if (has_encounter)
        json_object_set_new(attributes, "label", json_string(kind));
}
