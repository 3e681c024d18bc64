/* Puts, gets and notices. A target with long or few runs is reached by the provider's RMA. For any
 * other, the RMA is emulated. */
#include "emulated_rma.h"
#include "flow.h"
#include "segment.h"
#include "wait.h"

/* The length of the next chunk: as much as fits both the local and the remote iov. */
static int64_t next_length(const pk_fabric_request *request)
{
    const pk_fabric *fabric = request->fabric;
    const struct pkf_traits *traits = &fabric->traits;
    struct iovec entries[PKF_MAX_IOV];
    size_t count;
    int64_t bytes = pkf_fill_iov(&request->remote, request->issued, traits->max_message, entries,
                                 traits->remote_iov_limit, &count);
    return request->buffer.is_zero_copy ? pkf_fill_iov(&request->buffer, request->issued, bytes,
                                                       entries, traits->iov_limit[PKF_TX], &count)
                                        : pkf_min(bytes, fabric->chunk_bytes);
}

static pk_status notice_sent(pk_fabric *fabric, struct pkf_operation *operation,
                             const struct fi_cq_err_entry *entry)
{
    return pkf_complete(operation->request);
}

static pk_status send_notice(pk_fabric_request *put)
{
    struct pkf_control control = {PKF_NOTIFY, .amount = put->notice.value,
                                  .slot = put->notice.number};
    struct pkf_operation *operation;
    PKF_TRY(pkf_new_control(put->fabric, put->envelope.source, control, &operation));
    operation->request = put;
    operation->completed = notice_sent;
    return pkf_post(put->fabric, operation);
}

/* Writes may overtake each other, so the one with the notice waits until all others have landed. */
static pk_status access_chunks(pk_fabric_request *request, enum pkf_verb verb)
{
    const pk_fabric_endpoint *endpoint = &request->fabric->endpoint;
    if (request->finished == request->envelope.bytes) {
        request->advance = send_notice;
        return pkf_may_send(request->fabric, request->envelope.source) ? send_notice(request)
                                                                       : pkf_defer_send(request);
    }
    while (request->issued < request->envelope.bytes) {
        int64_t bytes = next_length(request);
        bool notifies = request->notice.value && !request->notifies_by_message &&
                        request->issued + bytes == request->envelope.bytes;
        struct pkf_operation *operation = NULL;
        if (!notifies || request->in_flight == 0)
            PKF_TRY(pkf_next_chunk(request, verb, bytes, &operation));
        if (!operation)
            break;

        struct iovec entries[PKF_MAX_IOV];
        pkf_fill_iov(&request->remote, operation->offset, bytes, entries, PKF_MAX_IOV,
                     &operation->remote_count);
        for (size_t i = 0; i < operation->remote_count; i++)
            operation->remote[i] = (struct fi_rma_iov){(uintptr_t)entries[i].iov_base,
                                                       entries[i].iov_len, request->key};
        operation->flags = notifies ? FI_REMOTE_CQ_DATA : 0;
        operation->tag =
            notifies ? pkf_notice_data(endpoint->channel, endpoint->rank, request->notice) : 0;
        PKF_TRY(pkf_prepare_chunk(request->fabric, operation, &request->buffer));
        PKF_TRY(pkf_post(request->fabric, operation));
    }
    return PK_OK;
}

static pk_status write_chunks(pk_fabric_request *request)
{
    return access_chunks(request, PKF_WRITE);
}

static pk_status read_chunks(pk_fabric_request *request)
{
    return access_chunks(request, PKF_READ);
}

static pk_status start_access(pk_fabric_request *request, const pk_fabric_target *target,
                              bool is_put, pk_fabric_method method)
{
    pk_fabric *fabric = request->fabric;
    const struct pkf_part *part = &target->segment->parts[target->rank];
    struct pkf_buffer remote = {(void *)(part->address + (uint64_t)target->offset), target->count,
                                target->type, target->count * pk_type_size(target->type),
                                pk_iov_count(target->count, target->type)};
    if (remote.bytes != request->buffer.bytes)
        return PKF_FAIL(PK_ERR_ARGUMENT,
                        "the local buffer has %" PRId64 " bytes, but the target has %" PRId64,
                        request->buffer.bytes, remote.bytes);
    request->envelope.bytes = remote.bytes;
    if (remote.bytes == 0 && !request->notice.value)
        return pkf_complete(request);

    int64_t limit = fabric->traits.remote_iov_limit;
    bool is_direct = part->is_registered && remote.bytes > 0 &&
                     (pkf_suits_iov(fabric, &remote, method, limit) ||
                      (method == PK_FABRIC_AUTO && remote.entries <= limit));
    if (!is_direct)
        return pkf_emulate_rma(request, target, is_put, method);
    pkf_hold(&request->remote, &remote);
    pkf_settle_method(fabric, &request->buffer, remote.bytes, is_put ? FI_WRITE : FI_READ);
    request->key = part->key;
    request->notifies_by_message = request->notice.value && !fabric->traits.has_cq_data;
    request->advance = is_put ? write_chunks : read_chunks;
    return pkf_break(fabric, request->advance(request));
}

struct access {
    bool is_put, notifies;
    int notice;
    uint32_t value;
};

static pk_status access_target(struct access access, struct pkf_buffer buffer,
                               const pk_fabric_target *target, pk_fabric_method method,
                               pk_fabric_request **request)
{
    PKF_REQUIRE(request);
    *request = NULL;
    PKF_REQUIRE(target);
    PKF_REQUIRE(target->segment);
    pk_fabric *fabric = target->segment->fabric;
    PKF_TRY(pkf_require_working(fabric));
    PKF_TRY(pkf_require_rank(fabric, "target->rank", target->rank));
    PKF_TRY(pkf_require_range("notice", access.notice, 0, PK_FABRIC_NOTICES - 1));
    PKF_TRY(pkf_require_range("value", access.value, access.notifies, UINT32_MAX));
    PKF_TRY(pkf_require_inside(target->rank, target->segment->parts[target->rank].bytes,
                               target->offset, target->count, target->type));

    pk_fabric_request *made;
    PKF_TRY(pkf_new_message(fabric, PKF_RMA, target->rank, buffer, method, &made));
    made->notice = (struct pkf_notice){(uint32_t)access.notice, access.value};
    return pkf_return_request(made, start_access(made, target, access.is_put, method), request);
}

pk_status pk_fabric_put(const void *from, int64_t count, pk_type *type, const pk_fabric_target *to,
                        pk_fabric_method method, pk_fabric_request **request)
{
    return PKF_NAMED(access_target((struct access){.is_put = true},
                                   (struct pkf_buffer){(void *)from, count, type}, to, method,
                                   request));
}

pk_status pk_fabric_put_notify(const void *from, int64_t count, pk_type *type,
                               const pk_fabric_target *to, int notice, uint32_t value,
                               pk_fabric_method method, pk_fabric_request **request)
{
    return PKF_NAMED(access_target((struct access){true, true, notice, value},
                                   (struct pkf_buffer){(void *)from, count, type}, to, method,
                                   request));
}

pk_status pk_fabric_get(const pk_fabric_target *from, void *to, int64_t count, pk_type *type,
                        pk_fabric_method method, pk_fabric_request **request)
{
    return PKF_NAMED(access_target((struct access){.is_put = false},
                                   (struct pkf_buffer){to, count, type}, from, method, request));
}

static pk_status await_notice(pk_fabric *fabric, int notice, uint32_t *value)
{
    PKF_TRY(pkf_require_working(fabric));
    PKF_TRY(pkf_require_range("notice", notice, 0, PK_FABRIC_NOTICES - 1));
    PKF_REQUIRE(value);
    for (struct pkf_timer timer = {0}; fabric->notices[notice] == 0;) {
        const pk_fabric_request *put = fabric->notifiers[notice];
        struct pkf_ranks sender = {put ? put->envelope.source : 0, put != NULL};
        pk_status status = pkf_poll(fabric, &timer, sender);
        if (pkf_has_timed_out(fabric, &timer))
            pkf_describe("notice %d has not come in %g s", notice, fabric->timeout);
        PKF_TRY(status);
    }
    *value = fabric->notices[notice];
    fabric->notices[notice] = 0;
    return PK_OK;
}

pk_status pk_fabric_await(pk_fabric *fabric, int notice, uint32_t *value)
{
    return PKF_NAMED(await_notice(fabric, notice, value));
}
