/* Waiting, and when to give it up. */
#ifndef PKF_WAIT_H
#define PKF_WAIT_H

#include "request.h"

/* How long a wait has gone without progress. It starts as all zeros. */
struct pkf_timer {
    int64_t polls;
    double last_reading, waited, last_check;
    bool has_lost_rank;
    int lost_rank;
};

/* Makes progress once, for a wait that depends on the `watched` ranks; or, if there are none, on a
 * rank that is not known. Gives PK_ERR_TIMEOUT if one of them is gone. It does so too, and leaves
 * the text to the caller, once none has made progress for the fabric's timeout. */
pk_status pkf_poll(pk_fabric *fabric, struct pkf_timer *timer, struct pkf_ranks watched);

static inline bool pkf_has_timed_out(const pk_fabric *fabric, const struct pkf_timer *timer)
{
    return timer->waited > fabric->timeout && !fabric->broken;
}

/* Waits, but neither frees the request nor returns its status. */
pk_status pkf_wait(pk_fabric_request *request);

/* Frees a complete request, and gives its status and its envelope. */
pk_status pkf_collect(pk_fabric_request *request, pk_fabric_envelope *envelope);

#endif
