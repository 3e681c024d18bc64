/* Registered memory: its modes, its descriptors, and device memory by way of the host. */
#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#include "strict.h"

struct fi_ops_mr *region_functions_beneath;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct region *regions;

/* Receives and reads into device memory that have not completed. */
static struct arrival {
    const void *context;
    void *device, *shadow;
    size_t bytes;
} arrivals[256];

static atomic_long device_transfers;

static int close_region(struct fid *fid)
{
    struct region *region = (struct region *)fid, **link = &regions;
    pthread_mutex_lock(&lock);
    while (*link != region)
        link = &(*link)->next;
    *link = region->next;
    pthread_mutex_unlock(&lock);
    int result = fi_close(&region->beneath->fid);
    free(region->shadow);
    free(region);
    return result;
}

static int bind_region(struct fid *fid, struct fid *endpoint, uint64_t flags)
{
    if (!(profile->mr_mode & FI_MR_ENDPOINT) || endpoint->fclass != FI_CLASS_EP || flags)
        return refuse("a region is bound only to an endpoint, under FI_MR_ENDPOINT");
    pthread_mutex_lock(&lock);
    ((struct region *)fid)->endpoint = endpoint;
    pthread_mutex_unlock(&lock);
    return 0;
}

static int enable_region(struct fid *fid, int command, void *argument)
{
    struct region *region = (struct region *)fid;
    if (command != FI_ENABLE || argument ||
        (profile->mr_mode & FI_MR_ENDPOINT && !region->endpoint))
        return refuse("a region is bound before it is enabled");
    region->is_enabled = true;
    region->own.key = fi_mr_key(region->beneath);
    return 0;
}

static int register_region(struct fid *domain, const struct fi_mr_attr *attributes, uint64_t flags,
                           struct fid_mr **out)
{
    static struct fi_ops functions = {sizeof functions, close_region, bind_region, enable_region};
    static atomic_ulong next_key = 1000000;
    if (attributes->iov_count != 1 || (attributes->iface != FI_HMEM_SYSTEM && !profile->has_hmem))
        return refuse("a region is one range, of memory that the provider knows");
    struct region *region = malloc(sizeof *region);
    struct iovec memory = *attributes->mr_iov;
    *region = (struct region){{{FI_CLASS_MR, NULL, &functions}, region, FI_KEY_NOTAVAIL},
                              .start = memory.iov_base,
                              .bytes = memory.iov_len,
                              .access = attributes->access};
    if (attributes->iface != FI_HMEM_SYSTEM)
        memory.iov_base = region->shadow = malloc(memory.iov_len);
    struct fi_mr_attr plain = {&memory, 1, attributes->access,
                               .requested_key = profile->mr_mode & FI_MR_PROV_KEY
                                                    ? next_key++
                                                    : attributes->requested_key};
    int result = region_functions_beneath->regattr(domain, &plain, flags, &region->beneath);
    if (result != 0) {
        free(region->shadow);
        free(region);
        return result;
    }
    pthread_mutex_lock(&lock);
    region->next = regions;
    regions = region;
    pthread_mutex_unlock(&lock);
    *out = &region->own;
    return profile->mr_mode & FI_MR_ENDPOINT ? 0 : enable_region(&region->own.fid, FI_ENABLE, NULL);
}

struct fi_ops_mr region_functions = {sizeof region_functions, .regattr = register_region};

bool has_bound_regions(const struct fid *endpoint)
{
    pthread_mutex_lock(&lock);
    const struct region *region = regions;
    while (region && region->endpoint != endpoint)
        region = region->next;
    pthread_mutex_unlock(&lock);
    return region;
}

/* ---- Local buffers ---- */

static void copy_by_driver(void *to, const void *from, size_t bytes)
{
    void *driver = dlopen("libcuda.so.1", RTLD_LAZY | RTLD_NOLOAD);
    int (*copy)(void *, const void *, size_t) = (__typeof__(copy))dlsym(driver, "cuMemcpy");
    int (*synchronize)(void) = (__typeof__(synchronize))dlsym(driver, "cuCtxSynchronize");
    if (copy(to, from, bytes) != 0 || synchronize() != 0)
        abort();
    dlclose(driver);
    device_transfers++;
}

/* The context's own entry, since a call may be retried; or else a free one. */
static struct arrival *arrival_for(const void *context)
{
    struct arrival *found = NULL;
    for (struct arrival *a = arrivals; a < arrivals + sizeof arrivals / sizeof *arrivals; a++)
        if (a->context == context || (!found && !a->context))
            found = a;
    if (!found)
        abort();
    return found;
}

static bool is_open(const struct region *wanted)
{
    pthread_mutex_lock(&lock);
    const struct region *region = regions;
    while (region && region != wanted)
        region = region->next;
    pthread_mutex_unlock(&lock);
    return region;
}

int check_buffer(struct iovec *buffer, void *descriptor, uint64_t access, void *context)
{
    const struct region *region = descriptor;
    if (!region)
        return profile->mr_mode & FI_MR_LOCAL ? refuse("a local buffer has a descriptor") : 0;
    if (!is_open(region) || !region->is_enabled || access & ~region->access)
        return refuse("a descriptor's region is open and enabled, and allows the access");
    size_t offset = (uintptr_t)buffer->iov_base - (uintptr_t)region->start;
    if (offset > region->bytes || buffer->iov_len > region->bytes - offset)
        return refuse("a buffer lies in its descriptor's region");
    if (!region->shadow)
        return 0;
    if (access & (FI_SEND | FI_WRITE))
        copy_by_driver(region->shadow + offset, buffer->iov_base, buffer->iov_len);
    else
        *arrival_for(context) =
            (struct arrival){context, buffer->iov_base, region->shadow + offset, buffer->iov_len};
    buffer->iov_base = region->shadow + offset;
    return 0;
}

/* Only programs with one thread use device memory here. */
void finish_transfer(const void *context)
{
    struct arrival *arrival = arrival_for(context);
    if (!arrival->context)
        return;
    copy_by_driver(arrival->device, arrival->shadow, arrival->bytes);
    arrival->context = NULL;
}

__attribute__((destructor)) static void report(void)
{
    if (device_transfers > 0)
        fprintf(stderr, "strict: %ld transfers of device memory\n", (long)device_transfers);
}
