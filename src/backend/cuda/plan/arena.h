/* Allocations that are freed all at once. A GPU operation keeps its routes and schedule in one. */
#ifndef PKI_CUDA_ARENA_H
#define PKI_CUDA_ARENA_H

#include "frontend/base/error.h"

/* All zero is an empty arena. Each allocation starts with the arena as it was before. */
struct pki_arena {
    _Alignas(max_align_t) struct pki_arena *newest;
};

/* Uninitialised and aligned for any type. On failure describes it and gives NULL. */
static inline void *pki_arena_allocate(struct pki_arena *arena, size_t bytes)
{
    struct pki_arena *link = pki_allocate(1, sizeof *link + bytes);
    if (!link)
        return NULL;
    *link = *arena;
    arena->newest = link;
    return link + 1;
}

static inline void pki_arena_free(struct pki_arena arena)
{
    for (struct pki_arena *link; (link = arena.newest); free(link))
        arena = *link;
}

#endif
