/* The two buffers of a collective: the program's at first, and then what the MPI is given. The
 * counts for other ranks never change. */
#ifndef PKM_SIDES_H
#define PKM_SIDES_H

#include "ending.h"

/* An array of int, or of a 64-bit type. */
struct pkm_numbers {
    const void *values;
    size_t width;
};

struct pkm_side {
    void *buffer;
    int64_t count;
    MPI_Datatype type;

    /* These have a width in a call that has them. With `types`, displacements count bytes. */
    struct pkm_numbers counts, displacements;
    const MPI_Datatype *types;

    struct pkm_stage *stage;
};

#define PKM_NUMBERS(array) ((struct pkm_numbers){array, sizeof *(array)})

#define EVEN(buffer, count, type) ((struct pkm_side){(void *)(buffer), count, type})
#define VARIED(buffer, counts, places, type)                                                       \
    ((struct pkm_side){(void *)(buffer), 0, type, PKM_NUMBERS(counts), PKM_NUMBERS(places)})
#define TYPED(buffer, counts, places, types)                                                       \
    ((struct pkm_side){(void *)(buffer), 0, 0, PKM_NUMBERS(counts), PKM_NUMBERS(places), types})

/* As the MPI's arguments. */
#define AS_EVEN(side) (side).buffer, (count_t)(side).count, (side).type
#define AS_VARIED(side)                                                                            \
    (side).buffer, (side).counts.values, (side).displacements.values, (side).type
#define AS_TYPED(side)                                                                             \
    (side).buffer, (side).counts.values, (side).displacements.values, (side).types

enum pkm_pattern {
    PKM_BCAST, /* its one buffer is `in`, on the root too */
    PKM_GATHER,
    PKM_SCATTER,
    PKM_ALLGATHER,
    PKM_ALLTOALL,
    PKM_NEIGHBOUR_ALLGATHER,
    PKM_NEIGHBOUR_ALLTOALL
};

struct pkm_sides {
    struct pkm_side out, in;
};

void pkm_stage_collective(const struct pkm_call *call, struct pkm_sides *sides,
                          enum pkm_pattern pattern, int root, MPI_Comm comm);

static inline void pkm_stage_sides(const struct pkm_call *call, struct pkm_sides *sides,
                                   enum pkm_pattern pattern, int root, MPI_Comm comm)
{
    if (!pkm_is_uneventful(sides->in.type, call->kind) ||
        (pattern != PKM_BCAST && !pkm_is_uneventful(sides->out.type, call->kind)))
        pkm_stage_collective(call, sides, pattern, root, comm);
}

#endif
