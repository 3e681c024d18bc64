/* The thread pool. Its workers are started on first need, and shared by all callers. */
#ifndef PKI_THREAD_POOL_H
#define PKI_THREAD_POOL_H

#include <stdatomic.h>
#include <stdbool.h>

#include "affinity.h"
#include "libpack.h"

struct pki_work {
    /* Several threads may be in it at once. It returns when no chunk is left to claim. */
    void (*run)(struct pki_work *work);
    int max_threads;      /* the most threads at a time */
    struct pki_cpus cpus; /* where workers run it */

    /* The pool's own; zero at first. */
    struct pki_work *next;
    int running;
    bool is_all_claimed;
    atomic_bool done;
};

/* Fails only if there is no worker and none can be started. */
pk_status pki_pool_submit(struct pki_work *work);

/* Once this is true, the work's writes are visible and the pool does not touch it again. */
static inline bool pki_pool_is_done(const struct pki_work *work)
{
    return atomic_load_explicit(&work->done, memory_order_acquire);
}

/* Waits for the work, and joins in if it has room for another thread. */
void pki_pool_finish(struct pki_work *work);

#endif
