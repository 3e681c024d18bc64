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

enum { WINDOW = 512, LARGEST_BUFFER = 1 << 16 };

/* Of two copies, or of one if two overflow: the count, the bounds, and entries from the middle. */
struct portrait {
    int64_t count, size, lb, extent, true_lb, true_extent, entries, offset, listed, bytes;
    struct iovec list[WINDOW];
};

static void portray(pk_type *type, struct portrait *p)
{
    memset(p, 0, sizeof *p);
    p->size = pk_type_size(type);
    pk_type_extent(type, &p->lb, &p->extent);
    pk_type_true_extent(type, &p->true_lb, &p->true_extent);
    p->count = pk_iov_count(2, type) >= 0 ? 2 : 1;
    p->entries = pk_iov_count(p->count, type);
    p->offset = p->size / 3;
    p->listed = pk_iov(NULL, p->count, type, p->offset, WINDOW, p->list, WINDOW, &p->bytes);
    REQUIRE(p->entries >= 0 && p->listed >= 0);
}

static void require_same(const struct portrait *original, pk_type *copy)
{
    static struct portrait portrait;
    portray(copy, &portrait);
    REQUIRE(memcmp(&portrait, original, sizeof portrait) == 0);
    pk_type_unref(copy);
}

/* The buffer ends where the window's bytes do, so the sanitizer sees any other access. */
static void pack_by_entries(pk_type *type, const struct portrait *p)
{
    int64_t low = INT64_MAX, high = INT64_MIN;
    for (const struct iovec *entry = p->list; entry < p->list + p->listed; entry++) {
        int64_t start = (intptr_t)entry->iov_base, end = start + (int64_t)entry->iov_len;
        low = start < low ? start : low;
        high = end > high ? end : high;
    }
    if (p->listed == 0 || high - low > LARGEST_BUFFER)
        return;

    uint8_t *data = malloc((size_t)(high - low)), packed[WINDOW], *next = packed;
    void *base = (void *)((uintptr_t)data - (uintptr_t)low);
    for (int64_t i = 0; i < high - low; i++)
        data[i] = (uint8_t)(i % 251);
    REQUIRE(pk_pack(base, p->count, type, p->offset, packed, WINDOW) == p->bytes);
    for (const struct iovec *entry = p->list; entry < p->list + p->listed; next += entry++->iov_len)
        REQUIRE(memcmp(next, data + ((intptr_t)entry->iov_base - low), entry->iov_len) == 0);
    REQUIRE(pk_unpack(packed, WINDOW, base, p->count, type, p->offset) == p->bytes);
    for (int64_t i = 0; i < high - low; i++)
        REQUIRE(data[i] == i % 251);

    /* A refusal is fine here: the element or the offset may not suit a sum. */
    pk_request *request;
    pk_iunpack(packed, WINDOW, base, p->count, type, p->offset,
               &(pk_options){.size = sizeof(pk_options), .op = PK_SUM}, NULL, &request);
    free(data);
}

void exercise(pk_type *type)
{
    static struct portrait portrait;
    portray(type, &portrait);
    pack_by_entries(type, &portrait);
    REQUIRE(pk_type_prepare(type, &(pk_options){.size = sizeof(pk_options), .threads = 2}) ==
            PK_OK);

    pk_type *copy;
    int64_t length = pk_type_serialize(type, NULL, 0);
    char *stored = malloc((size_t)length);
    REQUIRE(pk_type_serialize(type, stored, length) == length);
    REQUIRE(pk_type_deserialize(stored, length, &copy) == PK_OK);
    require_same(&portrait, copy);
    free(stored);

    length = pk_type_describe(type, NULL, 0);
    stored = malloc((size_t)length + 1);
    REQUIRE(pk_type_describe(type, stored, length + 1) == length);
    REQUIRE(pk_type_parse(stored, -1, &copy) == PK_OK);
    require_same(&portrait, copy);
    free(stored);
}
