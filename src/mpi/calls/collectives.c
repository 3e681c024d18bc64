/* The collectives, in one form of count. Each entry gives the two names, the kind, the pattern, the
 * root, the sides, the MPI's arguments, and the parameters. */
#include "mpi/staging/sides.h"

#define STAGE(kind, timing, pattern, root, sides)                                                  \
    struct pkm_sides s = {SPREAD sides};                                                           \
    pkm_stage_sides(&(struct pkm_call){__func__, {comm}, kind, timing}, &s, pattern, root, comm)

#if PKM_HAS_MPI_4
#define PERSISTENT(name, kind, pattern, root, sides, arguments, ...)                               \
    INTERCEPT(SIZED(name))(__VA_ARGS__, MPI_Comm comm, MPI_Info info, MPI_Request * request)       \
    {                                                                                              \
        STAGE(kind, PKM_PERSISTENT, pattern, root, sides);                                         \
        return KEEP(s.out.stage, s.in.stage, request,                                              \
                    mpi()->SIZED(name)(SPREAD arguments, comm, info, request));                    \
    }
#else
#define PERSISTENT(...)
#endif

#define COLLECTIVE(name, nonblocking_name, kind, pattern, root, sides, arguments, ...)             \
    INTERCEPT(SIZED(name))(__VA_ARGS__, MPI_Comm comm)                                             \
    {                                                                                              \
        STAGE(kind, PKM_BLOCKING, pattern, root, sides);                                           \
        return FINISH(s.out.stage, s.in.stage, NULL, mpi()->SIZED(name)(SPREAD arguments, comm));  \
    }                                                                                              \
    INTERCEPT(SIZED(nonblocking_name))(__VA_ARGS__, MPI_Comm comm, MPI_Request * request)          \
    {                                                                                              \
        STAGE(kind, PKM_NONBLOCKING, pattern, root, sides);                                        \
        return KEEP(s.out.stage, s.in.stage, request,                                              \
                    mpi()->SIZED(nonblocking_name)(SPREAD arguments, comm, request));              \
    }                                                                                              \
    PERSISTENT(name##_init, kind, pattern, root, sides, arguments, __VA_ARGS__)

COLLECTIVE(Bcast, Ibcast, PKM_RELAY, PKM_BCAST, root, (.in = EVEN(buffer, count, type)),
           (AS_EVEN(s.in), root), void *buffer, count_t count, MPI_Datatype type, int root)

COLLECTIVE(Gather, Igather, PKM_RELAY, PKM_GATHER, root,
           (EVEN(from, from_count, from_type), EVEN(to, to_count, to_type)),
           (AS_EVEN(s.out), AS_EVEN(s.in), root), const void *from, count_t from_count,
           MPI_Datatype from_type, void *to, count_t to_count, MPI_Datatype to_type, int root)

COLLECTIVE(Gatherv, Igatherv, PKM_COLLECTIVE, PKM_GATHER, root,
           (EVEN(from, from_count, from_type), VARIED(to, to_counts, to_places, to_type)),
           (AS_EVEN(s.out), AS_VARIED(s.in), root), const void *from, count_t from_count,
           MPI_Datatype from_type, void *to, const count_t to_counts[],
           const displacement_t to_places[], MPI_Datatype to_type, int root)

COLLECTIVE(Scatter, Iscatter, PKM_RELAY, PKM_SCATTER, root,
           (EVEN(from, from_count, from_type), EVEN(to, to_count, to_type)),
           (AS_EVEN(s.out), AS_EVEN(s.in), root), const void *from, count_t from_count,
           MPI_Datatype from_type, void *to, count_t to_count, MPI_Datatype to_type, int root)

COLLECTIVE(Scatterv, Iscatterv, PKM_COLLECTIVE, PKM_SCATTER, root,
           (VARIED(from, from_counts, from_places, from_type), EVEN(to, to_count, to_type)),
           (AS_VARIED(s.out), AS_EVEN(s.in), root), const void *from, const count_t from_counts[],
           const displacement_t from_places[], MPI_Datatype from_type, void *to, count_t to_count,
           MPI_Datatype to_type, int root)

COLLECTIVE(Allgather, Iallgather, PKM_RELAY, PKM_ALLGATHER, 0,
           (EVEN(from, from_count, from_type), EVEN(to, to_count, to_type)),
           (AS_EVEN(s.out), AS_EVEN(s.in)), const void *from, count_t from_count,
           MPI_Datatype from_type, void *to, count_t to_count, MPI_Datatype to_type)

COLLECTIVE(Allgatherv, Iallgatherv, PKM_RELAY, PKM_ALLGATHER, 0,
           (EVEN(from, from_count, from_type), VARIED(to, to_counts, to_places, to_type)),
           (AS_EVEN(s.out), AS_VARIED(s.in)), const void *from, count_t from_count,
           MPI_Datatype from_type, void *to, const count_t to_counts[],
           const displacement_t to_places[], MPI_Datatype to_type)

COLLECTIVE(Alltoall, Ialltoall, PKM_COLLECTIVE, PKM_ALLTOALL, 0,
           (EVEN(from, from_count, from_type), EVEN(to, to_count, to_type)),
           (AS_EVEN(s.out), AS_EVEN(s.in)), const void *from, count_t from_count,
           MPI_Datatype from_type, void *to, count_t to_count, MPI_Datatype to_type)

COLLECTIVE(Alltoallv, Ialltoallv, PKM_COLLECTIVE, PKM_ALLTOALL, 0,
           (VARIED(from, from_counts, from_places, from_type),
            VARIED(to, to_counts, to_places, to_type)),
           (AS_VARIED(s.out), AS_VARIED(s.in)), const void *from, const count_t from_counts[],
           const displacement_t from_places[], MPI_Datatype from_type, void *to,
           const count_t to_counts[], const displacement_t to_places[], MPI_Datatype to_type)

COLLECTIVE(Alltoallw, Ialltoallw, PKM_COLLECTIVE, PKM_ALLTOALL, 0,
           (TYPED(from, from_counts, from_places, from_types),
            TYPED(to, to_counts, to_places, to_types)),
           (AS_TYPED(s.out), AS_TYPED(s.in)), const void *from, const count_t from_counts[],
           const displacement_t from_places[], const MPI_Datatype from_types[], void *to,
           const count_t to_counts[], const displacement_t to_places[],
           const MPI_Datatype to_types[])

COLLECTIVE(Neighbor_allgather, Ineighbor_allgather, PKM_COLLECTIVE, PKM_NEIGHBOUR_ALLGATHER, 0,
           (EVEN(from, from_count, from_type), EVEN(to, to_count, to_type)),
           (AS_EVEN(s.out), AS_EVEN(s.in)), const void *from, count_t from_count,
           MPI_Datatype from_type, void *to, count_t to_count, MPI_Datatype to_type)

COLLECTIVE(Neighbor_allgatherv, Ineighbor_allgatherv, PKM_COLLECTIVE, PKM_NEIGHBOUR_ALLGATHER, 0,
           (EVEN(from, from_count, from_type), VARIED(to, to_counts, to_places, to_type)),
           (AS_EVEN(s.out), AS_VARIED(s.in)), const void *from, count_t from_count,
           MPI_Datatype from_type, void *to, const count_t to_counts[],
           const displacement_t to_places[], MPI_Datatype to_type)

COLLECTIVE(Neighbor_alltoall, Ineighbor_alltoall, PKM_COLLECTIVE, PKM_NEIGHBOUR_ALLTOALL, 0,
           (EVEN(from, from_count, from_type), EVEN(to, to_count, to_type)),
           (AS_EVEN(s.out), AS_EVEN(s.in)), const void *from, count_t from_count,
           MPI_Datatype from_type, void *to, count_t to_count, MPI_Datatype to_type)

COLLECTIVE(Neighbor_alltoallv, Ineighbor_alltoallv, PKM_COLLECTIVE, PKM_NEIGHBOUR_ALLTOALL, 0,
           (VARIED(from, from_counts, from_places, from_type),
            VARIED(to, to_counts, to_places, to_type)),
           (AS_VARIED(s.out), AS_VARIED(s.in)), const void *from, const count_t from_counts[],
           const displacement_t from_places[], MPI_Datatype from_type, void *to,
           const count_t to_counts[], const displacement_t to_places[], MPI_Datatype to_type)

COLLECTIVE(Neighbor_alltoallw, Ineighbor_alltoallw, PKM_COLLECTIVE, PKM_NEIGHBOUR_ALLTOALL, 0,
           (TYPED(from, from_counts, from_places, from_types),
            TYPED(to, to_counts, to_places, to_types)),
           (AS_TYPED(s.out), AS_TYPED(s.in)), const void *from, const count_t from_counts[],
           const MPI_Aint from_places[], const MPI_Datatype from_types[], void *to,
           const count_t to_counts[], const MPI_Aint to_places[], const MPI_Datatype to_types[])
