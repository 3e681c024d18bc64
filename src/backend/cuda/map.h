/* Tells a kernel where one side of a job lies. */
#ifndef PKI_MAP_H
#define PKI_MAP_H

#include "frontend/exec/operand.h"
#include "tables.h"

struct pki_side {
    const struct pki_tables *tables;
    struct pki_window window; /* of the deepest node that holds all of it */
};

/* For a stream whose tables have been provided. */
struct pki_side pki_side_of(const struct pki_operand *stream, int64_t start, int64_t bytes,
                            const struct pki_context *context);

/* Whether the window's node is a sequence, and no record. Only a walk can follow that. */
bool pki_side_is_sequence(const struct pki_side *side);

/* For a window of up to PKI_JOB_BYTES. */
void pki_draw_map(const struct pki_side *side, struct pki_map *map);

static inline bool pki_map_walks(const struct pki_map *map)
{
    return map->depth > 0 && map->steps[map->depth - 1].kind == PKI_WALK;
}

#endif
