/* The one-sided calls, in one form of count. */
#include "unstaged.h"

#define ORIGIN origin, count, type
#define RESULT fetched, fetched_count, fetched_type
#define TARGET peer, place, peer_count, peer_type

#define ORIGIN_PARAMETERS void *origin, count_t count, MPI_Datatype type
#define RESULT_PARAMETERS void *fetched, count_t fetched_count, MPI_Datatype fetched_type
#define TARGET_PARAMETERS int peer, MPI_Aint place, count_t peer_count, MPI_Datatype peer_type

/* `local` is the buffer that the report describes, beside the target's. MPICH moves the data of
 * these calls itself, out of the hooks' reach. */
#define FORM(name, local_type, local_count, arguments, ...)                                        \
    UNSTAGED(SIZED(name), pkm_mpi.is_open_mpi &&pkm_is_inside, arguments, peer_type,               \
             peer == MPI_PROC_NULL ? 0 : peer_count, local_type, local_count, __VA_ARGS__)

#define ONE_SIDED(name, request_name, local_type, local_count, arguments, ...)                     \
    FORM(name, local_type, local_count, (SPREAD arguments, window), __VA_ARGS__, MPI_Win window)   \
    FORM(request_name, local_type, local_count, (SPREAD arguments, window, request), __VA_ARGS__,  \
         MPI_Win window, MPI_Request *request)

ONE_SIDED(Put, Rput, type, count, (ORIGIN, TARGET), const ORIGIN_PARAMETERS, TARGET_PARAMETERS)
ONE_SIDED(Get, Rget, type, count, (ORIGIN, TARGET), ORIGIN_PARAMETERS, TARGET_PARAMETERS)
ONE_SIDED(Accumulate, Raccumulate, type, count, (ORIGIN, TARGET, op), const ORIGIN_PARAMETERS,
          TARGET_PARAMETERS, MPI_Op op)
ONE_SIDED(Get_accumulate, Rget_accumulate, fetched_type, fetched_count,
          (ORIGIN, RESULT, TARGET, op), const ORIGIN_PARAMETERS, RESULT_PARAMETERS,
          TARGET_PARAMETERS, MPI_Op op)
