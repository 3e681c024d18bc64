/* Receiving a matched message. Its length is checked before any byte reaches the buffer. */
#include "flow.h"
#include "loans.h"
#include "message.h"

static pk_status prepare_chunk(pk_fabric_request *request, struct pkf_operation *operation)
{
    pk_fabric *fabric = request->fabric;
    int64_t number = operation->offset / request->chunk_bytes;
    request->loan.buffers[number % PKF_PIPELINE_DEPTH] = 0;
    void *lent = fabric->traits.lends_buffers && !request->buffer.is_zero_copy
                     ? pkf_lend_buffer(fabric, &request->loan, number)
                     : NULL;
    if (!lent)
        return pkf_prepare_chunk(fabric, operation, &request->buffer);
    operation->has_lent_bounce = true;
    pkf_point_at(operation, lent, (size_t)operation->bytes);
    return PK_OK;
}

static pk_status send_credit(const pk_fabric_request *request)
{
    struct pkf_control credit = {PKF_CREDIT, request->peers_request, request->allowed,
                                 request->chunk_bytes, pkf_slot_of(request->id)};
    struct pkf_operation *operation;
    PKF_TRY(pkf_new_control(request->fabric, request->envelope.source, credit, &operation));
    if (request->fabric->traits.lends_buffers) {
        operation->message.loan = request->loan;
        pkf_lengthen_control(operation, sizeof request->loan);
    }
    return pkf_post(request->fabric, operation);
}

/* Credit is given for half a pipeline at a time, or whenever the sender would otherwise be idle. */
static pk_status receive_chunks(pk_fabric_request *request)
{
    pk_fabric *fabric = request->fabric;
    int64_t bytes = request->envelope.bytes, chunk = request->chunk_bytes;
    while (request->issued < bytes) {
        struct pkf_operation *operation;
        PKF_TRY(pkf_next_chunk(request, PKF_RECEIVE, pkf_min(chunk, bytes - request->issued),
                               &operation));
        if (!operation)
            break;
        operation->tag = pkf_tag_of_chunk(request, pkf_slot_of(request->id), operation->offset);
        PKF_TRY(prepare_chunk(request, operation));
        PKF_TRY(pkf_post(fabric, operation));
    }

    int64_t fresh = request->issued - request->allowed;
    if (fresh == 0 || (fresh / chunk < PKF_PIPELINE_DEPTH / 2 && request->issued < bytes &&
                       request->finished < request->allowed))
        return PK_OK;
    request->allowed = request->issued;
    return send_credit(request);
}

pk_status pkf_accept(pk_fabric_request *request, const struct pkf_header *header)
{
    request->envelope = pkf_envelope_of(header);
    pkf_release_header(request->fabric, header);
    struct pkf_buffer *buffer = &request->buffer;
    int64_t bytes = header->bytes, chunk = header->chunk_bytes;
    int source = request->envelope.source;
    request->peers_request = header->request;
    pk_status status = PK_OK;
    if (bytes > buffer->bytes)
        status = PKF_FAIL(PK_ERR_TRUNCATED,
                          "rank %d sent %" PRId64 " bytes, but the buffer has room for %" PRId64,
                          source, bytes, buffer->bytes);
    else if (chunk == 0)
        status = pkf_unpack(header + 1, bytes, buffer, 0);

    if (status != PK_OK)
        pkf_note_failure(request, status);
    if (status != PK_OK && chunk > 0)
        PKF_TRY(pkf_send_control(
            request->fabric, source,
            (struct pkf_control){PKF_NACK, request->peers_request, buffer->bytes}));
    if (bytes == 0 && chunk > 0)
        PKF_TRY(pkf_send_control(request->fabric, source,
                                 (struct pkf_control){PKF_CREDIT, request->peers_request}));
    if (status != PK_OK || chunk == 0 || bytes == 0)
        return pkf_complete(request);
    pkf_settle_method(request->fabric, buffer, bytes, FI_RECV);
    request->chunk_bytes = pkf_min(chunk, pkf_best_chunk(request->fabric, buffer, PKF_RX));
    request->advance = receive_chunks;
    return receive_chunks(request);
}
