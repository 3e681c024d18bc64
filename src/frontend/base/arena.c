#include "arena.h"

#include <stdlib.h>

#include "error.h"

struct pki_chunk {
    struct pki_chunk *older;
    max_align_t bytes[];
};

/* Holds a typical plan, and is still served by glibc's per-thread cache. */
enum { SHARED_CHUNK_BYTES = 1008, ALIGNMENT = _Alignof(max_align_t) };

static char *add_chunk(struct pki_arena *arena, size_t bytes)
{
    struct pki_chunk *chunk = pki_allocate(1, sizeof *chunk + bytes);
    if (!chunk)
        return NULL;
    chunk->older = arena->chunks;
    arena->chunks = chunk;
    return (char *)chunk->bytes;
}

void *pki_arena_allocate(struct pki_arena *arena, size_t bytes)
{
    bytes = (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (bytes > arena->left) {
        if (bytes > SHARED_CHUNK_BYTES / 2)
            return add_chunk(arena, bytes);
        char *fresh = add_chunk(arena, SHARED_CHUNK_BYTES);
        if (!fresh)
            return NULL;
        arena->next = fresh;
        arena->left = SHARED_CHUNK_BYTES;
    }
    char *start = arena->next;
    arena->next += bytes;
    arena->left -= bytes;
    return start;
}

void pki_arena_free(struct pki_arena arena)
{
    while (arena.chunks) {
        struct pki_chunk *older = arena.chunks->older;
        free(arena.chunks);
        arena.chunks = older;
    }
}
