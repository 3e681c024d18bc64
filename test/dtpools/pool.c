#include "pool.h"

#include <err.h>
#include <stdlib.h>

struct dtp_allocation {
    struct dtp_allocation *older;
    max_align_t bytes[];
};

void *dtp_allocate(struct dtp_pool *pool, int64_t count, size_t size)
{
    struct dtp_allocation *allocation = calloc(1, sizeof *allocation + (size_t)count * size);
    if (!allocation)
        errx(EXIT_FAILURE, "no memory for %zu times %zu bytes", (size_t)count, size);
    allocation->older = pool->newest;
    pool->newest = allocation;
    return allocation->bytes;
}

void dtp_empty(struct dtp_pool *pool)
{
    while (pool->newest) {
        struct dtp_allocation *older = pool->newest->older;
        free(pool->newest);
        pool->newest = older;
    }
}
