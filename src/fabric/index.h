/* A hash table whose entries lie in their owners. Those with one key keep the order of their
 * insertion. It starts as all zeros, and no call can fail. */
#ifndef PKF_INDEX_H
#define PKF_INDEX_H

#include <stddef.h>
#include <stdint.h>

struct pkf_entry {
    struct pkf_entry *next, *previous; /* in its bucket's ring */
    uint64_t key;
};

enum { PKF_FIRST_BUCKET_BITS = 6 };

struct pkf_index {
    size_t count;
    int doublings;
    struct pkf_entry **buckets; /* NULL while the first ones serve */
    struct pkf_entry *first_buckets[1 << PKF_FIRST_BUCKET_BITS];
};

void pkf_index_insert(struct pkf_index *index, struct pkf_entry *entry, uint64_t key);
void pkf_index_remove(struct pkf_index *index, struct pkf_entry *entry);

/* The oldest entry with this key, or NULL. */
struct pkf_entry *pkf_index_find(const struct pkf_index *index, uint64_t key);

/* Leaves the entries alone. */
void pkf_index_free(struct pkf_index *index);

#endif
