#include "exercise.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REQUIRE(condition)                                                                         \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fprintf(stderr, "%s does not hold; %s\n", #condition, pk_last_error());                \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

enum { WINDOW = 512, MAX_BUFFER_BYTES = 1 << 16 };

/* What must survive storing a type: its bounds, and the iov entries of a window that starts a
 * third of the way in. The count is 2, or 1 if two copies overflow. */
struct snapshot {
    int64_t count, size, lb, extent, true_lb, true_extent, entries, offset, listed, bytes;
    struct iovec list[WINDOW];
};

static void take_snapshot(pk_type *type, struct snapshot *s)
{
    memset(s, 0, sizeof *s);
    s->size = pk_type_size(type);
    pk_type_extent(type, &s->lb, &s->extent);
    pk_type_true_extent(type, &s->true_lb, &s->true_extent);
    s->count = pk_iov_count(2, type) >= 0 ? 2 : 1;
    s->entries = pk_iov_count(s->count, type);
    s->offset = s->size / 3;
    s->listed = pk_iov(NULL, s->count, type, s->offset, WINDOW, s->list, WINDOW, &s->bytes);
    REQUIRE(s->entries >= 0 && s->listed >= 0);
}

static void require_same(const struct snapshot *original, pk_type *copy)
{
    static struct snapshot snapshot;
    take_snapshot(copy, &snapshot);
    REQUIRE(memcmp(&snapshot, original, sizeof snapshot) == 0);
    pk_type_unref(copy);
}

/* The buffer ends where the window's bytes do, so the sanitizer sees any other access. */
static void pack_by_entries(pk_type *type, const struct snapshot *s)
{
    int64_t low = INT64_MAX, high = INT64_MIN;
    for (const struct iovec *entry = s->list; entry < s->list + s->listed; entry++) {
        int64_t start = (intptr_t)entry->iov_base, end = start + (int64_t)entry->iov_len;
        low = start < low ? start : low;
        high = end > high ? end : high;
    }
    if (s->listed == 0 || high - low > MAX_BUFFER_BYTES)
        return;

    uint8_t *data = malloc((size_t)(high - low)), packed[WINDOW], *next = packed;
    void *base = (void *)((uintptr_t)data - (uintptr_t)low);
    for (int64_t i = 0; i < high - low; i++)
        data[i] = (uint8_t)(i % 251);
    REQUIRE(pk_pack(base, s->count, type, s->offset, packed, WINDOW) == s->bytes);
    for (const struct iovec *entry = s->list; entry < s->list + s->listed; next += entry++->iov_len)
        REQUIRE(memcmp(next, data + ((intptr_t)entry->iov_base - low), entry->iov_len) == 0);
    REQUIRE(pk_unpack(packed, WINDOW, base, s->count, type, s->offset) == s->bytes);
    for (int64_t i = 0; i < high - low; i++)
        REQUIRE(data[i] == i % 251);

    /* A refusal is fine here: the element or the offset may not suit a sum. */
    pk_request *request;
    pk_iunpack(packed, WINDOW, base, s->count, type, s->offset,
               &(pk_options){.size = sizeof(pk_options), .op = PK_SUM}, NULL, &request);
    free(data);
}

void exercise(pk_type *type)
{
    static struct snapshot snapshot;
    take_snapshot(type, &snapshot);
    pack_by_entries(type, &snapshot);
    REQUIRE(pk_type_prepare(type, &(pk_options){.size = sizeof(pk_options), .threads = 2}) ==
            PK_OK);

    pk_type *copy;
    int64_t length = pk_type_serialize(type, NULL, 0);
    char *stored = malloc((size_t)length);
    REQUIRE(pk_type_serialize(type, stored, length) == length);
    REQUIRE(pk_type_deserialize(stored, length, &copy) == PK_OK);
    require_same(&snapshot, copy);
    free(stored);

    length = pk_type_describe(type, NULL, 0);
    stored = malloc((size_t)length + 1);
    REQUIRE(pk_type_describe(type, stored, length + 1) == length);
    REQUIRE(pk_type_parse(stored, -1, &copy) == PK_OK);
    require_same(&snapshot, copy);
    free(stored);
}
