/* Tag matching, with queues of expected and unexpected messages, each first come, first
 * acknowledge. */
#include <stdlib.h>
#include <string.h>

#include "message.h"

static bool matches(const struct pkf_header *header, enum pkf_kind kind, int source, int64_t tag)
{
    return header->kind == kind &&
           (source == PK_FABRIC_ANY || header->source == (uint32_t)source) &&
           (tag == PK_FABRIC_ANY || header->tag == tag);
}

pk_status pkf_match(pk_fabric *fabric, const struct pkf_header *header, int64_t length)
{
    pk_fabric_request *receive;
    TAILQ_FOREACH (receive, &fabric->expected, link) {
        if (matches(header, receive->kind, receive->envelope.source, receive->envelope.tag)) {
            TAILQ_REMOVE(&fabric->expected, receive, link);
            return pkf_accept(receive, header);
        }
    }
    struct pkf_unexpected *message = malloc(sizeof *message + (size_t)length);
    if (!message)
        return pkf_out_of_memory();
    memcpy(message->header, header, (size_t)length);
    TAILQ_INSERT_TAIL(&fabric->unexpected, message, link);
    return PK_OK;
}

static struct pkf_unexpected *find_unexpected(const pk_fabric *fabric, enum pkf_kind kind,
                                              int source, int64_t tag)
{
    struct pkf_unexpected *message;
    TAILQ_FOREACH (message, &fabric->unexpected, link)
        if (matches(message->header, kind, source, tag))
            break;
    return message;
}

static pk_status accept_unexpected(pk_fabric_request *request, struct pkf_unexpected *message)
{
    pk_fabric *fabric = request->fabric;
    pk_status status = pkf_accept(request, message->header);
    free(message);
    return pkf_break(fabric, status);
}

pk_status pkf_start_receive(pk_fabric_request *request, enum pkf_kind kind, int64_t tag)
{
    pk_fabric *fabric = request->fabric;
    struct pkf_unexpected *message = find_unexpected(fabric, kind, request->envelope.source, tag);
    if (message) {
        TAILQ_REMOVE(&fabric->unexpected, message, link);
        return accept_unexpected(request, message);
    }
    request->kind = kind;
    request->envelope.tag = tag;
    TAILQ_INSERT_TAIL(&fabric->expected, request, link);
    return PK_OK;
}

/* ---- The caller's receives ---- */

static pk_status check_pattern(const pk_fabric *fabric, int source, int64_t tag)
{
    PKF_TRY(pkf_require_working(fabric));
    PKF_TRY(pkf_require_range("source", source, PK_FABRIC_ANY, fabric->endpoint.ranks - 1));
    return pkf_require_range("tag", tag, PK_FABRIC_ANY, UINT32_MAX);
}

static pk_status receive_message(pk_fabric *fabric, struct pkf_buffer buffer, int source,
                                 int64_t tag, pk_fabric_method method, pk_fabric_request **request)
{
    pk_fabric_request *made;
    PKF_REQUIRE(request);
    *request = NULL;
    PKF_TRY(check_pattern(fabric, source, tag));
    PKF_TRY(pkf_new_message(fabric, PKF_RECEIVING, source, buffer, method, &made));
    return pkf_return_request(made, pkf_start_receive(made, PKF_USER, tag), request);
}

pk_status pk_fabric_receive(pk_fabric *fabric, void *to, int64_t count, pk_type *type, int source,
                            int64_t tag, pk_fabric_method method, pk_fabric_request **request)
{
    return PKF_NAMED(receive_message(fabric, (struct pkf_buffer){to, count, type}, source, tag,
                                     method, request));
}

int pk_fabric_peek(pk_fabric *fabric, int source, int64_t tag, pk_fabric_envelope *envelope,
                   pk_fabric_request **claim)
{
    if (claim)
        *claim = NULL;
    PKF_TRY(PKF_NAMED(check_pattern(fabric, source, tag)));
    PKF_TRY(PKF_NAMED(pkf_progress(fabric)));
    struct pkf_unexpected *message = find_unexpected(fabric, PKF_USER, source, tag);
    if (!message)
        return 0;
    if (envelope)
        *envelope = pkf_envelope_of(message->header);
    if (claim) {
        PKF_TRY(PKF_NAMED(pkf_new_request(fabric, PKF_CLAIMING, source, claim)));
        TAILQ_REMOVE(&fabric->unexpected, message, link);
        (*claim)->owned = message;
    }
    return 1;
}

static pk_status accept_claim(pk_fabric_request *claim, struct pkf_buffer buffer,
                              pk_fabric_method method)
{
    PKF_REQUIRE(claim);
    if (claim->role != PKF_CLAIMING)
        return PKF_FAIL(PK_ERR_ARGUMENT, "the request is no claim, or has been accepted");
    PKF_TRY(pkf_require_working(claim->fabric));
    PKF_TRY(pkf_prepare_buffer(claim->fabric, &buffer, method, PKF_RX));
    pkf_hold(&claim->buffer, &buffer);
    struct pkf_unexpected *message = claim->owned;
    claim->owned = NULL;
    claim->role = PKF_RECEIVING;
    return accept_unexpected(claim, message);
}

pk_status pk_fabric_accept(pk_fabric_request *claim, void *to, int64_t count, pk_type *type,
                           pk_fabric_method method)
{
    return PKF_NAMED(accept_claim(claim, (struct pkf_buffer){to, count, type}, method));
}
