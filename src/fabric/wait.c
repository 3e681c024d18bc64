#include "wait.h"

#include <sched.h>
#include <time.h>

#include "liveness.h"

/* After so many idle polls a wait looks at the clock, and lets a rank on the same core run. */
enum { POLLS_PER_YIELD = 32 };

/* A gap between two readings of the clock counts for at most this share of the timeout. A longer
 * one means that this process was suspended, and perhaps its peers too. */
static const double max_gap = 0.1;

/* An idle wait looks for a lost rank this often. */
static const double check_seconds = 0.5;

static void read_clock(const pk_fabric *fabric, struct pkf_timer *timer)
{
    struct timespec clock;
    clock_gettime(CLOCK_MONOTONIC, &clock);
    double now = (double)clock.tv_sec + (double)clock.tv_nsec * 1e-9;
    double gap = now - timer->last_reading, max = max_gap * fabric->timeout;
    if (timer->polls > POLLS_PER_YIELD)
        timer->waited += gap < max ? gap : max;
    timer->last_reading = now;
}

/* A rank that is found to be gone ends the wait only at the next check, since its last messages may
 * still be on their way. */
static pk_status check_ranks(pk_fabric *fabric, struct pkf_timer *timer, struct pkf_ranks ranks)
{
    if (timer->has_lost_rank)
        return PKF_FAIL(PK_ERR_TIMEOUT, "rank %d is gone: %s", timer->lost_rank,
                        fabric->peers[timer->lost_rank].liveness.fate);
    timer->last_check = timer->waited;
    timer->lost_rank = pkf_find_lost_rank(fabric, ranks.count > 0 ? ranks : pkf_all_ranks(fabric));
    timer->has_lost_rank = timer->lost_rank >= 0;
    return PK_OK;
}

pk_status pkf_poll(pk_fabric *fabric, struct pkf_timer *timer, struct pkf_ranks watched)
{
    if (fabric->has_progressed)
        *timer = (struct pkf_timer){0};
    fabric->has_progressed = false;
    fabric->watched = watched;
    if (++timer->polls % POLLS_PER_YIELD == 0) {
        read_clock(fabric, timer);
        if (timer->waited > fabric->timeout)
            return PK_ERR_TIMEOUT;
        if (timer->waited - timer->last_check > check_seconds)
            PKF_TRY(check_ranks(fabric, timer, watched));
        sched_yield();
    }
    return pkf_progress(fabric);
}

/* ---- Requests ---- */

static pk_status describe_timeout(const pk_fabric_request *request)
{
    static const char *const subjects[] = {
        [PKF_SENDING] = "a send to",
        [PKF_RECEIVING] = "a receive from",
        [PKF_RMA] = "an access to",
        [PKF_EMULATED_RMA] = "an access to",
    };
    double seconds = request->fabric->timeout;
    if (request->envelope.source == PK_FABRIC_ANY)
        return PKF_FAIL(PK_ERR_TIMEOUT, "no rank has sent a message for %g s", seconds);
    return PKF_FAIL(PK_ERR_TIMEOUT, "%s rank %d has made no progress for %g s",
                    subjects[request->role], request->envelope.source, seconds);
}

/* A transfer may be queued behind others with its peer, so any of those counts as progress. It
 * waits for other ranks only if the provider's queue is too full even for a peer without chunks. */
static struct pkf_ranks ranks_to_watch(const pk_fabric_request *request)
{
    const pk_fabric *fabric = request->fabric;
    int peer = request->envelope.source;
    bool needs_any = peer == PK_FABRIC_ANY;
    for (int i = 0; i < PKF_DIRECTIONS && !needs_any; i++)
        needs_any = fabric->quotas[i].used == fabric->traits.max_chunks &&
                    fabric->peers[peer].chunks[i] == 0;
    return needs_any ? pkf_all_ranks(fabric)
                     : (struct pkf_ranks){peer, 1 + request->ranks_behind, request->ranks_behind};
}

pk_status pkf_wait(pk_fabric_request *request)
{
    pk_fabric *fabric = request->fabric;
    pk_status status = request->is_complete ? PK_OK : pkf_require_working(fabric);
    struct pkf_timer timer = {0};
    while (status == PK_OK && !request->is_complete)
        status = pkf_poll(fabric, &timer, ranks_to_watch(request));
    if (request->is_complete)
        return PK_OK;
    return pkf_has_timed_out(fabric, &timer) ? describe_timeout(request) : status;
}

pk_status pkf_collect(pk_fabric_request *request, pk_fabric_envelope *envelope)
{
    pk_status status = request->status;
    if (status != PK_OK)
        pkf_describe("%s", pkf_cause_of(request));
    if (envelope)
        *envelope = request->envelope;
    pkf_free_request(request);
    return status;
}

/* A broken fabric keeps its requests until it is closed, as the provider may still name them. */
static pk_status test(pk_fabric_request **request, pk_fabric_envelope *envelope, bool waits)
{
    PKF_REQUIRE(request);
    pk_fabric_request *own = *request;
    if (!own)
        return PK_OK;
    if (own->role == PKF_CLAIMING)
        return PKF_FAIL(PK_ERR_ARGUMENT,
                        "the request is a claim; pk_fabric_accept() must come first");

    pk_status status = PK_OK;
    if (waits)
        status = pkf_wait(own);
    else if (!own->is_complete && (status = pkf_require_working(own->fabric)) == PK_OK)
        status = pkf_progress(own->fabric);
    if (own->is_complete || own->fabric->broken)
        *request = NULL;
    return own->is_complete ? pkf_collect(own, envelope) : status;
}

pk_status pk_fabric_test(pk_fabric_request **request, pk_fabric_envelope *envelope)
{
    return PKF_NAMED(test(request, envelope, false));
}

pk_status pk_fabric_wait(pk_fabric_request **request, pk_fabric_envelope *envelope)
{
    return PKF_NAMED(test(request, envelope, true));
}
