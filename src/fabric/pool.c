#include "pool.h"

#include <stdlib.h>
#include <sys/mman.h>

#include "region.h"
#include "state.h"

enum { FIRST_SLAB_BYTES = 64 << 10 };

struct pkf_free_item {
    struct pkf_free_item *next;
    void *descriptor;
};

static void free_slab(const struct pkf_pool *pool, struct pkf_slab *slab)
{
    pkf_deregister(&slab->region);
    if (slab->items != MAP_FAILED)
        munmap(slab->items, slab->count * pool->item_bytes);
    free(slab);
}

/* Each slab is twice the last, so there are few to search. */
static pk_status grow(pk_fabric *fabric, struct pkf_pool *pool)
{
    struct pkf_slab *slab = calloc(1, sizeof *slab);
    if (!slab)
        return pkf_out_of_memory();
    slab->count = pool->slabs ? 2 * pool->slabs->count : FIRST_SLAB_BYTES / pool->item_bytes + 1;
    size_t bytes = slab->count * pool->item_bytes;
    slab->items = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    pk_status status = slab->items == MAP_FAILED ? pkf_out_of_memory() : PK_OK;
    if (status == PK_OK && fabric->traits.needs_local_mr)
        status = pkf_register(fabric, (struct iovec){slab->items, bytes}, PKF_ON_HOST,
                              PKF_LOCAL_ACCESS, &slab->region);
    if (status != PK_OK) {
        free_slab(pool, slab);
        return status;
    }

    slab->next = pool->slabs;
    pool->slabs = slab;
    for (size_t i = 0; i < slab->count; i++)
        pkf_pool_put(&(struct pkf_item){pool, slab->items + i * pool->item_bytes,
                                        slab->region ? fi_mr_desc(slab->region) : NULL});
    return PK_OK;
}

pk_status pkf_pool_get(pk_fabric *fabric, struct pkf_pool *pool, struct pkf_item *item)
{
    while (!pool->free_items)
        PKF_TRY(grow(fabric, pool));
    *item = (struct pkf_item){pool, pool->free_items, pool->free_items->descriptor};
    pool->free_items = pool->free_items->next;
    return PK_OK;
}

void pkf_pool_put(struct pkf_item *item)
{
    struct pkf_item given = *item; /* `item` may lie in the memory that is freed */
    if (!given.memory)
        return;
    item->memory = NULL;
    struct pkf_free_item *node = given.memory;
    *node = (struct pkf_free_item){given.pool->free_items, given.descriptor};
    given.pool->free_items = node;
}

bool pkf_pool_holds(const struct pkf_pool *pool, const void *address)
{
    for (const struct pkf_slab *slab = pool->slabs; slab; slab = slab->next)
        if ((uintptr_t)address - (uintptr_t)slab->items < slab->count * pool->item_bytes)
            return true;
    return false;
}

void pkf_pool_free(struct pkf_pool *pool)
{
    for (struct pkf_slab *slab = pool->slabs, *next; slab; slab = next) {
        next = slab->next;
        free_slab(pool, slab);
    }
}
