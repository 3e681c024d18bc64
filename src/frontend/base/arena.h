/* Memory that is freed all at once. A GPU operation keeps its schedule in one. */
#ifndef PKI_ARENA_H
#define PKI_ARENA_H

#include <stddef.h>

/* All zero is an empty arena. */
struct pki_arena {
    struct pki_slab *slabs;
    char *next;
    size_t left;
};

/* Uninitialised and aligned for any type. On failure describes it and gives NULL. */
void *pki_arena_allocate(struct pki_arena *arena, size_t bytes);

/* By value, because the arena's record may lie in the arena. */
void pki_arena_free(struct pki_arena arena);

#endif
