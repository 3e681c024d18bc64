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
    TAILQ_ENTRY(pk_fabric_request) link; /* in the free or the stalled list */
    pk_fabric_request *next_deferred;
    bool is_stalled, is_complete;

    struct pkf_buffer buffer, remote; /* each with a reference to its type, if it has one */
    void *owned;                      /* freed with it */
    pk_fabric_envelope envelope;      /* `source` is the peer, in either direction */
    int ranks_behind;                 /* the peer may be waiting for this many ranks after it */

    /* The pipeline, in bytes of the stream. `allowed` is the credit so far. */
    pkf_step *advance;
    int64_t chunk_bytes, allowed, issued, finished;
    int in_flight;

    /* Of a message. */
    enum pkf_kind kind;
    struct pkf_entry expected; /* a receive's, until it is matched */
    int64_t posting_number;
    uint32_t peers_request;
    int64_t peers_slot;
    struct pkf_loan loan;

    /* Of a put, a get or a swap. */
    uint64_t key;
    struct pkf_notice notice;
    bool notifies_by_message; /* after its writes, since they have no CQ data */
    uint64_t answer;          /* a swap's old word, the ACKs received, or the status to ACK with */
    int steps_left;           /* of an emulated put or get */

    /* For the library's own requests, which nobody waits for. */
    pkf_step *when_complete;
    pk_fabric_request *parent;

    pk_status status;
    char *cause;
};

static inline uint32_t pkf_slot_of(uint32_t id)
{
    return id % (1U << PKF_SLOT_BITS);
}

static inline const char *pkf_cause_of(const pk_fabric_request *request)
{
    return request->cause ? request->cause : "a transfer failed, and there is no memory to say why";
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

#endif
