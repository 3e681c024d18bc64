/* One call to the provider, from its posting to its completion. */
#ifndef PKF_OPERATION_H
#define PKF_OPERATION_H

#include <rdma/fi_atomic.h>
#include <rdma/fi_rma.h>

#include "state.h"

enum pkf_verb { PKF_RECEIVE, PKF_SEND, PKF_WRITE, PKF_READ, PKF_SWAP };

/* An eager payload of up to this length needs no bounce buffer. */
enum { PKF_SHORT_PAYLOAD = 224 };

struct pkf_operation;

/* A callback. The operation is freed after it, unless it sets PKF_HELD or posts it again. A failure
 * breaks the fabric. */
typedef pk_status pkf_completion(pk_fabric *fabric, struct pkf_operation *operation,
                                 const struct fi_cq_err_entry *entry);

struct pkf_operation {
    struct fi_context2 context; /* the provider's */
    struct pkf_item self, bounce;
    enum pkf_verb verb;
    enum { PKF_IDLE, PKF_WAITING, PKF_POSTED, PKF_HELD } state;
    struct pkf_operation *next;

    int rank;
    uint64_t tag, flags; /* a write's tag is its CQ data */
    size_t iov_count, remote_count;

    pkf_completion *completed; /* may be NULL */
    pk_fabric_request *request;
    int64_t offset, bytes; /* its window of the request's stream */
    bool may_fail;         /* its failure goes to `completed`, and breaks nothing */
    bool has_device_bounce, has_lent_bounce; /* which its iov points at */
    void *descriptor;                        /* of the memory in its iov */

    /* These are not cleared. Under FI_ASYNC_IOV the provider reads the arrays until it completes.
     */
    struct iovec iov[PKF_MAX_IOV];
    void *descriptors[PKF_MAX_IOV];
    struct fi_rma_iov remote[PKF_MAX_IOV];
    union {
        struct {
            struct pkf_header header;
            union {
                struct {
                    struct pkf_control control;
                    union {
                        struct pkf_identity identity;
                        struct pkf_loan loan;
                    };
                };
                char payload[PKF_SHORT_PAYLOAD];
            };
        } message;
        struct {
            uint64_t desired, expected, found;
            struct fi_ioc local_words[3];
            struct fi_rma_ioc remote_word;
        };
    };
};

pk_status pkf_new_operation(pk_fabric *fabric, enum pkf_verb verb, int rank,
                            pk_fabric_request *request, pkf_completion *completed,
                            struct pkf_operation **out);
void pkf_free_operation(struct pkf_operation *operation); /* which must not be posted */

static inline void pkf_point_at(struct pkf_operation *operation, void *memory, size_t bytes)
{
    operation->iov[0] = (struct iovec){memory, bytes};
    operation->iov_count = 1;
}

/* Gives it a bounce buffer from `pool`, and points its iov at the first `bytes` of that. */
pk_status pkf_add_bounce(pk_fabric *fabric, struct pkf_operation *operation, struct pkf_pool *pool,
                         int64_t bytes);

/* If the provider is busy, it joins a backlog: its rank's, or the one for receives. */
pk_status pkf_post(pk_fabric *fabric, struct pkf_operation *operation);

/* Handles completions, and retries the backlogs. */
pk_status pkf_progress(pk_fabric *fabric);

void pkf_cancel_receives(pk_fabric *fabric);

#endif
