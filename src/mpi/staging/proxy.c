/* The standard has no way to poll a generalized request. MPICH has an extended kind, which it polls
 * in the calls that wait for it or test it. Open MPI takes a function that it calls whenever it
 * makes progress. */
#include "proxy.h"

#include <pthread.h>
#include <stdlib.h>

struct proxy {
    struct pkm_stage *out, *in;
    MPI_Request inner, outer;
    MPI_Status status;
    int error;
    atomic_bool is_done, is_to_cancel;
    struct proxy *next, **link; /* among those that are not done */
};

static int (*start_extended)(MPI_Grequest_query_function *, MPI_Grequest_free_function *,
                             MPI_Grequest_cancel_function *, int (*poll)(void *, MPI_Status *),
                             int (*wait)(int, void **, double, MPI_Status *), void *state,
                             MPI_Request *request);
static int (*register_progress)(int (*)(void)), (*unregister_progress)(int (*)(void));
static atomic_bool is_registered;

static atomic_int proxy_count;
static struct proxy *proxies;

/* It is held while an inner request is tested, which makes progress and so may poll again. A poll
 * therefore never waits for it. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

/* ---- Polling ---- */

/* Under the lock. If it gives true, the proxy may be gone. */
static bool try_to_complete(struct proxy *proxy)
{
    int is_done = 0;
    if (atomic_exchange(&proxy->is_to_cancel, false))
        mpi()->Cancel(&proxy->inner);
    proxy->error = mpi()->Test(&proxy->inner, &is_done, &proxy->status);
    if (!is_done && proxy->error == MPI_SUCCESS)
        return false;
    pkm_end_stage(proxy->in, proxy->error, &proxy->status);
    pkm_close_stage(proxy->out);
    pkm_close_stage(proxy->in);
    if ((*proxy->link = proxy->next))
        proxy->next->link = proxy->link;
    proxy_count--;
    proxy->is_done = true;
    mpi()->Grequest_complete(proxy->outer);
    return true;
}

int pkm_poll_proxies(void)
{
    if (proxy_count == 0 || pthread_mutex_trylock(&lock) != 0)
        return 0;
    int completed = 0;
    for (struct proxy *proxy = proxies, *next; proxy; proxy = next) {
        next = proxy->next;
        completed += try_to_complete(proxy);
    }
    pthread_mutex_unlock(&lock);
    return completed;
}

static int poll_one(void *state, MPI_Status *status)
{
    struct proxy *proxy = state;
    if (pthread_mutex_trylock(&lock) == 0) {
        if (!proxy->is_done)
            try_to_complete(proxy);
        pthread_mutex_unlock(&lock);
    }
    return MPI_SUCCESS;
}

static int wait_for_all(int count, void **states, double timeout, MPI_Status *status)
{
    for (int i = 0; i < count; i++)
        while (!((struct proxy *)states[i])->is_done)
            poll_one(states[i], status);
    return MPI_SUCCESS;
}

/* ---- The callbacks of any generalized request ---- */

static int query(void *state, MPI_Status *status)
{
    struct proxy *proxy = state;
    *status = proxy->status;
    return status->MPI_ERROR = proxy->error;
}

static int cancel(void *state, int is_complete)
{
    ((struct proxy *)state)->is_to_cancel = true;
    return MPI_SUCCESS;
}

/* MPICH calls this as soon as the program frees the request, and polls it no more. Open MPI calls
 * it only for a request that is complete. */
static int release(void *state)
{
    struct proxy *proxy = state;
    if (!proxy->is_done && proxy->is_to_cancel)
        wait_for_all(1, &state, 0, NULL);
    if (!proxy->is_done)
        poll_one(proxy, NULL);
    if (!proxy->is_done)
        pkm_refuse_to_free();
    free(proxy);
    return MPI_SUCCESS;
}

/* ---- Starting ---- */

static struct proxy *start(struct proxy model, MPI_Request *request)
{
    struct proxy *proxy = malloc(sizeof *proxy);
    if (!proxy)
        pkm_die("out of memory");
    *proxy = model;
    if ((start_extended && !model.is_done
             ? start_extended(query, release, cancel, poll_one, wait_for_all, proxy, request)
             : mpi()->Grequest_start(query, release, cancel, proxy, request)) != MPI_SUCCESS)
        pkm_die("the MPI cannot start a generalized request");
    proxy->outer = *request;
    return proxy;
}

void pkm_start_proxy(struct pkm_stage *out, struct pkm_stage *in, MPI_Request *request)
{
    struct proxy *proxy = start((struct proxy){out, in, *request}, request);
    if (!start_extended && !atomic_exchange(&is_registered, true))
        register_progress(pkm_poll_proxies);
    pthread_mutex_lock(&lock);
    if ((proxy->next = proxies))
        proxies->link = &proxy->next;
    *(proxy->link = &proxies) = proxy;
    proxy_count++;
    pthread_mutex_unlock(&lock);
}

void pkm_make_complete_request(const MPI_Status *status, MPI_Request *request)
{
    start((struct proxy){.status = *status, .is_done = true}, request);
    mpi()->Grequest_complete(*request);
}

void pkm_open_proxies(void)
{
    start_extended = pkm_next_symbol("MPIX_Grequest_start");
    register_progress = pkm_next_symbol("opal_progress_register");
    unregister_progress = pkm_next_symbol("opal_progress_unregister");
    pkm_mpi_polls_proxies = start_extended || (register_progress && unregister_progress);
}

/* One that the program has freed may still be waiting, and MPI_Finalize goes on to poll it. */
void pkm_close_proxies(void)
{
    pkm_mpi_polls_proxies = false;
    if (proxy_count == 0 && atomic_exchange(&is_registered, false))
        unregister_progress(pkm_poll_proxies);
}
