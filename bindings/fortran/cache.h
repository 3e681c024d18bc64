/* The layouts of the sections that a thread has moved lately. Each thread has its own, so a lookup
 * takes no lock and writes nothing that others read. */
#ifndef PKF_CACHE_H
#define PKF_CACHE_H

#include "array.h"

/* What all arrays share whose descriptors differ only in the address and the lower bounds. */
struct pkf_layout {
    pk_type *type;
    int64_t bytes;
    uintptr_t below, above; /* how far the elements reach from the address */
};

/* NULL if the call has failed. The layout is the cache's, and outlasts this thread's next call of
 * this function. */
const struct pkf_layout *pkf_layout_of(struct pkf_call call, const struct pkf_array *array);

/* The same if it is at hand, for a descriptor that need not have been checked; otherwise NULL. */
const struct pkf_layout *pkf_recent_layout(const CFI_cdesc_t *array);

#endif
