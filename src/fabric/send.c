/* Sending. A short message is eager: it goes with its header. A longer one is a rendezvous: the
 * header goes alone, and chunks follow as the receiver gives credit for them. */
#include "message.h"

pk_status pkf_new_message(pk_fabric *fabric, enum pkf_role role, int peer, struct pkf_buffer buffer,
                          pk_fabric_method method, pk_fabric_request **out)
{
    PKF_TRY(pkf_prepare_buffer(fabric, &buffer, method, role == PKF_RECEIVING ? PKF_RX : PKF_TX));
    PKF_TRY(pkf_new_request(fabric, role, peer, out));
    pkf_hold(&(*out)->buffer, &buffer);
    return PK_OK;
}

pk_status pkf_return_request(pk_fabric_request *request, pk_status status, pk_fabric_request **out)
{
    if (status == PK_OK)
        *out = request;
    else if (!request->fabric->broken)
        pkf_free_request(request);
    return status;
}

static pk_status send_chunks(pk_fabric_request *request)
{
    pk_fabric *fabric = request->fabric;
    while (request->issued < request->allowed) {
        struct pkf_operation *operation;
        PKF_TRY(pkf_next_chunk(request, PKF_SEND,
                               pkf_min(request->chunk_bytes, request->allowed - request->issued),
                               &operation));
        if (!operation)
            break;
        operation->tag = pkf_tag_in(fabric, PKF_CHUNK, request->peers_slot,
                                    operation->offset / request->chunk_bytes);
        PKF_TRY(pkf_prepare_chunk(fabric, operation, &request->buffer));
        PKF_TRY(pkf_post(fabric, operation));
    }
    return PK_OK;
}

pk_status pkf_handle_credit(pk_fabric_request *send, const struct pkf_control *control)
{
    int64_t chunk = control->chunk_bytes, bytes = send->envelope.bytes;
    if (chunk <= 0 || chunk > send->chunk_bytes ||
        (send->allowed > 0 && chunk != send->chunk_bytes) || control->amount <= send->allowed ||
        control->amount > bytes || (control->amount < bytes && control->amount % chunk != 0))
        return PKF_FAIL(PK_ERR_FABRIC, "rank %d gave a credit that does not fit the message",
                        send->envelope.source);
    send->chunk_bytes = chunk;
    send->peers_slot = control->slot;
    send->allowed = control->amount;
    return send_chunks(send);
}

pk_status pkf_handle_nack(pk_fabric_request *send, const struct pkf_control *control)
{
    if (send->chunk_bytes == 0 || send->allowed > 0)
        return PKF_FAIL(PK_ERR_FABRIC, "rank %d refused a message that it had accepted",
                        send->envelope.source);
    pkf_note_failure(send, PKF_FAIL(PK_ERR_TRUNCATED,
                                    "the message has %" PRId64
                                    " bytes, but rank %d has room for %" PRId64,
                                    send->envelope.bytes, send->envelope.source, control->amount));
    return pkf_complete(send);
}

static pk_status eager_sent(pk_fabric *fabric, struct pkf_operation *operation,
                            const struct fi_cq_err_entry *entry)
{
    return pkf_complete(operation->request);
}

/* An eager payload is quicker to pack than to send as an iov, unless the caller insists. */
static pk_status write_header(pk_fabric_request *request, struct pkf_operation *eager,
                              enum pkf_kind kind, pk_fabric_method method)
{
    pk_fabric *fabric = request->fabric;
    const struct pkf_buffer *buffer = &request->buffer;
    int64_t room = fabric->traits.iov_limit[PKF_TX] - 1;
    bool uses_iov = buffer->is_zero_copy && method == PK_FABRIC_IOV && buffer->bytes > 0;
    if (buffer->bytes > PKF_EAGER_LIMIT || (uses_iov && buffer->entries > room))
        request->chunk_bytes = pkf_best_chunk(fabric, buffer, PKF_TX);

    PKF_TRY(pkf_add_bounce(fabric, eager, &fabric->eager_buffers, sizeof(struct pkf_header)));
    struct pkf_header *header = eager->bounce.memory;
    *header = (struct pkf_header){PKF_PROTOCOL,
                                  (uint16_t)kind,
                                  (uint32_t)fabric->endpoint.rank,
                                  (uint32_t)request->envelope.tag,
                                  request->id,
                                  buffer->bytes,
                                  request->chunk_bytes};
    if (request->chunk_bytes > 0)
        return PK_OK;

    eager->completed = eager_sent;
    if (uses_iov) {
        pkf_fill_iov(buffer, 0, buffer->bytes, eager->iov + 1, room, &eager->iov_count);
        eager->iov_count++;
        return PK_OK;
    }
    eager->iov->iov_len += (size_t)buffer->bytes;
    return pkf_pack(buffer, 0, header + 1, buffer->bytes);
}

pk_status pkf_start_send(pk_fabric_request *request, enum pkf_kind kind, int64_t tag,
                         pk_fabric_method method)
{
    pk_fabric *fabric = request->fabric;
    request->envelope.tag = tag;
    request->envelope.bytes = request->buffer.bytes;
    request->advance = send_chunks;

    struct pkf_operation *eager;
    PKF_TRY(pkf_new_operation(fabric, PKF_SEND, request->envelope.source, request, NULL, &eager));
    eager->tag = pkf_tag_in(fabric, PKF_EAGER, 0, 0);
    pk_status status = write_header(request, eager, kind, method);
    if (status == PK_OK)
        return pkf_post(fabric, eager);
    pkf_free_operation(eager);
    return status;
}

static pk_status send_message(pk_fabric *fabric, struct pkf_buffer buffer, int destination,
                              int64_t tag, pk_fabric_method method, pk_fabric_request **request)
{
    pk_fabric_request *made;
    PKF_REQUIRE(request);
    *request = NULL;
    PKF_TRY(pkf_require_working(fabric));
    PKF_TRY(pkf_require_rank(fabric, "destination", destination));
    PKF_TRY(pkf_require_range("tag", tag, 0, UINT32_MAX));
    PKF_TRY(pkf_new_message(fabric, PKF_SENDING, destination, buffer, method, &made));
    return pkf_return_request(made, pkf_start_send(made, PKF_USER, tag, method), request);
}

pk_status pk_fabric_send(pk_fabric *fabric, const void *from, int64_t count, pk_type *type,
                         int destination, int64_t tag, pk_fabric_method method,
                         pk_fabric_request **request)
{
    return PKF_NAMED(send_message(fabric, (struct pkf_buffer){(void *)from, count, type},
                                  destination, tag, method, request));
}
