/* Stores each distinct table once, in a hash table that only grows and so needs no lock. Once the
 * static pool is used up, a new table is its node's own, and is freed with it. */
#include <stdlib.h>
#include <string.h>

#include "frontend/base/static_pool.h"
#include "strategy.h"

enum { BUCKET_BITS = 12 };

struct entry {
    const struct entry *next;
    size_t bytes;
    struct pki_binding binding; /* and its table */
};

static size_t bucket_of(const struct pki_binding *draft, size_t bytes)
{
    uint64_t hash = 0;
    for (size_t at = 0; at < bytes; at += sizeof hash) {
        uint64_t word;
        memcpy(&word, (const char *)draft + at, sizeof word);
        hash = (hash << 5 | hash >> 59) + word;
    }
    return hash * 0x9E3779B97F4A7C15 >> (64 - BUCKET_BITS);
}

void pki_free_binding(const struct pki_attachment *binding)
{
    free((void *)binding);
}

const struct pki_binding *pki_share_binding(const struct pki_binding *draft, size_t bytes)
{
    static _Atomic(const struct entry *) buckets[1 << BUCKET_BITS];
    assert(bytes % sizeof(uint64_t) == 0 && !draft->attachment.release);
    _Atomic(const struct entry *) *bucket = &buckets[bucket_of(draft, bytes)];
    for (const struct entry *entry = *bucket; entry; entry = entry->next)
        if (entry->bytes == bytes && memcmp(&entry->binding, draft, bytes) == 0)
            return &entry->binding;

    /* Threads that race may each add the same table, which does no harm. */
    struct entry *entry = pki_allocate_static(offsetof(struct entry, binding) + bytes);
    struct pki_binding *copy = entry ? &entry->binding : malloc(bytes);
    if (!copy)
        return NULL;
    memcpy(copy, draft, bytes);
    if (!entry) {
        copy->attachment.release = pki_free_binding;
        return copy;
    }
    entry->bytes = bytes;
    entry->next = *bucket;
    while (!atomic_compare_exchange_weak(bucket, &entry->next, entry))
        ;
    return copy;
}
