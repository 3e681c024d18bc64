/* Calls that are never staged. libpack only counts the use of their types, so that the hooks find
 * layouts, and reports what the hooks then moved. */
#ifndef PKM_UNSTAGED_H
#define PKM_UNSTAGED_H

#include "mpi/inside/inside.h"

/* Whether there is nothing to count or to report. `is_reached` says that the hooks may get the
 * data of such a call. */
static inline bool pkm_goes_straight_on(bool is_reached, MPI_Datatype type, MPI_Datatype other_type)
{
    return atomic_load_explicit(&pkm_mpi.is_found, memory_order_acquire) && !pkm_settings.reports &&
           (!is_reached ||
            (pkm_layout_of(type) && (other_type == type || pkm_layout_of(other_type))));
}

/* Up to two descriptions of the same data, such as the origin's and the target's. */
struct pkm_unstaged {
    MPI_Datatype type, other_type;
    int64_t count, other_count;
};

void pkm_note_unstaged(const char *call, struct pkm_unstaged data, int64_t moved_inside);

/* Defines such a call. Some take only tens of nanoseconds, so the usual case is a mere jump, and
 * all that needs a stack frame is in a function of its own. */
#define UNSTAGED(name, is_reached, arguments, type, count, other_type, other_count, ...)           \
    static __attribute__((noinline)) int ATTENDED(name)(__VA_ARGS__)                               \
    {                                                                                              \
        pkm_use(type, count);                                                                      \
        if ((other_type) != (type))                                                                \
            pkm_use(other_type, other_count);                                                      \
        int64_t moved = pkm_moved_inside_here;                                                     \
        int result = mpi()->name(SPREAD arguments);                                                \
        if (pkm_settings.reports)                                                                  \
            pkm_note_unstaged(NAME_OF(name),                                                       \
                              (struct pkm_unstaged){type, other_type, count, other_count},         \
                              pkm_moved_inside_here - moved);                                      \
        return result;                                                                             \
    }                                                                                              \
    INTERCEPT(name)(__VA_ARGS__)                                                                   \
    {                                                                                              \
        return (pkm_goes_straight_on(is_reached, type, other_type)                                 \
                    ? pkm_mpi.name                                                                 \
                    : ATTENDED(name))(SPREAD arguments);                                           \
    }
#define ATTENDED(name) attend_to_##name
#define NAME_OF(name)  "PMPI_" #name

#endif
