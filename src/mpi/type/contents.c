#include "contents.h"

#include <stdlib.h>

_Static_assert(sizeof(MPI_Aint) == sizeof(int64_t) && sizeof(MPI_Count) == sizeof(int64_t),
               "the MPI writes these into arrays of int64_t");

bool pkm_read_envelope(MPI_Datatype type, struct pkm_envelope *e)
{
#if PKM_HAS_LARGE_COUNTS
    if (mpi()->Type_get_envelope_c)
        return mpi()->Type_get_envelope_c(type, &e->integers, &e->addresses, &e->counts, &e->types,
                                          &e->combiner) == MPI_SUCCESS;
#endif
    int integers, addresses, types, combiner;
    if (mpi()->Type_get_envelope(type, &integers, &addresses, &types, &combiner) != MPI_SUCCESS)
        return false;
    *e = (struct pkm_envelope){integers, addresses, 0, types, combiner};
    return true;
}

/* Open MPI's MPI_Type_get_contents returns a fresh copy of each derived member. That hides which
 * members are the same, and can take far more memory than the data. get_args() lends the members
 * themselves, which live as long as the type does. */
static bool read_contents(MPI_Datatype type, const struct pkm_envelope *e, int *integers,
                          void *addresses, void *counts, MPI_Datatype *types)
{
    enum { ARGUMENTS = 1 }; /* and not their counts */
    if (mpi()->get_args)
        return mpi()->get_args(type, ARGUMENTS, &(int){(int)e->integers}, integers,
                               &(int){(int)e->addresses}, addresses, &(int){(int)e->types}, types,
                               NULL) == MPI_SUCCESS;
#if PKM_HAS_LARGE_COUNTS
    if (mpi()->Type_get_contents_c)
        return mpi()->Type_get_contents_c(type, e->integers, e->addresses, e->counts, e->types,
                                          integers, addresses, counts, types) == MPI_SUCCESS;
#endif
    return mpi()->Type_get_contents(type, (int)e->integers, (int)e->addresses, (int)e->types,
                                    integers, addresses, types) == MPI_SUCCESS;
}

bool pkm_is_predefined(MPI_Datatype type)
{
    struct pkm_envelope e;
    return pkm_read_envelope(type, &e) &&
           (e.combiner == MPI_COMBINER_NAMED || e.combiner == MPI_COMBINER_F90_REAL ||
            e.combiner == MPI_COMBINER_F90_COMPLEX || e.combiner == MPI_COMBINER_F90_INTEGER);
}

void pkm_free_if_derived(MPI_Datatype type)
{
    if (!pkm_is_predefined(type))
        mpi()->Type_free(&type);
}

bool pkm_open_contents(MPI_Datatype type, struct pkm_contents *contents)
{
    struct pkm_envelope e;
    *contents = (struct pkm_contents){0};
    if (!pkm_read_envelope(type, &e))
        return false;
    size_t words = (size_t)(2 * e.integers + e.addresses + e.counts + e.types);
    int64_t *integers = contents->memory = malloc((words + 1) * sizeof *integers);
    if (!integers)
        return false;
    int64_t *addresses = integers + e.integers, *counts = addresses + e.addresses;
    MPI_Datatype *types = (MPI_Datatype *)(counts + e.counts);
    int *narrow = (int *)(counts + e.counts + e.types);
    if (!read_contents(type, &e, narrow, addresses, counts, types))
        return false;

    for (MPI_Count i = 0; i < e.integers; i++)
        integers[i] = narrow[i];
    *contents = (struct pkm_contents){e.combiner, e.types, types,        integers,
                                      addresses,  counts,  e.counts > 0, integers};
    return true;
}

void pkm_close_contents(struct pkm_contents *contents)
{
    for (int64_t i = 0; i < contents->type_count && !mpi()->get_args; i++)
        pkm_free_if_derived(contents->types[i]);
    free(contents->memory);
}
