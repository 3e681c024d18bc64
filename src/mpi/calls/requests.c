/* The calls that start, complete or free a request. They go straight on unless a stage is pending.
 * An error handler may leave any of them by longjmp, so none holds a lock or a stage while the MPI
 * works. */
#include <stdlib.h>
#include <string.h>

#include "mpi/staging/pending.h"
#include "mpi/staging/proxy.h"

enum { FEW = 64 };

/* The handles of some requests, as they were before a call. */
struct watch {
    int count;
    uint64_t ticket;
    MPI_Request *before, few[FEW];
};

/* False, and with nothing to end, if no stage can be theirs. */
static inline bool watch(struct watch *w, const MPI_Request *requests, int count)
{
    if (!pkm_is_any_pending() || !requests || count <= 0)
        return false;
    size_t bytes = (size_t)count * sizeof(MPI_Request);
    w->count = count;
    w->ticket = pkm_take_ticket();
    w->before = count > FEW ? malloc(bytes) : w->few;
    if (!w->before)
        pkm_die("out of memory, with %d requests to watch", count);
    memcpy(w->before, requests, bytes);
    return true;
}

static int close_watch(struct watch *w, struct pkm_failure failure, int result)
{
    if (w->before != w->few)
        free(w->before);
    return failure.is_found ? pkm_raise(failure.owner) : result;
}

static int end_watch(struct watch *w, const MPI_Request *requests, struct pkm_findings findings,
                     int result)
{
    findings.has_failed = result != MPI_SUCCESS;
    return close_watch(w, pkm_review(w->before, requests, w->count, w->ticket, findings), result);
}

#define WATCHED_CALL(name, requests, count, findings, arguments)                                   \
    struct watch w;                                                                                \
    if (!watch(&w, requests, count))                                                               \
        return mpi()->name(SPREAD arguments);                                                      \
    return end_watch(&w, requests, (struct pkm_findings){SPREAD findings},                         \
                     mpi()->name(SPREAD arguments))

/* A call that waits or tests. The watch is kept out of line, so that a call without one is only a
 * jump. */
#define COMPLETION(name, requests, count, findings, arguments, ...)                                \
    static __attribute__((noinline)) int watched_##name(__VA_ARGS__)                               \
    {                                                                                              \
        WATCHED_CALL(name, requests, count, findings, arguments);                                  \
    }                                                                                              \
    INTERCEPT(name)(__VA_ARGS__)                                                                   \
    {                                                                                              \
        return pkm_mpi.is_found && !pkm_is_any_pending() ? pkm_mpi.name(SPREAD arguments)          \
                                                         : watched_##name(SPREAD arguments);       \
    }

/* A call that only looks. MPICH 4 does not poll a proxy in these. */
#define LOOK(name, requests, count, findings, arguments, ...)                                      \
    INTERCEPT(name)(__VA_ARGS__)                                                                   \
    {                                                                                              \
        pkm_poll_proxies();                                                                        \
        WATCHED_CALL(name, requests, count, (SPREAD findings, .only_looks = true), arguments);     \
    }

/* ---- Of one request ---- */

COMPLETION(Wait, request, 1, (NULL), (request, status), MPI_Request *request, MPI_Status *status)
COMPLETION(Test, request, 1, (flag), (request, flag, status), MPI_Request *request, int *flag,
           MPI_Status *status)
LOOK(Request_get_status, &request, 1, (flag), (request, flag, status), MPI_Request request,
     int *flag, MPI_Status *status)

/* ---- Of many ---- */

#define OF_MANY(name, findings, arguments, ...)                                                    \
    COMPLETION(name, requests, count, findings, (count, requests, SPREAD arguments), int count,    \
               MPI_Request requests[], __VA_ARGS__)

OF_MANY(Waitany, (NULL, index), (index, status), int *index, MPI_Status *status)
OF_MANY(Testany, (flag, index), (index, flag, status), int *index, int *flag, MPI_Status *status)
OF_MANY(Waitall, (NULL), (statuses), MPI_Status *statuses)
OF_MANY(Testall, (flag), (flag, statuses), int *flag, MPI_Status *statuses)
OF_MANY(Waitsome, (NULL, indices, found), (found, indices, statuses), int *found, int indices[],
        MPI_Status *statuses)
OF_MANY(Testsome, (NULL, indices, found), (found, indices, statuses), int *found, int indices[],
        MPI_Status *statuses)

#if PKM_HAS_LARGE_COUNTS

#define LOOK_AT_MANY(name, findings, arguments, ...)                                               \
    LOOK(name, requests, count, findings, (count, requests, SPREAD arguments), int count,          \
         const MPI_Request requests[], __VA_ARGS__)

LOOK_AT_MANY(Request_get_status_any, (flag, index), (index, flag, status), int *index, int *flag,
             MPI_Status *status)
LOOK_AT_MANY(Request_get_status_all, (flag), (flag, statuses), int *flag, MPI_Status *statuses)
LOOK_AT_MANY(Request_get_status_some, (NULL, indices, found), (found, indices, statuses),
             int *found, int indices[], MPI_Status *statuses)

#endif

/* ---- Starting and freeing ---- */

static int end_start(struct watch *w, const MPI_Request *requests, struct pkm_failure failure,
                     int result)
{
    pkm_rename(w->before, requests, w->count, w->ticket);
    return close_watch(w, failure, result);
}

INTERCEPT(Start)(MPI_Request *request)
{
    struct watch w;
    if (!watch(&w, request, 1))
        return mpi()->Start(request);
    struct pkm_failure failure = pkm_restart(request, 1);
    return end_start(&w, request, failure, failure.is_found ? 0 : mpi()->Start(request));
}

INTERCEPT(Startall)(int count, MPI_Request requests[])
{
    struct watch w;
    if (!watch(&w, requests, count))
        return mpi()->Startall(count, requests);
    struct pkm_failure failure = pkm_restart(requests, count);
    return end_start(&w, requests, failure,
                     failure.is_found ? 0 : mpi()->Startall(count, requests));
}

INTERCEPT(Request_free)(MPI_Request *request)
{
    if (!pkm_is_any_pending() || !request)
        return mpi()->Request_free(request);
    struct pkm_failure failure = pkm_let_go(*request);
    int result = mpi()->Request_free(request);
    return failure.is_found ? pkm_raise(failure.owner) : result;
}

/* Its requests may outlast it. */
INTERCEPT(Comm_free)(MPI_Comm *comm)
{
    if (pkm_is_any_pending() && comm && pkm_may_meet_gpu())
        pkm_disown(*comm);
    return mpi()->Comm_free(comm);
}
