#include "pending.h"

#include <pthread.h>
#include <stdlib.h>

enum { BUCKET_BITS = 12 };

struct entry {
    MPI_Request request;
    uint64_t ticket;
    struct pkm_stage *out, *in;
    bool is_persistent;
    bool is_to_unpack;
    struct entry *next;
};

atomic_int pkm_pending_count;

static struct entry *buckets[1 << BUCKET_BITS];
static atomic_uint_least64_t tickets;

/* It is held while a stage is packed or unpacked, so that of two threads which see a request
 * complete, neither returns before the data is in place. It is never held in a call to the MPI. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

/* ---- Under the lock ---- */

static struct entry **link_to(MPI_Request request)
{
    struct entry **link = &buckets[PKM_HASH(request, BUCKET_BITS)];
    while (*link && (*link)->request != request)
        link = &(*link)->next;
    return link;
}

static struct entry *find(MPI_Request request, uint64_t ticket)
{
    struct entry *entry = *link_to(request);
    return entry && entry->ticket < ticket ? entry : NULL;
}

static void add_to_count(int change)
{
    atomic_store_explicit(&pkm_pending_count, pkm_pending_count + change, memory_order_relaxed);
}

static void extract(struct entry *entry)
{
    *link_to(entry->request) = entry->next;
    add_to_count(-1);
}

static void discard(struct entry *entry)
{
    extract(entry);
    pkm_close_stage(entry->out);
    pkm_close_stage(entry->in);
    free(entry);
}

/* An earlier request with this handle is over. That holds too for the one handle that an MPI gives
 * to all calls which are complete at once. */
static void insert(struct entry *entry, MPI_Request request)
{
    if (*link_to(request))
        discard(*link_to(request));
    entry->request = request;
    entry->ticket = tickets;
    atomic_store_explicit(&tickets, entry->ticket + 1, memory_order_relaxed);
    entry->next = NULL;
    *link_to(request) = entry;
    add_to_count(1);
}

static void look_for_failure(struct pkm_stage *stage, struct pkm_failure *failure)
{
    if (stage && stage->has_failed)
        *failure = (struct pkm_failure){true, stage->owner};
}

static void unpack(struct entry *entry, struct pkm_failure *failure)
{
    if (!entry)
        return;
    if (entry->is_to_unpack)
        pkm_end_stage(entry->in, MPI_SUCCESS, NULL);
    entry->is_to_unpack = false;
    look_for_failure(entry->in, failure);
}

/* The MPI is asked with the lock released, so the entry must be found again afterwards. It is
 * a last resort: MPICH 5 then forgets the status of a persistent request. */
static bool is_complete(MPI_Request request)
{
    int is_done = 0;
    pthread_mutex_unlock(&lock);
    int error = mpi()->Request_get_status(request, &is_done, MPI_STATUS_IGNORE);
    pthread_mutex_lock(&lock);
    return is_done || error != MPI_SUCCESS;
}

/* ---- Taking the lock ---- */

static void add(MPI_Request request, struct entry model)
{
    struct entry *entry = malloc(sizeof *entry);
    if (!entry)
        pkm_die("out of memory");
    *entry = model;
    pthread_mutex_lock(&lock);
    insert(entry, request);
    pthread_mutex_unlock(&lock);
}

void pkm_add_pending(MPI_Request request, struct pkm_stage *out, struct pkm_stage *in)
{
    bool is_persistent = (in ? in : out)->timing == PKM_PERSISTENT;
    add(request, (struct entry){.out = out,
                                .in = in,
                                .is_persistent = is_persistent,
                                .is_to_unpack = in && in->receives && !is_persistent});
}

void pkm_watch_for_failure(MPI_Request request, struct pkm_stage *in)
{
    add(request, (struct entry){.in = in});
}

uint64_t pkm_take_ticket(void)
{
    return tickets;
}

struct pkm_failure pkm_review(const MPI_Request *before, const MPI_Request *after, int count,
                              uint64_t ticket, struct pkm_findings f)
{
    struct pkm_failure failure = {0};
    int complete = f.has_failed || (f.flag && !*f.flag) ? 0
                   : f.found                            ? *f.found
                   : f.indices                          ? 1
                                                        : count;
    pthread_mutex_lock(&lock);
    for (int i = 0; i < count; i++) {
        struct entry *entry = find(before[i], ticket);
        if (entry && after[i] == mpi()->no_request) {
            unpack(entry, &failure);
            discard(entry);
        } else if (entry && entry->is_to_unpack && f.has_failed && is_complete(before[i])) {
            unpack(find(before[i], ticket), &failure);
        }
    }
    for (int i = 0; i < complete && complete <= count; i++) {
        int index = f.indices ? f.indices[i] : i;
        bool is_kept = index >= 0 && index < count && after[index] != mpi()->no_request;
        struct entry *entry = is_kept ? find(before[index], ticket) : NULL;
        unpack(entry, &failure);
        if (entry && entry->in && !f.only_looks)
            entry->in->has_failed = false;
    }
    pthread_mutex_unlock(&lock);
    return failure;
}

struct pkm_failure pkm_restart(const MPI_Request *requests, int count)
{
    struct pkm_failure failure = {0};
    pthread_mutex_lock(&lock);
    for (int i = 0; i < count; i++) {
        struct entry *entry = *link_to(requests[i]);
        if (!entry || !entry->is_persistent)
            continue;
        if (entry->out)
            pkm_begin_stage(entry->out);
        if (entry->in)
            pkm_begin_stage(entry->in);
        look_for_failure(entry->out, &failure);
        look_for_failure(entry->in, &failure);
        if (entry->in) /* the request stays inactive, and a wait for it succeeds */
            entry->in->has_failed = false;
    }
    for (int i = 0; i < count && !failure.is_found; i++) {
        struct entry *entry = *link_to(requests[i]);
        if (entry && entry->is_persistent)
            entry->is_to_unpack = entry->in && entry->in->receives;
    }
    pthread_mutex_unlock(&lock);
    return failure;
}

void pkm_rename(const MPI_Request *before, const MPI_Request *after, int count, uint64_t ticket)
{
    pthread_mutex_lock(&lock);
    for (int i = 0; i < count; i++) {
        struct entry *entry = before[i] != after[i] ? find(before[i], ticket) : NULL;
        if (entry) {
            extract(entry);
            insert(entry, after[i]);
        }
    }
    pthread_mutex_unlock(&lock);
}

void pkm_disown(MPI_Comm comm)
{
    pthread_mutex_lock(&lock);
    for (int i = 0; i < 1 << BUCKET_BITS; i++) {
        for (struct entry *entry = buckets[i]; entry; entry = entry->next) {
            if (entry->out && entry->out->owner.comm == comm)
                entry->out->owner.comm = mpi()->self;
            if (entry->in && entry->in->owner.comm == comm)
                entry->in->owner.comm = mpi()->self;
        }
    }
    pthread_mutex_unlock(&lock);
}

/* A send that is still in flight stays in the table, until its handle comes round again. */
struct pkm_failure pkm_let_go(MPI_Request request)
{
    struct pkm_failure failure = {0};
    pthread_mutex_lock(&lock);
    struct entry *entry = *link_to(request);
    bool is_done = entry && entry->is_persistent && is_complete(request);
    if (is_done) {
        unpack(entry, &failure);
        discard(entry);
    } else if (entry && entry->is_to_unpack) {
        pkm_refuse_to_free();
    } else if (entry) {
        entry->is_persistent = false;
    }
    pthread_mutex_unlock(&lock);
    return failure;
}
