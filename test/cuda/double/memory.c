/* Allocations. A device's addresses are mapped without access, and its bytes lie elsewhere. */
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "allocation.h"

enum { GPU_PAGE = 2 << 20, RECENT = 8, MAX_POISONED_BYTES = 1 << 20 };

/* Small allocations share a page, so one may come after a neighbour that has been freed. */
enum { MAX_SMALL_BYTES = 1 << 20, FREED_NEIGHBOUR_BYTES = 64 << 10 };

static void *by_address; /* a tree for tsearch() */
static struct allocation *all, *recent[RECENT];

static int compare(const void *left, const void *right)
{
    const struct allocation *a = left, *b = right;
    return (a->address >= b->address + b->bytes) - (b->address >= a->address + a->bytes);
}

struct allocation *allocation_at(uint64_t address)
{
    static unsigned turn;
    for (int i = 0; i < RECENT; i++)
        if (recent[i] && address - recent[i]->address < recent[i]->bytes)
            return recent[i];
    struct allocation **found = tfind(&(struct allocation){address, 1}, &by_address, compare);
    return found ? recent[turn++ % RECENT] = *found : NULL;
}

bool is_accessible(CUcontext context, const struct allocation *allocation)
{
    if (allocation->kind == POOLED)
        return allocation->context == context;
    if (allocation->kind == DEVICE)
        return allocation->context == context || context->has_peer_access;
    return !allocation->is_aliased;
}

void *kernel_view(CUcontext context, uint64_t address, size_t bytes)
{
    const struct allocation *allocation = allocation_at(address);
    if (!allocation || allocation->is_pending || !is_accessible(context, allocation) ||
        address + bytes > allocation->address + allocation->bytes)
        return NULL;
    return allocation->backing + (address - allocation->address);
}

static char *map(char *at, size_t bytes, int protection)
{
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (at ? MAP_FIXED : 0);
    char *memory = mmap(at, bytes, protection, flags, -1, 0);
    if (memory == MAP_FAILED)
        misuse("cannot map %zu bytes", bytes);
    return memory;
}

static size_t reserved_for(size_t bytes)
{
    return bytes + 2 * (size_t)GPU_PAGE;
}

static CUresult add(enum kind kind, size_t bytes, void *registered, struct allocation **out)
{
    if (bytes == 0)
        return CUDA_ERROR_INVALID_VALUE;
    TRY(check_captures());
    struct allocation *allocation = *out = allocate(sizeof *allocation);
    char *reserved = kind <= MANAGED ? map(NULL, reserved_for(bytes), PROT_NONE) : NULL;
    char *own_pages = (char *)(((uintptr_t)reserved / GPU_PAGE + 1) * GPU_PAGE);
    own_pages += bytes <= MAX_SMALL_BYTES ? FREED_NEIGHBOUR_BYTES : 0;
    char *backing = registered
                        ? registered
                        : map(kind == MANAGED ? own_pages : NULL, bytes, PROT_READ | PROT_WRITE);
    *allocation = (struct allocation){
        (uintptr_t)backing, bytes, kind, current_context(), backing, reserved, .next = all};
    static unsigned long long made;
    allocation->identity = ++made;
    if (!registered)
        memset(backing, 0xD5, bytes < MAX_POISONED_BYTES ? bytes : MAX_POISONED_BYTES);
    if (kind == DEVICE && settings.packs_allocations && all && all->kind == DEVICE) {
        allocation->address = all->address + all->bytes;
    } else if (kind == DEVICE || kind == POOLED) {
        allocation->address = (uintptr_t)own_pages;
    }
    if (*(void **)tsearch(allocation, &by_address, compare) != allocation)
        misuse("memory was registered twice");
    all = allocation;
    counts.allocations++;
    counts.pinned_bytes += kind == PINNED ? (int64_t)bytes : 0;
    return CUDA_SUCCESS;
}

static void free_allocation(uint64_t address)
{
    struct allocation **link = &all;
    while (*link && (*link)->address != address)
        link = &(*link)->next;
    struct allocation *allocation = *link;
    if (!allocation)
        misuse("%#llx is no allocation", (unsigned long long)address);
    *link = allocation->next;
    tdelete(allocation, &by_address, compare);
    memset(recent, 0, sizeof recent);
    if (allocation->reserved)
        munmap(allocation->reserved, reserved_for(allocation->bytes));
    if (allocation->kind != REGISTERED && allocation->kind != MANAGED)
        munmap(allocation->backing, allocation->bytes);
    free(allocation);
    counts.frees++;
}

void free_memory_of(CUcontext context)
{
    for (struct allocation *allocation = all, *next; allocation; allocation = next) {
        next = allocation->next;
        if (allocation->context == context)
            free_allocation(allocation->address);
    }
}

static CUresult add_at(enum kind kind, size_t bytes, CUdeviceptr *address)
{
    struct allocation *allocation;
    TRY(add(kind, bytes, NULL, &allocation));
    *address = allocation->address;
    return CUDA_SUCCESS;
}

CUresult cuMemAlloc(CUdeviceptr *dptr, size_t bytesize)
{
    CALL(NEEDS_CONTEXT);
    return add_at(DEVICE, bytesize, dptr);
}

CUresult cuMemAllocManaged(CUdeviceptr *dptr, size_t bytesize, unsigned flags)
{
    CALL(NEEDS_CONTEXT);
    return add_at(MANAGED, bytesize, dptr);
}

CUresult cuMemHostAlloc(void **pp, size_t bytesize, unsigned Flags)
{
    CALL(NEEDS_CONTEXT);
    CUdeviceptr address;
    TRY(add_at(PINNED, bytesize, &address));
    *pp = (void *)address;
    return CUDA_SUCCESS;
}

CUresult cuMemHostRegister(void *p, size_t bytesize, unsigned Flags)
{
    CALL(NEEDS_CONTEXT);
    struct allocation *allocation;
    TRY(add(REGISTERED, bytesize, p, &allocation));
    allocation->is_aliased = settings.aliases_registered;
    return CUDA_SUCCESS;
}

/* Unlike the real ones, these wait for no work, so that a use after them shows. */

CUresult cuMemFree(CUdeviceptr dptr)
{
    CALL(NEEDS_INIT);
    free_allocation(dptr);
    return CUDA_SUCCESS;
}

CUresult cuMemFreeHost(void *p)
{
    return cuMemFree((uintptr_t)p);
}

CUresult cuMemHostUnregister(void *p)
{
    return cuMemFree((uintptr_t)p);
}

/* ---- In stream order ---- */

static CUresult arrive(const struct work *work, CUcontext context)
{
    allocation_at(*ARGUMENTS(CUdeviceptr, work))->is_pending = false;
    return CUDA_SUCCESS;
}

CUresult cuMemAllocAsync(CUdeviceptr *dptr, size_t bytesize, CUstream hStream)
{
    CALL(NEEDS_CONTEXT);
    TRY(add_at(POOLED, bytesize, dptr));
    allocation_at(*dptr)->is_pending = true;
    return submit(hStream, make_work(arrive, dptr, sizeof *dptr));
}

/* Frees as early as stream order allows, so that a use by another stream shows. */
CUresult cuMemFreeAsync(CUdeviceptr dptr, CUstream hStream)
{
    CALL(NEEDS_CONTEXT);
    TRY(check_captures());
    TRY(find_stream(&hStream));
    TRY(finish_stream(hStream));
    free_allocation(dptr);
    return CUDA_SUCCESS;
}
