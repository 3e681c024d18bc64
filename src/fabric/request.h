/* A transfer in flight: the caller's, or one that the library makes for itself. */
#ifndef PKF_REQUEST_H
#define PKF_REQUEST_H

#include "buffer.h"

/* A failure breaks the fabric. */
typedef pk_status pkf_step(pk_fabric_request *request);

enum pkf_role { PKF_FREE, PKF_SENDING, PKF_CLAIMING, PKF_RECEIVING, PKF_RMA, PKF_EMULATED_RMA };

struct pk_fabric_request {
    pk_fabric *fabric;
    uint32_t id; /* its slot in the low bits; above that, a generation that exposes stale ids */
    enum pkf_role role;
    TAILQ_ENTRY(pk_fabric_request) link; /* in the free, expected or stalled list */
    bool is_stalled, is_complete;

    struct pkf_buffer buffer, remote; /* each with a reference to its type, if it has one */
    void *owned;                      /* freed with it */
    pk_fabric_envelope envelope;      /* `source` is the peer, in either direction */
    int ranks_behind;                 /* the peer may be waiting for this many ranks after it */

    /* The pipeline, in bytes of the stream. `allowed` is the credit so far. */
    pkf_step *advance;
    int64_t chunk_bytes, allowed, issued, finished;
    int in_flight;

    enum pkf_kind kind; /* of a receive */
    uint32_t peers_request;
    int64_t peers_slot;

    uint64_t key, notice; /* of a put or a get; the notice is 0 or its CQ data */
    uint64_t answer;      /* a swap's old word, the ACKs received, or the status to ACK with */
    int steps_left;       /* of an emulated put or get */

    /* For the library's own requests, which nobody waits for. */
    pkf_step *when_complete;
    pk_fabric_request *parent;

    pk_status status;
    char cause[PKF_ERROR_BYTES];
};

static inline uint32_t pkf_slot_of(uint32_t id)
{
    return id % (1U << PKF_HIGH_BITS);
}

pk_status pkf_new_request(pk_fabric *fabric, enum pkf_role role, int peer, pk_fabric_request **out);
void pkf_free_request(pk_fabric_request *request);
void pkf_free_all_requests(pk_fabric *fabric);

/* Retains the type. */
void pkf_hold(struct pkf_buffer *kept, const struct pkf_buffer *buffer);

/* The request that a peer names, if it is still in that role with that peer. */
pk_fabric_request *pkf_find_request(const pk_fabric *fabric, uint32_t id, enum pkf_role role,
                                    int peer);

/* Records a failure, with its text, that ends this request but does not break the fabric. */
void pkf_note_failure(pk_fabric_request *request, pk_status status);
pk_status pkf_complete(pk_fabric_request *request);

/* Makes an operation for the next `bytes`, or gives NULL if the request must wait for room. Its
 * `advance` is called again when there is some. */
pk_status pkf_next_chunk(pk_fabric_request *request, enum pkf_verb verb, int64_t bytes,
                         struct pkf_operation **out);

/* As pk_fabric_wait(), but a timeout breaks the fabric. */
pk_status pkf_finish(pk_fabric_request *request, pk_fabric_envelope *envelope);

/* Waits, but neither frees the request nor returns its status. */
pk_status pkf_wait(pk_fabric_request *request);

#endif
