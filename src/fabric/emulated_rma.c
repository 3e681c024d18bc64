#include "emulated_rma.h"

#include <stdlib.h>

#include "region.h"
#include "segment.h"
#include "type_cache.h"

/* ---- The origin waits for three steps: its command, the data and the target's ACK ---- */

enum { STEPS = 3 };

static pk_status count_step(pk_fabric_request *access)
{
    return --access->steps_left == 0 ? pkf_complete(access) : PK_OK;
}

/* A failure that the ACK reported is kept, since it says more than a NACK of the data. */
static pk_status child_completed(pk_fabric_request *child)
{
    if (child->status == PK_OK && child->envelope.bytes != child->buffer.bytes)
        pkf_note_failure(child, PKF_FAIL(PK_ERR_FABRIC, "rank %d answered a get with too few bytes",
                                         child->envelope.source));
    if (child->status != PK_OK && child->parent->status == PK_OK)
        pkf_note_failure(child->parent, PKF_FAIL(child->status, "%s", pkf_cause_of(child)));
    return count_step(child->parent);
}

pk_status pkf_handle_ack(pk_fabric_request *access, const struct pkf_control *control)
{
    int rank = access->envelope.source;
    if (access->answer++ > 0)
        return PKF_FAIL(PK_ERR_FABRIC, "rank %d sent two ACKs for one access", rank);
    pkf_settle_type(access, access->owned, control->amount != PK_OK);
    if (control->amount == PK_ERR_NO_MEMORY)
        pkf_note_failure(access, PKF_FAIL(PK_ERR_NO_MEMORY, "rank %d is out of memory", rank));
    else if (control->amount == PK_ERR_DRIVER)
        pkf_note_failure(access,
                         PKF_FAIL(PK_ERR_DRIVER, "the CUDA driver failed on rank %d", rank));
    else if (control->amount != PK_OK)
        pkf_note_failure(
            access,
            PKF_FAIL(PK_ERR_ARGUMENT,
                     "rank %d refused the access: it does not fit a registered region there",
                     rank));
    return count_step(access);
}

static pk_status new_child(pk_fabric_request *access, enum pkf_role role, struct pkf_buffer buffer,
                           pk_fabric_method method, pk_fabric_request **child)
{
    PKF_TRY(pkf_new_message(access->fabric, role, access->envelope.source, buffer, method, child));
    (*child)->parent = access;
    (*child)->when_complete = child_completed;
    return PK_OK;
}

static pk_status start_children(pk_fabric_request *access, int64_t command_bytes, bool is_put,
                                pk_fabric_method method)
{
    pk_fabric_request *command, *bytes;
    PKF_TRY(new_child(access, PKF_SENDING,
                      (struct pkf_buffer){access->owned, command_bytes, PK_BYTE}, PK_FABRIC_AUTO,
                      &command));
    PKF_TRY(
        new_child(access, is_put ? PKF_SENDING : PKF_RECEIVING, access->buffer, method, &bytes));
    PKF_TRY(pkf_start_send(command, PKF_COMMAND, 0));
    return is_put ? pkf_start_send(bytes, PKF_PUT_BYTES, access->id)
                  : pkf_start_receive(bytes, PKF_GET_BYTES, access->id);
}

pk_status pkf_emulate_rma(pk_fabric_request *request, const pk_fabric_target *target, bool is_put,
                          pk_fabric_method method)
{
    struct pkf_command head = {
        request->id,    is_put,        request->notice, target->segment->number,
        target->offset, target->count, PKF_NO_SLOT};
    bool is_known = pkf_find_sent_type(request, target->type, &head);
    int64_t blob_bytes = is_known ? 0 : pk_type_serialize(target->type, NULL, 0);
    int64_t bytes = (int64_t)sizeof(struct pkf_command) + blob_bytes;
    PKF_TRY(pkf_from_libpack(blob_bytes));
    if (bytes > PKF_MAX_COMMAND)
        return PKF_FAIL(PK_ERR_LIMIT,
                        "the target's type takes %" PRId64 " bytes to send; the limit is %d", bytes,
                        PKF_MAX_COMMAND);
    struct pkf_command *command = request->owned = malloc((size_t)bytes);
    if (!command)
        return pkf_out_of_memory();
    *command = head;
    if (!is_known) {
        PKF_TRY(pkf_from_libpack(pk_type_serialize(target->type, command + 1, blob_bytes)));
        pkf_offer_type(request, target->type, blob_bytes, command);
    }

    request->role = PKF_EMULATED_RMA;
    request->steps_left = STEPS;
    return pkf_break(request->fabric, start_children(request, bytes, is_put, method));
}

/* ---- The target trusts nothing in a command ---- */

/* The type comes first, since the origin counts on its being kept. */
static pk_status find_target(const pk_fabric_request *message, struct pkf_buffer *target)
{
    pk_fabric *fabric = message->fabric;
    const struct pkf_command *command = message->owned;
    PKF_TRY(pkf_type_of_command(fabric, message->envelope.source, command, message->envelope.bytes,
                                &target->type));
    const pk_fabric_segment *segment = fabric->segments;
    while (segment && segment->number != command->segment)
        segment = segment->next;
    if (!segment || command->notice.number >= PK_FABRIC_NOTICES)
        return PK_ERR_ARGUMENT;
    PKF_TRY(pkf_require_inside(fabric->endpoint.rank, segment->bytes, command->offset,
                               command->count, target->type));
    target->base = (void *)((uintptr_t)segment->memory + (uintptr_t)command->offset);
    target->count = command->count;
    return pkf_prepare_buffer(fabric, target, PK_FABRIC_AUTO, command->is_put ? PKF_RX : PKF_TX);
}

/* The request owns the command, and its `answer` is the result of checking that. */
static pk_status acknowledge(pk_fabric_request *bytes)
{
    const struct pkf_command *command = bytes->owned;
    pk_status status = bytes->answer ? (pk_status)bytes->answer : bytes->status;
    if (status == PK_OK && bytes->envelope.bytes != bytes->buffer.bytes)
        status = PK_ERR_ARGUMENT;
    if (status == PK_OK && command->notice.value != 0)
        bytes->fabric->notices[command->notice.number] = command->notice.value;
    if (bytes->answer == PK_OK && bytes->fabric->notifiers[command->notice.number] == bytes)
        bytes->fabric->notifiers[command->notice.number] = NULL;
    return pkf_send_control(bytes->fabric, bytes->envelope.source,
                            (struct pkf_control){PKF_ACK, command->request, status});
}

/* An invalid command moves an empty buffer, so that the origin still sees all three steps. */
static pk_status execute_command(pk_fabric_request *message)
{
    const struct pkf_command *command = message->owned;
    struct pkf_buffer target = {0},
                      nothing = {NULL, 0, PK_BYTE, .hint = {PK_MEMORY_HOST}, PKF_ON_HOST};
    pk_fabric_request *bytes;
    PKF_TRY(pkf_new_request(message->fabric, command->is_put ? PKF_RECEIVING : PKF_SENDING,
                            message->envelope.source, &bytes));
    pk_status status = find_target(message, &target);
    pkf_hold(&bytes->buffer, status == PK_OK ? &target : &nothing);
    pk_type_unref(target.type);

    if (status == PK_OK && command->notice.value != 0)
        message->fabric->notifiers[command->notice.number] = bytes;
    bytes->answer = (uint64_t)status;
    bytes->when_complete = acknowledge;
    bytes->owned = message->owned;
    message->owned = NULL;
    return command->is_put ? pkf_start_receive(bytes, PKF_PUT_BYTES, command->request)
                           : pkf_start_send(bytes, PKF_GET_BYTES, command->request);
}

pk_status pkf_handle_command(pk_fabric *fabric, const struct pkf_header *header)
{
    pk_fabric_request *message;
    if (header->bytes < (int64_t)sizeof(struct pkf_command) || header->bytes > PKF_MAX_COMMAND)
        return PKF_FAIL(PK_ERR_FABRIC, "rank %" PRIu32 " sent a command of %" PRId64 " bytes",
                        header->source, header->bytes);
    PKF_TRY(pkf_new_request(fabric, PKF_RECEIVING, (int)header->source, &message));
    message->when_complete = execute_command;
    message->owned = malloc((size_t)header->bytes);
    if (!message->owned)
        return pkf_out_of_memory();
    message->buffer = (struct pkf_buffer){message->owned, header->bytes, PK_BYTE};
    PKF_TRY(pkf_prepare_buffer(fabric, &message->buffer, PK_FABRIC_AUTO, PKF_RX));
    return pkf_accept(message, header);
}
