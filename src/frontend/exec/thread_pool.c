#include "thread_pool.h"

#include <pthread.h>
#include <signal.h>
#include <string.h>

#include "frontend/base/arithmetic.h"
#include "frontend/base/error.h"
#include "frontend/base/resident.h"

static struct pool {
    pthread_mutex_t submit_lock; /* held to submit; fork() holds it until all work is done */
    pthread_mutex_t lock;        /* guards the rest, and the pool's fields of each work */
    pthread_cond_t work_arrived, work_done;
    struct pki_work *queue; /* oldest first; each may have chunks left to claim */
    int workers;
    int64_t unfinished;
    struct pki_cpus cpus; /* all that any work has been allowed */
    bool handles_fork;
} pool = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER,
          PTHREAD_COND_INITIALIZER};

static struct pki_work **link_to(const struct pki_work *work)
{
    struct pki_work **link = &pool.queue;
    while (*link != work)
        link = &(*link)->next;
    return link;
}

static bool wants_thread(const struct pki_work *work)
{
    return !work->is_all_claimed && work->running < work->max_threads;
}

/* Called and returns with the lock held. A worker passes the processors that it is bound to. */
static void join_work(struct pki_work *work, struct pki_cpus *bound)
{
    work->running++;
    pthread_mutex_unlock(&pool.lock);
    if (bound)
        pki_bind_thread(&work->cpus, bound);
    work->run(work);
    pthread_mutex_lock(&pool.lock);

    if (!work->is_all_claimed)
        *link_to(work) = work->next;
    work->is_all_claimed = true;
    if (--work->running == 0) {
        pool.unfinished--;
        atomic_store_explicit(&work->done, true, memory_order_release);
        pthread_cond_broadcast(&pool.work_done);
    }
}

static void *run_worker(void *unused)
{
    struct pki_cpus bound = {0};
    pthread_setname_np(pthread_self(), "libpack");
    pthread_mutex_lock(&pool.lock);
    for (;;) {
        struct pki_work *work = pool.queue;
        while (work && !wants_thread(work))
            work = work->next;
        if (work)
            join_work(work, &bound);
        else
            pthread_cond_wait(&pool.work_arrived, &pool.lock);
    }
    return unused;
}

/* ---- fork(): the child has no workers, so it must inherit no work ---- */

static void before_fork(void)
{
    pthread_mutex_lock(&pool.submit_lock);
    pthread_mutex_lock(&pool.lock);
    while (pool.unfinished > 0)
        pthread_cond_wait(&pool.work_done, &pool.lock);
}

static void after_fork(void)
{
    pthread_mutex_unlock(&pool.lock);
    pthread_mutex_unlock(&pool.submit_lock);
}

static void after_fork_in_child(void)
{
    pool.workers = 0;
    pthread_cond_init(&pool.work_arrived, NULL);
    pthread_cond_init(&pool.work_done, NULL);
    after_fork();
}

static void handle_fork(void)
{
    pool.handles_fork = pthread_atfork(before_fork, after_fork, after_fork_in_child) == 0;
}

/* ---- Submitting ---- */

/* Returns an errno value. The thread inherits a mask that blocks every signal. */
static int start_worker(void)
{
    sigset_t all, callers;
    pthread_t thread;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &callers);
    int error = pthread_create(&thread, NULL, run_worker, NULL);
    pthread_sigmask(SIG_SETMASK, &callers, NULL);
    if (error)
        return error;
    pthread_detach(thread);
    pool.workers++;
    return 0;
}

/* A worker for every thread that queued work wants, but no more than the processors that they may
 * use. */
static int spawn_workers(const struct pki_work *work)
{
    int64_t threads = work->max_threads;
    for (const struct pki_work *queued = pool.queue; queued; queued = queued->next)
        threads += queued->max_threads;
    int64_t wanted = pki_min(threads, pki_add_cpus(&pool.cpus, &work->cpus));

    int error = 0;
    while (pool.workers < wanted && !error)
        error = start_worker();
    return pool.workers > 0 ? 0 : error;
}

pk_status pki_pool_submit(struct pki_work *work)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pki_stay_loaded(); /* workers outlive their work */
    pthread_once(&once, handle_fork);
    if (!pool.handles_fork)
        return PKI_FAIL(PK_ERR_NO_MEMORY, "out of memory: no room for the workers' fork handler");
    work->max_threads = (int)pki_min(work->max_threads, pki_count_cpus(&work->cpus));

    pthread_mutex_lock(&pool.submit_lock);
    pthread_mutex_lock(&pool.lock);
    int error = spawn_workers(work), threads = work->max_threads;
    if (!error) {
        *link_to(NULL) = work;
        pool.unfinished++;
    }
    pthread_mutex_unlock(&pool.lock);
    pthread_mutex_unlock(&pool.submit_lock);
    if (error)
        return PKI_FAIL(PK_ERR_NO_MEMORY, "cannot start a worker thread: %s", strerror(error));

    while (threads-- > 0)
        pthread_cond_signal(&pool.work_arrived);
    return PK_OK;
}

void pki_pool_finish(struct pki_work *work)
{
    pthread_mutex_lock(&pool.lock);
    if (wants_thread(work))
        join_work(work, NULL);
    while (!pki_pool_is_done(work))
        pthread_cond_wait(&pool.work_done, &pool.lock);
    pthread_mutex_unlock(&pool.lock);
}
