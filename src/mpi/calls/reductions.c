/* The reductions, in one form of count. */
#include "unstaged.h"

#define REDUCTION(name, arguments, ...)                                                            \
    UNSTAGED(SIZED(name), pkm_is_inside, (from, to, count, type, op, SPREAD arguments), type,      \
             count, type, 0, const void *from, void *to, count_t count, MPI_Datatype type,         \
             MPI_Op op, __VA_ARGS__)

#define ROOTLESS(name, nonblocking_name)                                                           \
    REDUCTION(name, (comm), MPI_Comm comm)                                                         \
    REDUCTION(nonblocking_name, (comm, request), MPI_Comm comm, MPI_Request *request)

ROOTLESS(Allreduce, Iallreduce)
ROOTLESS(Scan, Iscan)
ROOTLESS(Exscan, Iexscan)
ROOTLESS(Reduce_scatter_block, Ireduce_scatter_block)

REDUCTION(Reduce, (root, comm), int root, MPI_Comm comm)
REDUCTION(Ireduce, (root, comm, request), int root, MPI_Comm comm, MPI_Request *request)
