/* A copy of a host buffer in some kind of memory. The oracle works on the original, and the library
 * gets the copy. These end the program on a failure. */
#ifndef TEST_MIRROR_H
#define TEST_MIRROR_H

#include <libpack.h>

struct mirror {
    uint8_t *original, *copy; /* the same, in pageable memory */
    int64_t bytes;
    pk_memory memory;
};

/* The device is taken modulo their number. The bytes may still be in transit, in the legacy
 * stream. A copy is aligned to 16 bytes if the original is. */
struct mirror mirror_of(void *original, int64_t bytes, pk_memory memory);

/* Overwrites the original with the copy, and the other way round. */
void fetch_mirror(const struct mirror *mirror);
void store_mirror(const struct mirror *mirror);
void free_mirror(const struct mirror *mirror);

/* Makes its device's context current, as a program that uses CUDA has it. */
void enter_context_of(const struct mirror *mirror);
void leave_context_of(const struct mirror *mirror);

/* For any address, even one outside the buffer. */
static inline void *in_mirror(const struct mirror *mirror, const void *address)
{
    return (void *)((uintptr_t)address - (uintptr_t)mirror->original + (uintptr_t)mirror->copy);
}

#endif
