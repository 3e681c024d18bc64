/* Calls that are never staged. libpack only counts the use of their types, so that the hooks find
 * layouts, and reports what the hooks then moved. */
#ifndef PKM_UNSTAGED_H
#define PKM_UNSTAGED_H

#include "mpi/inside/inside.h"

/* MPICH moves the data of these calls itself, out of the hook's reach. */
static inline void pkm_count_unstaged(MPI_Datatype type, int64_t count)
{
    if ((pkm_is_inside && pkm_mpi.is_open_mpi) || pkm_settings.reports)
        pkm_use(type, count);
}

/* Up to two descriptions of the same data, such as the origin's and the target's. */
struct pkm_unstaged {
    MPI_Datatype type, other_type;
    int64_t count, other_count;
};

void pkm_note_unstaged(const char *call, struct pkm_unstaged data, int64_t moved_inside);

/* The body of such a call. */
#define UNSTAGED(name, arguments, type, count, other_type, other_count)                            \
    pkm_count_unstaged(type, count);                                                               \
    if ((other_type) != (type))                                                                    \
        pkm_count_unstaged(other_type, other_count);                                               \
    if (!pkm_settings.reports)                                                                     \
        return mpi()->name(SPREAD arguments);                                                      \
    int64_t moved = pkm_moved_inside_here;                                                         \
    int result = mpi()->name(SPREAD arguments);                                                    \
    pkm_note_unstaged(__func__, (struct pkm_unstaged){type, other_type, count, other_count},       \
                      pkm_moved_inside_here - moved);                                              \
    return result

#endif
