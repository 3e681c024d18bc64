/* Bounce buffers are cut from regions in powers of two, and kept by size for the next message. The
 * host's regions are allocated as they are needed. If a pool reaches its limit at a moment when all
 * its buffers are idle, it starts afresh. */
#include "pool.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "mpi/base/device.h"
#include "mpi/base/settings.h"

enum { LEAST_CLASS = 8, CLASSES = 33, HUGE_PAGE = 2 << 20 };

/* malloc() needs no lock for so few bytes, and the MPI's own request takes about as many. */
enum { MOST_UNPOOLED_BYTES = 896 };

/* Each has a line more, for the spare byte, and so that they differ in their cache sets. */
enum { LINE = 64 };

/* The head of one of the host's regions. */
struct region {
    struct region *next;
};

struct pkm_pool {
    pthread_mutex_t lock;
    pk_memory memory;
    char *uncut, *end; /* of the region that is being cut */
    int64_t busy;
    struct pkm_bounce *idle[CLASSES];
};

static struct pkm_pool host = {PTHREAD_MUTEX_INITIALIZER, {PK_MEMORY_HOST}};
static struct region *host_regions;
static int64_t host_bytes;

static struct pkm_pool device = {PTHREAD_MUTEX_INITIALIZER};
static struct pkm_device_memory device_region;

/* Huge pages halve the time of a copy between processes. NULL past the limit. */
static char *add_host_region(int64_t bytes)
{
    void *start;
    size_t size = (size_t)bytes + 2 * (size_t)LINE;
    if (bytes > pkm_settings.pool_bytes - host_bytes ||
        posix_memalign(&start, HUGE_PAGE, size) != 0)
        return NULL;
    madvise(start, size, MADV_HUGEPAGE);
    *(struct region *)start = (struct region){host_regions};
    host_regions = start;
    host_bytes += bytes;
    return (char *)start + LINE;
}

/* A large buffer is a region of its own. Small ones share one, of which they waste half at most. */
static char *cut(struct pkm_pool *pool, int64_t bytes)
{
    if (bytes + LINE > pool->end - pool->uncut) {
        int64_t shared = pkm_settings.pool_bytes < HUGE_PAGE ? pkm_settings.pool_bytes : HUGE_PAGE;
        char *start = pool == &host ? add_host_region(bytes > shared ? bytes : shared) : NULL;
        if (!start || bytes >= shared)
            return start;
        pool->uncut = start;
        pool->end = start + shared + LINE;
    }
    pool->uncut += bytes + LINE;
    return pool->uncut - bytes - LINE;
}

static struct pkm_bounce *make_bounce(struct pkm_pool *pool, int size_class)
{
    struct pkm_bounce *bounce = malloc(sizeof *bounce);
    char *bytes = bounce ? cut(pool, (int64_t)1 << size_class) : NULL;
    if (!bytes) {
        free(bounce);
        return NULL;
    }
    *bounce = (struct pkm_bounce){bytes, pool->memory, pool, .size_class = size_class};
    return bounce;
}

static struct pkm_bounce *take_idle(struct pkm_pool *pool, int size_class)
{
    struct pkm_bounce *bounce = pool->idle[size_class];
    if (bounce)
        pool->idle[size_class] = bounce->next;
    return bounce;
}

static void start_afresh(struct pkm_pool *pool)
{
    for (int i = 0; i < CLASSES; i++)
        while (pool->idle[i])
            free(take_idle(pool, i));
    if (pool == &device) {
        device.uncut = device_region.start;
        return;
    }
    for (struct region *next; host_regions; host_regions = next) {
        next = host_regions->next;
        free(host_regions);
    }
    host.uncut = host.end = NULL;
    host_bytes = 0;
}

static struct pkm_bounce *take(struct pkm_pool *pool, int64_t bytes, int64_t limit)
{
    int size_class =
        bytes <= 1 << LEAST_CLASS ? LEAST_CLASS : 64 - __builtin_clzll((uint64_t)bytes - 1);
    if (size_class >= CLASSES || (int64_t)1 << size_class > limit)
        return NULL;
    pthread_mutex_lock(&pool->lock);
    struct pkm_bounce *bounce = take_idle(pool, size_class);
    bounce = bounce ? bounce : make_bounce(pool, size_class);
    for (int larger = size_class + 1; !bounce && larger < CLASSES; larger++)
        bounce = take_idle(pool, larger);
    if (!bounce && pool->busy == 0) {
        start_afresh(pool);
        bounce = make_bounce(pool, size_class);
    }
    pool->busy += bounce != NULL;
    pthread_mutex_unlock(&pool->lock);
    return bounce;
}

struct pkm_bounce *pkm_take_on_host(int64_t bytes)
{
    return bytes <= MOST_UNPOOLED_BYTES ? pkm_take_beyond_pool(bytes)
                                        : take(&host, bytes, pkm_settings.pool_bytes);
}

/* Device memory is scarce, and its one region is taken at once. */
static int64_t device_limit(void)
{
    return pkm_settings.pool_bytes / 4;
}

static void allocate_device_region(void)
{
    if (!pkm_allocate_on_device(device_limit() + LINE, &device_region))
        return;
    device.uncut = device_region.start;
    device.end = device.uncut + device_limit() + LINE;
    device.memory = (pk_memory){PK_MEMORY_DEVICE, device_region.device};
}

struct pkm_bounce *pkm_take_on_device(int64_t bytes, int ordinal)
{
    pthread_mutex_lock(&device.lock);
    if (!device.end) /* an earlier thread may have had no context */
        allocate_device_region();
    bool serves = device.end && device.memory.device == ordinal;
    pthread_mutex_unlock(&device.lock);
    serves = serves && pkm_is_still_allocated(&device_region);
    return serves ? take(&device, bytes, device_limit()) : NULL;
}

struct pkm_bounce *pkm_take_beyond_pool(int64_t bytes)
{
    struct pkm_bounce *bounce = malloc(sizeof *bounce + (size_t)bytes + LINE);
    if (bounce)
        *bounce = (struct pkm_bounce){(char *)(bounce + 1), {PK_MEMORY_HOST}};
    return bounce;
}

void pkm_give_back(struct pkm_bounce *bounce)
{
    struct pkm_pool *pool = bounce->pool;
    if (!pool) {
        free(bounce);
        return;
    }
    pthread_mutex_lock(&pool->lock);
    bounce->next = pool->idle[bounce->size_class];
    pool->idle[bounce->size_class] = bounce;
    pool->busy--;
    pthread_mutex_unlock(&pool->lock);
}
