#include "mirror.h"

#include <string.h>

#include "gpu.h"

struct mirror mirror_of(void *original, int64_t bytes, pk_memory memory)
{
    struct mirror mirror = {original, original, bytes, memory};
    if (memory.kind == PK_MEMORY_HOST)
        return mirror;
    mirror.memory.device %= gpu_count();
    push_gpu(mirror.memory.device);
    CUdeviceptr address;
    if (memory.kind == PK_MEMORY_PINNED)
        CUDA(cuMemHostAlloc, (void **)&address, (size_t)bytes, 0);
    else if (memory.kind == PK_MEMORY_MANAGED)
        CUDA(cuMemAllocManaged, &address, (size_t)bytes, CU_MEM_ATTACH_GLOBAL);
    else
        CUDA(cuMemAlloc, &address, (size_t)bytes);
    mirror.copy = (uint8_t *)address;
    if (memory.kind == PK_MEMORY_DEVICE)
        CUDA(cuMemcpy, address, (uintptr_t)original, (size_t)bytes);
    else
        memcpy(mirror.copy, original, (size_t)bytes);
    pop_gpu();
    return mirror;
}

static void copy_across(const struct mirror *mirror, void *to, const void *from)
{
    if (mirror->memory.kind == PK_MEMORY_DEVICE) {
        push_gpu(mirror->memory.device);
        CUDA(cuMemcpy, (uintptr_t)to, (uintptr_t)from, (size_t)mirror->bytes);
        pop_gpu();
    } else if (to != from) {
        memcpy(to, from, (size_t)mirror->bytes);
    }
}

void fetch_mirror(const struct mirror *mirror)
{
    copy_across(mirror, mirror->original, mirror->copy);
}

void store_mirror(const struct mirror *mirror)
{
    copy_across(mirror, mirror->copy, mirror->original);
}

void free_mirror(const struct mirror *mirror)
{
    if (mirror->memory.kind == PK_MEMORY_HOST)
        return;
    push_gpu(mirror->memory.device);
    if (mirror->memory.kind == PK_MEMORY_PINNED) {
        CUDA(cuMemFreeHost, mirror->copy);
    } else {
        CUDA(cuStreamSynchronize, NULL);
        CUDA(cuMemFree, (uintptr_t)mirror->copy);
    }
    pop_gpu();
}

void enter_context_of(const struct mirror *mirror)
{
    if (mirror->memory.kind != PK_MEMORY_HOST)
        push_gpu(mirror->memory.device);
}

void leave_context_of(const struct mirror *mirror)
{
    if (mirror->memory.kind != PK_MEMORY_HOST)
        pop_gpu();
}
