#include "arena.h"

#include <stdlib.h>

#include "error.h"

struct pki_slab {
    struct pki_slab *older;
    max_align_t bytes[];
};

/* Holds a typical schedule, and is still served by glibc's per-thread cache. */
enum { SHARED_SLAB_BYTES = 1008, ALIGNMENT = _Alignof(max_align_t) };

static char *add_slab(struct pki_arena *arena, size_t bytes)
{
    struct pki_slab *slab = pki_allocate(1, sizeof *slab + bytes);
    if (!slab)
        return NULL;
    slab->older = arena->slabs;
    arena->slabs = slab;
    return (char *)slab->bytes;
}

void *pki_arena_allocate(struct pki_arena *arena, size_t bytes)
{
    bytes = (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (bytes > arena->left) {
        if (bytes > SHARED_SLAB_BYTES / 2)
            return add_slab(arena, bytes);
        char *fresh = add_slab(arena, SHARED_SLAB_BYTES);
        if (!fresh)
            return NULL;
        arena->next = fresh;
        arena->left = SHARED_SLAB_BYTES;
    }
    char *start = arena->next;
    arena->next += bytes;
    arena->left -= bytes;
    return start;
}

void pki_arena_free(struct pki_arena arena)
{
    while (arena.slabs) {
        struct pki_slab *older = arena.slabs->older;
        free(arena.slabs);
        arena.slabs = older;
    }
}
