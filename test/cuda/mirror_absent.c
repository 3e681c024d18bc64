/* A build without CUDA has only pageable memory, which is its own mirror. */
#include <assert.h>

#include "mirror.h"

struct mirror mirror_of(void *original, int64_t bytes, pk_memory memory)
{
    assert(memory.kind == PK_MEMORY_HOST);
    return (struct mirror){original, original, bytes, memory};
}

void fetch_mirror(const struct mirror *mirror)
{
    (void)mirror;
}

void store_mirror(const struct mirror *mirror)
{
    (void)mirror;
}

void free_mirror(const struct mirror *mirror)
{
    (void)mirror;
}

void enter_context_of(const struct mirror *mirror)
{
    (void)mirror;
}

void leave_context_of(const struct mirror *mirror)
{
    (void)mirror;
}
