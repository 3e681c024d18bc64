#include "static_pool.h"

#include <stdatomic.h>

enum { POOL_BYTES = 8 << 20, ALIGNMENT = 64 };

void *pki_allocate_static(size_t bytes)
{
    static _Alignas(ALIGNMENT) char pool[POOL_BYTES];
    static atomic_size_t used;
    bytes = (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (used + bytes > POOL_BYTES)
        return NULL;
    size_t start = atomic_fetch_add(&used, bytes);
    return start + bytes <= POOL_BYTES ? pool + start : NULL;
}
