#include "device_pool.h"

#include <dlfcn.h>
#include <stdlib.h>

#include "region.h"
#include "state.h"

enum { POOL_BYTES = 8 << 20, LEAST_BUFFERS = 2, MOST_BUFFERS = 64 };

/* The few calls of cuda.h that this needs. Each gives 0 for success. The library builds without
 * that header, and a program that has device memory has loaded the driver. */
struct driver {
    int (*device_get)(int *device, int ordinal);
    int (*retain_context)(void **context, int device);
    int (*release_context)(int device);
    int (*push_context)(void *context);
    int (*pop_context)(void **context);
    int (*allocate)(uintptr_t *memory, size_t bytes);
    int (*free)(uintptr_t memory);
};

struct pkf_device_pool {
    void *library, *context;
    struct driver driver;
    int ordinal, device;
    uintptr_t memory;
    struct fid_mr *region;
    uint64_t free_buffers; /* one bit each */
};

static bool find_driver(struct pkf_device_pool *pool)
{
    pool->library = dlopen("libcuda.so.1", RTLD_LAZY | RTLD_NOLOAD);
#define FIND(member, name) (*(void **)&pool->driver.member = dlsym(pool->library, name))
    return pool->library && FIND(device_get, "cuDeviceGet") &&
           FIND(retain_context, "cuDevicePrimaryCtxRetain") &&
           FIND(release_context, "cuDevicePrimaryCtxRelease_v2") &&
           FIND(push_context, "cuCtxPushCurrent_v2") && FIND(pop_context, "cuCtxPopCurrent_v2") &&
           FIND(allocate, "cuMemAlloc_v2") && FIND(free, "cuMemFree_v2");
}

/* If any step fails, the pool has no buffers. */
static void fill_pool(pk_fabric *fabric, struct pkf_device_pool *pool)
{
    const struct driver *driver = &pool->driver;
    int64_t count = pkf_min(pkf_max(POOL_BYTES / fabric->chunk_bytes, LEAST_BUFFERS), MOST_BUFFERS);
    size_t bytes = (size_t)(count * fabric->chunk_bytes);
    if (!find_driver(pool) || driver->device_get(&pool->device, pool->ordinal) != 0 ||
        driver->retain_context(&pool->context, pool->device) != 0 ||
        driver->push_context(pool->context) != 0)
        return;
    if (driver->allocate(&pool->memory, bytes) == 0 &&
        pkf_register(fabric, (struct iovec){(void *)pool->memory, bytes}, pool->ordinal,
                     PKF_LOCAL_ACCESS, &pool->region) == PK_OK)
        pool->free_buffers = UINT64_MAX >> (MOST_BUFFERS - count);
    driver->pop_context(&(void *){NULL});
}

void *pkf_take_device_bounce(pk_fabric *fabric, int device, void **descriptor)
{
    struct pkf_device_pool *pool = fabric->device_pool;
    if (!pool && (pool = fabric->device_pool = calloc(1, sizeof *pool))) {
        pool->ordinal = device;
        fill_pool(fabric, pool);
    }
    if (!pool || pool->ordinal != device || !pool->free_buffers)
        return NULL;
    int64_t number = __builtin_ctzll(pool->free_buffers);
    pool->free_buffers &= pool->free_buffers - 1;
    *descriptor = fi_mr_desc(pool->region);
    return (void *)(pool->memory + (uintptr_t)(number * fabric->chunk_bytes));
}

void pkf_return_device_bounce(pk_fabric *fabric, const void *memory)
{
    struct pkf_device_pool *pool = fabric->device_pool;
    pool->free_buffers |= (uint64_t)1
                          << ((uintptr_t)memory - pool->memory) / (uintptr_t)fabric->chunk_bytes;
}

void pkf_free_device_pool(pk_fabric *fabric)
{
    struct pkf_device_pool *pool = fabric->device_pool;
    if (!pool)
        return;
    pkf_deregister(&pool->region);
    if (pool->memory && pool->driver.push_context(pool->context) == 0) {
        pool->driver.free(pool->memory);
        pool->driver.pop_context(&(void *){NULL});
    }
    if (pool->context)
        pool->driver.release_context(pool->device);
    if (pool->library)
        dlclose(pool->library);
    free(pool);
    fabric->device_pool = NULL;
}
