#include "index.h"

#include <stdlib.h>

static size_t bucket_count(int doublings)
{
    return (size_t)1 << (PKF_FIRST_BUCKET_BITS + doublings);
}

static struct pkf_entry **buckets_of(const struct pkf_index *index)
{
    return index->buckets ? index->buckets : (struct pkf_entry **)index->first_buckets;
}

static struct pkf_entry **bucket_for(const struct pkf_index *index, uint64_t key)
{
    const uint64_t golden_ratio = 0x9E3779B97F4A7C15;
    uint64_t hash = key * golden_ratio;
    hash = (hash ^ hash >> 32) * golden_ratio;
    return &buckets_of(index)[hash >> (64 - PKF_FIRST_BUCKET_BITS - index->doublings)];
}

static void append(struct pkf_entry **bucket, struct pkf_entry *entry)
{
    if (!*bucket)
        *bucket = entry->previous = entry;
    entry->previous = (*bucket)->previous;
    entry->next = *bucket;
    entry->previous->next = entry->next->previous = entry;
}

static void detach(struct pkf_entry **bucket, struct pkf_entry *entry)
{
    entry->previous->next = entry->next;
    entry->next->previous = entry->previous;
    if (*bucket == entry)
        *bucket = entry->next == entry ? NULL : entry->next;
}

/* Without memory the table stays as it is, and is only slower. */
static void resize(struct pkf_index *index, int doublings)
{
    struct pkf_entry **fresh = doublings ? calloc(bucket_count(doublings), sizeof(void *)) : NULL;
    if (doublings && !fresh)
        return;
    struct pkf_entry **old = buckets_of(index), **allocated = index->buckets;
    size_t old_count = bucket_count(index->doublings);
    index->buckets = fresh;
    index->doublings = doublings;
    for (size_t i = 0; i < old_count; i++) {
        for (struct pkf_entry *entry; (entry = old[i]);) {
            detach(&old[i], entry);
            append(bucket_for(index, entry->key), entry);
        }
    }
    free(allocated);
}

void pkf_index_insert(struct pkf_index *index, struct pkf_entry *entry, uint64_t key)
{
    if (++index->count > 2 * bucket_count(index->doublings))
        resize(index, index->doublings + 1);
    entry->key = key;
    append(bucket_for(index, key), entry);
}

void pkf_index_remove(struct pkf_index *index, struct pkf_entry *entry)
{
    detach(bucket_for(index, entry->key), entry);
    if (--index->count < bucket_count(index->doublings) / 8 && index->doublings > 0)
        resize(index, index->doublings - 1);
}

struct pkf_entry *pkf_index_find(const struct pkf_index *index, uint64_t key)
{
    struct pkf_entry *first = *bucket_for(index, key), *entry = first;
    while (entry && entry->key != key)
        entry = entry->next == first ? NULL : entry->next;
    return entry;
}

void pkf_index_free(struct pkf_index *index)
{
    free(index->buckets);
}
