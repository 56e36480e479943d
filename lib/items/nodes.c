#include "items/nodes.h"

#include "base/text.h"

bool item_hangs_by(const Graph *graph, uint32_t edge)
{
    const Edge *e = edge_at(graph, edge);

    return text_is(label_kind(e->label), "part") && item_symbol(graph, e->to);
}

bool item_is_root(const Graph *graph, uint32_t node)
{
    if (!item_symbol(graph, node))
        return false;
    EACH_IN (e, graph, node)
        if (item_hangs_by(graph, e) && item_symbol(graph, edge_at(graph, e)->from))
            return false;
    return true;
}

bool item_is_whole_graph(const Graph *graph)
{
    size_t roots = 0;

    for (uint32_t node = 0; node < graph->nodes.count && roots < 2; node++) {
        if (!item_symbol(graph, node))
            return false;
        roots += item_is_root(graph, node);
    }
    return roots == 1;
}

static const json_t *summary_among(const json_t *members, const char **key)
{
    const json_t *member;
    const char *name;

    json_object_foreach ((json_t *)members, name, member) {
        if (!json_get_text(member, "text") || !json_get_text(member, "name") ||
            text_is(name, "params"))
            continue;
        if (key)
            *key = name;
        return member;
    }
    return NULL;
}

const json_t *item_summary(const Graph *graph, uint32_t root, const char **key)
{
    if (!item_is_root(graph, root))
        return NULL;

    const json_t *own = summary_among(label_value(node_at(graph, root)->label), key);
    return own || !item_is_whole_graph(graph) ? own : summary_among(graph->header, key);
}
