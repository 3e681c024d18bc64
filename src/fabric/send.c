/* Sending. A short message is eager: it goes with its header. A longer one is a rendezvous: the
 * header goes alone, and chunks follow as the receiver gives credit for them. */
#include "flow.h"
#include "loans.h"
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

static bool insists_on_iov(const struct pkf_buffer *buffer)
{
    return buffer->is_zero_copy && buffer->method == PK_FABRIC_IOV;
}

static pk_status prepare_chunk(const pk_fabric_request *request, struct pkf_operation *operation)
{
    const struct pkf_buffer *buffer = &request->buffer;
    void *borrowed =
        insists_on_iov(buffer)
            ? NULL
            : pkf_borrow_buffer(request->fabric, operation->rank, &request->loan,
                                operation->offset / request->chunk_bytes, operation->bytes);
    if (!borrowed)
        return pkf_prepare_chunk(request->fabric, operation, buffer);
    pkf_point_at(operation, borrowed, 0);
    return pkf_pack(buffer, operation->offset, borrowed, operation->bytes);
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
        operation->tag = pkf_tag_of_chunk(request, request->peers_slot, operation->offset);
        PKF_TRY(prepare_chunk(request, operation));
        PKF_TRY(pkf_post(fabric, operation));
    }
    return PK_OK;
}

pk_status pkf_handle_credit(pk_fabric_request *send, const struct pkf_control *control)
{
    int64_t chunk = control->chunk_bytes, bytes = send->envelope.bytes;
    if (bytes == 0 && send->chunk_bytes > 0)
        return pkf_complete(send);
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
static bool sends_eager_iov(const pk_fabric_request *request)
{
    return insists_on_iov(&request->buffer) && request->buffer.bytes > 0;
}

static bool is_eager(const pk_fabric_request *request)
{
    const pk_fabric *fabric = request->fabric;
    const struct pkf_buffer *buffer = &request->buffer;
    return buffer->bytes <= PKF_EAGER_LIMIT &&
           (!sends_eager_iov(request) || buffer->entries < fabric->traits.iov_limit[PKF_TX]) &&
           (request->kind == PKF_COMMAND ||
            pkf_may_be_eager(fabric, request->envelope.source, buffer->bytes));
}

/* Keeps room for the header at the start of the iov, though that may move to a bounce buffer. */
static pk_status add_payload(const pk_fabric_request *request, struct pkf_operation *eager)
{
    pk_fabric *fabric = request->fabric;
    const struct pkf_buffer *buffer = &request->buffer;
    eager->completed = eager_sent;
    if (sends_eager_iov(request)) {
        pkf_fill_iov(buffer, 0, buffer->bytes, eager->iov + 1, buffer->entries, &eager->iov_count);
        eager->iov_count++;
        return PK_OK;
    }
    if (buffer->bytes > PKF_SHORT_PAYLOAD)
        PKF_TRY(pkf_add_bounce(fabric, eager, &fabric->eager_buffers, sizeof(struct pkf_header)));
    eager->iov->iov_len += (size_t)buffer->bytes;
    return pkf_pack(buffer, 0, (struct pkf_header *)eager->iov->iov_base + 1, buffer->bytes);
}

static pk_status send_header(pk_fabric_request *request)
{
    pk_fabric *fabric = request->fabric;
    struct pkf_operation *eager;
    PKF_TRY(pkf_new_operation(fabric, PKF_SEND, request->envelope.source, request, NULL, &eager));
    eager->tag = pkf_tag_of_headers(fabric);
    pkf_point_at(eager, &eager->message, sizeof eager->message.header);
    if (is_eager(request)) {
        pk_status status = add_payload(request, eager);
        if (status != PK_OK) {
            pkf_free_operation(eager);
            return status;
        }
    } else {
        pkf_settle_method(fabric, &request->buffer, request->buffer.bytes, FI_SEND);
        request->chunk_bytes = pkf_best_chunk(fabric, &request->buffer, PKF_TX);
        request->advance = send_chunks;
    }
    struct pkf_header *header = eager->iov->iov_base;
    *header = (struct pkf_header){.kind = (uint8_t)request->kind,
                                  .tag = (uint32_t)request->envelope.tag,
                                  .request = request->id,
                                  .bytes = request->buffer.bytes,
                                  .chunk_bytes = (int32_t)request->chunk_bytes};
    pkf_stamp_header(fabric, request->envelope.source, header);
    return pkf_post(fabric, eager);
}

/* The caller's call has returned, so a failure goes to the request. */
static pk_status send_deferred(pk_fabric_request *request)
{
    pk_status status = send_header(request);
    if (status == PK_OK || request->kind != PKF_USER || request->fabric->broken)
        return status;
    pkf_note_failure(request, status);
    return pkf_complete(request);
}

pk_status pkf_start_send(pk_fabric_request *request, enum pkf_kind kind, int64_t tag)
{
    request->envelope.tag = tag;
    request->envelope.bytes = request->buffer.bytes;
    request->kind = kind;
    if (pkf_may_send(request->fabric, request->envelope.source))
        return send_header(request);
    request->advance = send_deferred;
    return pkf_defer_send(request);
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
    return pkf_return_request(made, pkf_start_send(made, PKF_USER, tag), request);
}

pk_status pk_fabric_send(pk_fabric *fabric, const void *from, int64_t count, pk_type *type,
                         int destination, int64_t tag, pk_fabric_method method,
                         pk_fabric_request **request)
{
    return PKF_NAMED(send_message(fabric, (struct pkf_buffer){(void *)from, count, type},
                                  destination, tag, method, request));
}
