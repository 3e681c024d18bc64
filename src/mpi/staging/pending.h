/* The stages that wait for the end of one of the MPI's own requests, by its handle.
 *
 * Most only send. Their bounce buffers are given back when libpack sees the request complete, or
 * else when the MPI gives out its handle again, so a completion that goes unseen does no harm. The
 * others are ones that the MPI could not do without a stage, and that can have no proxy. */
#ifndef PKM_PENDING_H
#define PKM_PENDING_H

#include "stage.h"

extern atomic_int pkm_pending_count;

static inline bool pkm_is_any_pending(void)
{
    return atomic_load_explicit(&pkm_pending_count, memory_order_relaxed) > 0;
}

/* Takes the stages over. Either may be NULL. */
void pkm_add_pending(MPI_Request request, struct pkm_stage *out, struct pkm_stage *in);

/* The same for a stage that another holder unpacks. */
void pkm_watch_for_failure(MPI_Request request, struct pkm_stage *in);

/* As soon as the MPI frees a request, another thread may get its handle. So a call takes a ticket
 * first, and then touches only what was added before that. */
uint64_t pkm_take_ticket(void);

/* Which of its requests a call has found complete: none if the flag is clear, else the `found` that
 * are listed, else all. */
struct pkm_findings {
    const int *flag, *indices, *found; /* each may be NULL; without `found`, one is listed */
    bool has_failed;                   /* then they are not set, and the MPI is asked */
    bool only_looks;                   /* a later call completes them, and finds a failure again */
};

/* Whether a stage has failed, and if so whose handler is to be called. */
struct pkm_failure {
    bool is_found;
    struct pkm_owner owner;
};

/* After such a call. The requests had the handles `before`. */
struct pkm_failure pkm_review(const MPI_Request *before, const MPI_Request *after, int count,
                              uint64_t ticket, struct pkm_findings findings);

/* Before the MPI starts persistent requests, and after: starting may give one another handle. */
struct pkm_failure pkm_restart(const MPI_Request *requests, int count);
void pkm_rename(const MPI_Request *before, const MPI_Request *after, int count, uint64_t ticket);

/* Before the program frees a communicator: a failure is then raised on MPI_COMM_SELF. */
void pkm_disown(MPI_Comm comm);

/* Before the program frees a request. */
struct pkm_failure pkm_let_go(MPI_Request request);

#endif
