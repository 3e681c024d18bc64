/* Divides an operand's stream into regions, each of which lies in one kind of memory. */
#ifndef PKI_CUDA_REGIONS_H
#define PKI_CUDA_REGIONS_H

#include "backend/cuda/driver/attributes.h"
#include "frontend/exec/operand.h"

enum { PKI_CACHED_RANGES = 16, PKI_CACHED_PAGES = 256 };

/* Caches pointer attributes for one call only, since memory may be freed and its address reused. */
struct pki_attribute_cache {
    int64_t queries;
    const struct pki_node *mixed_list;
    struct pki_attributes ranges[PKI_CACHED_RANGES]; /* the latest results */
    uintptr_t host_pages[PKI_CACHED_PAGES];          /* in use once `ranges` is full */
};

/* The rest is large, and need not be initialised. */
static inline void pki_clear_cache(struct pki_attribute_cache *cache)
{
    cache->queries = 0;
    cache->mixed_list = NULL;
}

struct pki_region {
    struct pki_attributes attrs;
    int64_t end; /* in bytes from the operand's offset */
};

/* Finds the region that begins at `start`. It ends at `end` or before. */
pk_status pki_find_region(struct pki_attribute_cache *cache, const struct pki_operand *operand,
                          int64_t start, int64_t end, struct pki_region *region);

#endif
