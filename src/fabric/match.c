/* Tag matching. A message goes to the oldest receive that fits it, and a receive takes the oldest
 * such message. Both are found by their pattern, in a time that does not grow with their number. */
#include <stdlib.h>
#include <string.h>

#include "message.h"

/* A copy of an eager header that no receive has matched yet, with any payload. */
struct pkf_unexpected {
    struct pkf_entry entries[PKF_PATTERNS];
    struct pkf_header header[];
};

static int pattern_of(int source, int64_t tag)
{
    return (source == PK_FABRIC_ANY ? PKF_ANY_SOURCE : 0) |
           (tag == PK_FABRIC_ANY ? PKF_ANY_TAG : 0);
}

static uint64_t key_of(int kind, int pattern, uint32_t source, uint32_t tag)
{
    return (uint64_t)(kind * PKF_PATTERNS + pattern) << 56 |
           (pattern & PKF_ANY_SOURCE ? 0 : (uint64_t)source << 32) |
           (pattern & PKF_ANY_TAG ? 0 : tag);
}

static uint64_t key_of_header(const struct pkf_header *header, int pattern)
{
    return key_of(header->kind, pattern, header->source, header->tag);
}

/* ---- Expected messages ---- */

static pk_fabric_request *take_expected(struct pkf_matching *matching,
                                        const struct pkf_header *header)
{
    pk_fabric_request *oldest = NULL;
    for (int pattern = 0; pattern < PKF_PATTERNS; pattern++) {
        char *entry =
            matching->expected_counts[pattern] == 0
                ? NULL
                : (char *)pkf_index_find(&matching->expected, key_of_header(header, pattern));
        pk_fabric_request *receive =
            entry ? (void *)(entry - offsetof(pk_fabric_request, expected)) : NULL;
        if (receive && (!oldest || receive->posting_number < oldest->posting_number))
            oldest = receive;
    }
    if (oldest) {
        pkf_index_remove(&matching->expected, &oldest->expected);
        matching->expected_counts[pattern_of(oldest->envelope.source, oldest->envelope.tag)]--;
    }
    return oldest;
}

pk_status pkf_match(pk_fabric *fabric, const struct pkf_header *header, int64_t length)
{
    pk_fabric_request *receive = take_expected(&fabric->matching, header);
    if (receive)
        return pkf_accept(receive, header);
    struct pkf_unexpected *message = malloc(sizeof *message + (size_t)length);
    if (!message)
        return pkf_out_of_memory();
    memcpy(message->header, header, (size_t)length);
    for (int pattern = 0; pattern < PKF_PATTERNS; pattern++)
        pkf_index_insert(&fabric->matching.unexpected, &message->entries[pattern],
                         key_of_header(header, pattern));
    return PK_OK;
}

/* ---- Unexpected messages ---- */

static struct pkf_unexpected *find_unexpected(const pk_fabric *fabric, enum pkf_kind kind,
                                              int source, int64_t tag)
{
    int pattern = pattern_of(source, tag);
    struct pkf_entry *entry = pkf_index_find(
        &fabric->matching.unexpected, key_of((int)kind, pattern, (uint32_t)source, (uint32_t)tag));
    return entry ? (struct pkf_unexpected *)(entry - pattern) : NULL;
}

static void remove_unexpected(pk_fabric *fabric, struct pkf_unexpected *message)
{
    for (int pattern = 0; pattern < PKF_PATTERNS; pattern++)
        pkf_index_remove(&fabric->matching.unexpected, &message->entries[pattern]);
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
    struct pkf_matching *matching = &request->fabric->matching;
    int source = request->envelope.source, pattern = pattern_of(source, tag);
    struct pkf_unexpected *message = find_unexpected(request->fabric, kind, source, tag);
    if (message) {
        remove_unexpected(request->fabric, message);
        return accept_unexpected(request, message);
    }
    request->envelope.tag = tag;
    request->posting_number = matching->receives_posted++;
    matching->expected_counts[pattern]++;
    pkf_index_insert(&matching->expected, &request->expected,
                     key_of((int)kind, pattern, (uint32_t)source, (uint32_t)tag));
    return PK_OK;
}

void pkf_free_matching(pk_fabric *fabric)
{
    for (enum pkf_kind kind = PKF_USER; kind < PKF_COMMAND; kind++) {
        for (struct pkf_unexpected *message;
             (message = find_unexpected(fabric, kind, PK_FABRIC_ANY, PK_FABRIC_ANY));) {
            remove_unexpected(fabric, message);
            free(message);
        }
    }
    pkf_index_free(&fabric->matching.expected);
    pkf_index_free(&fabric->matching.unexpected);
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
        remove_unexpected(fabric, message);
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
