/* Receiving a matched message. Its length is checked before any byte reaches the buffer. */
#include "message.h"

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
        operation->tag =
            pkf_tag_in(fabric, PKF_CHUNK, pkf_slot_of(request->id), operation->offset / chunk);
        PKF_TRY(pkf_prepare_chunk(fabric, operation, &request->buffer));
        PKF_TRY(pkf_post(fabric, operation));
    }

    int64_t fresh = request->issued - request->allowed;
    if (fresh == 0 || (fresh / chunk < PKF_PIPELINE_DEPTH / 2 && request->issued < bytes &&
                       request->finished < request->allowed))
        return PK_OK;
    request->allowed = request->issued;
    return pkf_send_control(fabric, request->envelope.source,
                            (struct pkf_control){PKF_CREDIT, request->peers_request,
                                                 request->allowed, chunk,
                                                 pkf_slot_of(request->id)});
}

pk_status pkf_accept(pk_fabric_request *request, const struct pkf_header *header)
{
    request->envelope = pkf_envelope_of(header);
    const struct pkf_buffer *buffer = &request->buffer;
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
    if (status != PK_OK || chunk == 0)
        return pkf_complete(request);
    request->chunk_bytes = pkf_min(chunk, pkf_best_chunk(request->fabric, buffer, PKF_RX));
    request->advance = receive_chunks;
    return receive_chunks(request);
}
