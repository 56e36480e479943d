/* Labels that nothing refers to are kept a while, since the next graph of a batch will probably
 * want them again. They are swept out when the store has doubled in size. */
#include "graph/label.h"

#include "base/memory.h"
#include "base/table.h"

enum { FIRST_BUCKETS = 1024, SMALLEST_SWEEP = 1 << 20 };

static struct {
    Label **buckets;
    size_t bucket_count, count;
    size_t bulk, bulk_after_sweep; /* in bytes of text, roughly */
    uint64_t last_serial;
} store;

static size_t bulk_of(const Label *label)
{
    return sizeof *label + label->length;
}

static void file_away(Label *label)
{
    Label **bucket = &store.buckets[label->hash & (store.bucket_count - 1)];

    label->next_in_bucket = *bucket;
    *bucket = label;
    store.count++;
    store.bulk += bulk_of(label);
}

/* Moves the labels to a new array of buckets, and with sweep frees those that are unused. */
static void refile(size_t bucket_count, bool sweep)
{
    Label **old = store.buckets;
    size_t old_count = store.bucket_count;

    store.buckets = xcalloc(bucket_count, sizeof(Label *));
    store.bucket_count = bucket_count;
    store.count = store.bulk = 0;
    for (size_t i = 0; i < old_count; i++) {
        for (Label *label = old[i], *next; label; label = next) {
            next = label->next_in_bucket;
            if (sweep && label->references == 0) {
                json_decref(label->value);
                free(label);
            } else {
                file_away(label);
            }
        }
    }
    free(old);
}

static void make_room(void)
{
    bool sweep = store.bulk > store.bulk_after_sweep * 2 + SMALLEST_SWEEP;

    if (sweep || store.count >= store.bucket_count) {
        size_t bucket_count = FIRST_BUCKETS;
        while (bucket_count < store.count * 2)
            bucket_count *= 2;
        refile(bucket_count, sweep);
    }
    if (sweep)
        store.bulk_after_sweep = store.bulk;
}

Label *label_find(const char *text, size_t length)
{
    uint32_t hash = (uint32_t)hash_bytes(text, length);
    Label *label = store.count ? store.buckets[hash & (store.bucket_count - 1)] : NULL;

    for (; label; label = label->next_in_bucket)
        if (label->hash == hash && label->length == length && !memcmp(label->text, text, length))
            return label_retain(label);
    return NULL;
}

Label *label_add(const char *text, size_t length, json_t *value)
{
    Label *label = xmalloc(sizeof *label + length + 1);

    label->serial = ++store.last_serial;
    label->value = value;
    label->hash = (uint32_t)hash_bytes(text, length);
    label->references = 1;
    label->length = (uint32_t)length;
    memcpy(label->text, text, length);
    label->text[length] = '\0';
    make_room();
    file_away(label);
    return label;
}

Label *label_new(json_t *value)
{
    static Buffer text;

    if (!value)
        return NULL;
    text.length = 0;
    json_put(&text, value);

    Label *label = label_find(text.bytes, text.length);
    if (!label)
        return label_add(text.bytes, text.length, value);
    json_decref(value);
    return label;
}

Label *label_with(const Label *label, const char *key, json_t *value)
{
    json_t *copy = json_is_object(label_value(label)) ? json_copy(label->value) : json_object();

    if (value)
        json_object_set_new(copy, key, value);
    else
        json_object_del(copy, key);
    return label_new(copy);
}

const char *label_kind(const Label *label)
{
    const char *kind = json_string_value(label_value(label));

    if (!kind)
        kind = label_get_text(label, "type");
    return kind ? kind : label_get_text(label, "name");
}
