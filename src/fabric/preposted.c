/* Preposted receives take every eager header, control messages included. libpack does the matching,
 * so it needs neither the provider's wildcards nor its peeking, which shm 1.17 gets wrong. */
#include "emulated_rma.h"
#include "flow.h"
#include "liveness.h"

/* The peer of these three may be gone, which the waits that need it will find out. */
pk_status pkf_new_control(pk_fabric *fabric, int rank, struct pkf_control control,
                          struct pkf_operation **out)
{
    PKF_TRY(pkf_new_operation(fabric, PKF_SEND, rank, NULL, NULL, out));
    struct pkf_operation *operation = *out;
    operation->tag = pkf_tag_of_headers(fabric);
    operation->may_fail =
        control.type == PKF_REPORT || control.type == PKF_ABANDON || control.type == PKF_GREETING;
    operation->message.header = (struct pkf_header){.kind = PKF_CONTROL, .bytes = sizeof control};
    operation->message.control = control;
    pkf_stamp_header(fabric, rank, &operation->message.header);
    pkf_point_at(operation, &operation->message, sizeof(struct pkf_header) + sizeof control);
    return PK_OK;
}

pk_status pkf_send_control(pk_fabric *fabric, int rank, struct pkf_control control)
{
    struct pkf_operation *operation;
    PKF_TRY(pkf_new_control(fabric, rank, control, &operation));
    return pkf_post(fabric, operation);
}

static bool has_loan(const struct pkf_header *header)
{
    const struct pkf_control *control = pkf_control_after(header);
    return control->type == PKF_CREDIT && (size_t)header->bytes > sizeof *control;
}

static bool is_valid_control(const struct pkf_header *header)
{
    const struct pkf_control *control = pkf_control_after(header);
    if (header->chunk_bytes > 0 || header->bytes < (int64_t)sizeof *control)
        return false;
    size_t more = control->type == PKF_GREETING ? sizeof(struct pkf_identity)
                  : has_loan(header)            ? sizeof(struct pkf_loan)
                                                : 0;
    return (size_t)header->bytes == sizeof *control + more && control->type <= PKF_GREETING &&
           (control->type != PKF_NOTIFY || (uint64_t)control->slot < PK_FABRIC_NOTICES);
}

static pk_status handle_control(pk_fabric *fabric, const struct pkf_header *header)
{
    const struct pkf_control *control = pkf_control_after(header);
    if (control->type == PKF_GREETING)
        return pkf_handle_greeting(fabric, (int)header->source,
                                   (const struct pkf_identity *)(control + 1));
    if (control->type == PKF_QUERY)
        return pkf_send_control(fabric, (int)header->source, (struct pkf_control){PKF_REPORT});
    if (control->type == PKF_REPORT)
        return pkf_handle_report(fabric, (int)header->source);
    if (control->type == PKF_NOTIFY)
        fabric->notices[control->slot] = (uint32_t)control->amount;
    if (control->type == PKF_ABANDON)
        fabric->peers[header->source].liveness.fate =
            "it gave up a collective call on losing another rank";
    if (control->type > PKF_ACK)
        return PK_OK;

    pk_fabric_request *request = pkf_find_request(
        fabric, control->request, control->type == PKF_ACK ? PKF_EMULATED_RMA : PKF_SENDING,
        (int)header->source);
    if (!request)
        return PKF_FAIL(PK_ERR_FABRIC,
                        "rank %" PRIu32 " sent a control message about nothing in flight",
                        header->source);
    if (has_loan(header))
        request->loan = *(const struct pkf_loan *)(control + 1);
    if (control->type == PKF_ACK)
        return pkf_handle_ack(request, control);
    return control->type == PKF_CREDIT ? pkf_handle_credit(request, control)
                                       : pkf_handle_nack(request, control);
}

static bool is_valid(const pk_fabric *fabric, const struct pkf_header *header, int64_t length)
{
    int64_t rest = length - (int64_t)sizeof *header;
    if (rest < 0 || header->protocol != PKF_PROTOCOL || header->kind > PKF_CONTROL ||
        header->source >= (uint32_t)fabric->endpoint.ranks)
        return false;
    bool is_whole = header->chunk_bytes == 0
                        ? rest == header->bytes
                        : rest == 0 && header->bytes >= 0 && header->chunk_bytes > 0;
    return is_whole && (header->kind != PKF_CONTROL || is_valid_control(header));
}

static pk_status handle_header(pk_fabric *fabric, const struct pkf_header *header, int64_t length)
{
    if (!is_valid(fabric, header, length))
        return PKF_FAIL(PK_ERR_FABRIC,
                        "a peer sent a header that means nothing to this version of libpack");
    PKF_TRY(pkf_count_header(fabric, header));
    pkf_drop_lifeline(fabric, (int)header->source);

    /* A greeting may be the probe of a peer that is only waiting too. */
    if (header->kind != PKF_CONTROL || pkf_control_after(header)->type != PKF_GREETING)
        pkf_note_progress(fabric, (int)header->source);
    if (header->kind == PKF_CONTROL)
        return handle_control(fabric, header);
    return header->kind == PKF_COMMAND ? pkf_handle_command(fabric, header)
                                       : pkf_match(fabric, header, length);
}

/* Receives are filled in posting order but may complete in any, so an early one is held back. */
static pk_status header_received(pk_fabric *fabric, struct pkf_operation *receive,
                                 const struct fi_cq_err_entry *entry)
{
    receive->bytes = (int64_t)entry->len;
    receive->state = PKF_HELD;
    while ((receive = fabric->preposted[fabric->next_preposted])->state == PKF_HELD) {
        PKF_TRY(handle_header(fabric, receive->bounce.memory, receive->bytes));
        PKF_TRY(pkf_post(fabric, receive));
        fabric->next_preposted = (fabric->next_preposted + 1) % PKF_PREPOSTED;
    }
    return PK_OK;
}

pk_status pkf_prepost(pk_fabric *fabric)
{
    for (int i = 0; i < PKF_PREPOSTED; i++) {
        struct pkf_operation **receive = &fabric->preposted[i];
        PKF_TRY(pkf_new_operation(fabric, PKF_RECEIVE, 0, NULL, header_received, receive));
        PKF_TRY(pkf_add_bounce(fabric, *receive, &fabric->eager_buffers, PKF_EAGER_BUFFER_BYTES));
        (*receive)->tag = pkf_tag_of_headers(fabric);
        PKF_TRY(pkf_post(fabric, *receive));
    }
    return PK_OK;
}
