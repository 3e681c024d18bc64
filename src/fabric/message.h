/* Messages of any kind: the caller's, and those of collectives and of emulated RMA. */
#ifndef PKF_MESSAGE_H
#define PKF_MESSAGE_H

#include "request.h"

/* These take a new request that holds its buffer. After a failure that did not break the fabric,
 * it has not been started. */
pk_status pkf_start_send(pk_fabric_request *request, enum pkf_kind kind, int64_t tag);
pk_status pkf_start_receive(pk_fabric_request *request, enum pkf_kind kind, int64_t tag);

/* Gives an eager header to the first receive that matches, or queues it as unexpected. */
pk_status pkf_match(pk_fabric *fabric, const struct pkf_header *header, int64_t length);

void pkf_free_matching(pk_fabric *fabric);

/* Unpacks an eager payload, or answers a rendezvous with credit or a NACK. */
pk_status pkf_accept(pk_fabric_request *request, const struct pkf_header *header);

static inline pk_fabric_envelope pkf_envelope_of(const struct pkf_header *header)
{
    return (pk_fabric_envelope){header->tag, header->bytes, (int)header->source};
}

static inline uint64_t pkf_tag_of_headers(const pk_fabric *fabric)
{
    return fabric->traits.tag_marker | pkf_eager_tag(fabric->endpoint.channel);
}

static inline uint64_t pkf_tag_of_chunk(const pk_fabric_request *request, int64_t slot,
                                        int64_t offset)
{
    const pk_fabric *fabric = request->fabric;
    return fabric->traits.tag_marker |
           pkf_chunk_tag(fabric->endpoint.channel, slot, offset / request->chunk_bytes);
}

/* Checks the buffer, and makes a request that holds it. */
pk_status pkf_new_message(pk_fabric *fabric, enum pkf_role role, int peer, struct pkf_buffer buffer,
                          pk_fabric_method method, pk_fabric_request **out);

/* Hands a started request to the caller, or frees one that could not be started. */
pk_status pkf_return_request(pk_fabric_request *request, pk_status status, pk_fabric_request **out);

pk_status pkf_prepost(pk_fabric *fabric);

/* Blocks. With no bytes, it is a barrier. */
pk_status pkf_allgather(pk_fabric *fabric, const void *own, int64_t bytes, void *all);

/* ---- Control messages ---- */

/* The first makes an operation, which must be posted next. The second posts it too. */
pk_status pkf_new_control(pk_fabric *fabric, int rank, struct pkf_control control,
                          struct pkf_operation **out);
pk_status pkf_send_control(pk_fabric *fabric, int rank, struct pkf_control control);

/* For an identity or a loan, which follows the control. */
static inline void pkf_lengthen_control(struct pkf_operation *operation, size_t bytes)
{
    operation->message.header.bytes += (int64_t)bytes;
    operation->iov->iov_len += bytes;
}

pk_status pkf_handle_credit(pk_fabric_request *send, const struct pkf_control *control);
pk_status pkf_handle_nack(pk_fabric_request *send, const struct pkf_control *control);
pk_status pkf_handle_ack(pk_fabric_request *access, const struct pkf_control *control);

#endif
