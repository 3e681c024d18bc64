#include "flow.h"

#include "message.h"

enum {
    ALL_ALLOWANCES = 48 << 20,
    LEAST_ALLOWANCE = 128 << 10,
    MESSAGE_OVERHEAD = 224, /* an unexpected message's header, and its share of the index */

    ALL_WINDOWS = 768,
    LEAST_WINDOW = 16,
    MOST_WINDOW = 256,
};

_Static_assert(ALL_ALLOWANCES / PKF_REFUND_UNIT <= UINT16_MAX, "a header can refund it all");

void pkf_set_flow_limits(pk_fabric *fabric)
{
    int ranks = fabric->endpoint.ranks;
    fabric->allowance = pkf_max(ALL_ALLOWANCES / ranks, LEAST_ALLOWANCE);
    fabric->header_window = (int)pkf_min(pkf_max(ALL_WINDOWS / ranks, LEAST_WINDOW), MOST_WINDOW);
}

/* Commands and control messages are never kept. */
static int32_t charge_for(const struct pkf_header *header)
{
    bool may_be_kept = header->kind < PKF_COMMAND && header->chunk_bytes == 0;
    return may_be_kept ? (int32_t)header->bytes + MESSAGE_OVERHEAD : 0;
}

/* Other control messages answer something, and so are few. */
static bool is_in_window(const struct pkf_header *header)
{
    return header->kind != PKF_CONTROL || pkf_control_after(header)->type == PKF_NOTIFY;
}

/* ---- The sender ---- */

bool pkf_may_send(const pk_fabric *fabric, int rank)
{
    const struct pkf_flow *flow = &fabric->peers[rank].flow;
    return !flow->first_deferred && flow->unhandled < fabric->header_window;
}

/* Deferred sends resume only on the report, so none is ever sent to a rank that has finished. */
static pk_status ask_for_report(pk_fabric *fabric, int rank)
{
    return pkf_break(fabric, pkf_send_control(fabric, rank, (struct pkf_control){PKF_QUERY}));
}

pk_status pkf_defer_send(pk_fabric_request *send)
{
    struct pkf_flow *flow = &send->fabric->peers[send->envelope.source].flow;
    bool is_first = !flow->first_deferred;
    *(is_first ? &flow->first_deferred : &flow->last_deferred->next_deferred) = send;
    flow->last_deferred = send;
    return is_first ? ask_for_report(send->fabric, send->envelope.source) : PK_OK;
}

pk_status pkf_handle_report(pk_fabric *fabric, int rank)
{
    struct pkf_flow *flow = &fabric->peers[rank].flow;
    while (flow->first_deferred && flow->unhandled < fabric->header_window) {
        pk_fabric_request *send = flow->first_deferred;
        flow->first_deferred = send->next_deferred;
        PKF_TRY(send->advance(send));
    }
    return flow->first_deferred ? ask_for_report(fabric, rank) : PK_OK;
}

bool pkf_may_be_eager(const pk_fabric *fabric, int rank, int64_t bytes)
{
    return fabric->peers[rank].flow.spent + bytes + MESSAGE_OVERHEAD <= fabric->allowance;
}

void pkf_stamp_header(pk_fabric *fabric, int rank, struct pkf_header *header)
{
    struct pkf_flow *flow = &fabric->peers[rank].flow;
    header->protocol = PKF_PROTOCOL;
    header->source = (uint32_t)fabric->endpoint.rank;
    header->handled = (uint16_t)flow->handled;
    header->refund = (uint16_t)(flow->released / PKF_REFUND_UNIT);
    flow->handled = 0;
    flow->released %= PKF_REFUND_UNIT;
    if (!is_in_window(header))
        return;
    header->number = flow->next_sent++;
    flow->unhandled++;
    flow->spent += charge_for(header);
}

/* ---- The receiver ---- */

/* An allowance needs no message of its own: once it is spent, a rendezvous follows, and the answer
 * to that has the refund. */
pk_status pkf_count_header(pk_fabric *fabric, const struct pkf_header *header)
{
    int rank = (int)header->source;
    struct pkf_flow *flow = &fabric->peers[rank].flow;
    flow->unhandled -= header->handled;
    flow->spent -= header->refund * PKF_REFUND_UNIT;
    if (flow->unhandled < 0 || flow->spent < 0)
        return PKF_FAIL(PK_ERR_FABRIC, "rank %d gave back more than it was sent", rank);
    if (is_in_window(header) && header->number != flow->next_received++)
        return PKF_FAIL(PK_ERR_FABRIC, "rank %d's messages have come out of order", rank);
    flow->handled += is_in_window(header);
    return PK_OK;
}

void pkf_release_header(pk_fabric *fabric, const struct pkf_header *header)
{
    fabric->peers[header->source].flow.released += charge_for(header);
}
