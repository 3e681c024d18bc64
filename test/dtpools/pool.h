/* Owns layouts and their arrays, so that a test frees them all with one call. */
#ifndef DTP_POOL_H
#define DTP_POOL_H

#include <stddef.h>
#include <stdint.h>

/* All zero is an empty pool. */
struct dtp_pool {
    struct dtp_allocation *newest;
};

/* Zeroed. Ends the program if memory runs out. */
void *dtp_allocate(struct dtp_pool *pool, int64_t count, size_t size);

static inline int64_t *dtp_numbers(struct dtp_pool *pool, int64_t count)
{
    return dtp_allocate(pool, count, sizeof(int64_t));
}

void dtp_empty(struct dtp_pool *pool);

#endif
