/* A free list of equal items, registered if the provider requires that. The last one freed is the
 * first reused, so the same few stay in the cache. */
#ifndef PKF_POOL_H
#define PKF_POOL_H

#include <stdbool.h>

#include "error.h"

struct pkf_slab {
    struct pkf_slab *next;
    struct fid_mr *region;
    char *items;
    size_t count;
};

struct pkf_pool {
    size_t item_bytes;
    struct pkf_slab *slabs;
    struct pkf_free_item *free_items;
};

struct pkf_item {
    struct pkf_pool *pool;
    void *memory, *descriptor;
};

/* The pool overwrites only the first two words of a free item. */
pk_status pkf_pool_get(pk_fabric *fabric, struct pkf_pool *pool, struct pkf_item *item);

/* Sets item->memory to NULL; does nothing if it is NULL already. */
void pkf_pool_put(struct pkf_item *item);

bool pkf_pool_holds(const struct pkf_pool *pool, const void *address);
void pkf_pool_free(struct pkf_pool *pool);

#endif
