#include "operation.h"

#include <rdma/fi_tagged.h>
#include <stdlib.h>
#include <string.h>

enum { ENTRIES_PER_READ = 8 };

static const char *const verbs[] = {"receive", "send", "write", "read", "compare-and-swap"};

pk_status pkf_new_operation(pk_fabric *fabric, enum pkf_verb verb, int rank,
                            pk_fabric_request *request, pkf_completion *completed,
                            struct pkf_operation **out)
{
    struct pkf_item self;
    PKF_TRY(pkf_pool_get(fabric, &fabric->operations, &self));
    struct pkf_operation *operation = *out =
        memset(self.memory, 0, offsetof(struct pkf_operation, iov));
    operation->self = self;
    operation->descriptor = self.descriptor;
    operation->verb = verb;
    operation->request = request;
    operation->rank = rank;
    operation->completed = completed;
    return PK_OK;
}

void pkf_free_operation(struct pkf_operation *operation)
{
    pkf_pool_put(&operation->bounce);
    pkf_pool_put(&operation->self);
}

pk_status pkf_add_bounce(pk_fabric *fabric, struct pkf_operation *operation, struct pkf_pool *pool,
                         int64_t bytes)
{
    PKF_TRY(pkf_pool_get(fabric, pool, &operation->bounce));
    pkf_point_at(operation, operation->bounce.memory, (size_t)bytes);
    operation->descriptor = operation->bounce.descriptor;
    return PK_OK;
}

/* ---- Posting ---- */

static ssize_t call_provider(const pk_fabric_endpoint *endpoint, struct pkf_operation *op)
{
    void **descriptors = op->descriptors;
    for (size_t i = 0; i == 0 || i < op->iov_count; i++)
        descriptors[i] = op->descriptor;
    fi_addr_t peer = op->verb == PKF_RECEIVE ? FI_ADDR_UNSPEC : endpoint->addresses[op->rank];
    uint64_t flags = op->flags | FI_COMPLETION;
    if (op->verb == PKF_RECEIVE || op->verb == PKF_SEND) {
        struct fi_msg_tagged message = {op->iov, descriptors, op->iov_count, peer, op->tag, 0, op};
        return op->verb == PKF_SEND ? fi_tsendmsg(endpoint->transmit, &message, flags)
                                    : fi_trecvmsg(endpoint->receive, &message, flags);
    }
    if (op->verb == PKF_SWAP) {
        struct fi_ioc *words = op->local_words;
        words[0] = (struct fi_ioc){&op->desired, 1};
        words[1] = (struct fi_ioc){&op->expected, 1};
        words[2] = (struct fi_ioc){&op->found, 1};
        struct fi_msg_atomic message = {words, descriptors, 1,        peer, &op->remote_word,
                                        1,     FI_UINT64,   FI_CSWAP, op};
        return fi_compare_atomicmsg(endpoint->transmit, &message, words + 1, descriptors, 1,
                                    words + 2, descriptors, 1, flags);
    }
    struct fi_msg_rma message = {op->iov,          descriptors, op->iov_count, peer, op->remote,
                                 op->remote_count, op,          op->tag};
    return op->verb == PKF_WRITE
               ? fi_writemsg(endpoint->transmit, &message, flags | FI_DELIVERY_COMPLETE)
               : fi_readmsg(endpoint->transmit, &message, flags);
}

static pk_status describe_failure(const struct pkf_operation *operation, int error)
{
    if (operation->verb == PKF_RECEIVE)
        return PKF_FAIL(PK_ERR_FABRIC, "a receive failed: %s", fi_strerror(error));
    return PKF_FAIL(PK_ERR_FABRIC, "a %s with rank %d failed: %s", verbs[operation->verb],
                    operation->rank, fi_strerror(error));
}

static void complete(pk_fabric *fabric, struct pkf_operation *operation,
                     const struct fi_cq_err_entry *entry)
{
    int error = abs(entry->err); /* shm 1.17 negates it */
    operation->state = PKF_IDLE;
    if (error && !operation->may_fail)
        pkf_break(fabric, describe_failure(operation, error));
    else if (operation->completed)
        pkf_break(fabric, operation->completed(fabric, operation, entry));
    if (operation->state == PKF_IDLE)
        pkf_free_operation(operation);
}

static pk_status flush(pk_fabric *fabric, struct pkf_backlog *backlog)
{
    for (struct pkf_operation *operation; (operation = backlog->first);) {
        ssize_t result = call_provider(&fabric->endpoint, operation);
        if (result == -FI_EAGAIN)
            break;
        if (result < 0 && !operation->may_fail)
            return pkf_break(fabric, describe_failure(operation, (int)-result));
        backlog->first = operation->next;
        operation->state = PKF_POSTED;
        if (result < 0)
            complete(fabric, operation, &(struct fi_cq_err_entry){.err = (int)-result});
        else
            fabric->posted++;
    }
    return PK_OK;
}

/* A provider may refuse one peer for ever, so every backlog gets its turn. */
static pk_status flush_all(pk_fabric *fabric)
{
    for (struct pkf_backlog **link = &fabric->backlogs, *backlog; (backlog = *link);) {
        PKF_TRY(flush(fabric, backlog));
        if (backlog->first)
            link = &backlog->next;
        else
            *link = backlog->next;
    }
    return PK_OK;
}

pk_status pkf_post(pk_fabric *fabric, struct pkf_operation *operation)
{
    struct pkf_backlog *backlog = operation->verb == PKF_RECEIVE
                                      ? &fabric->receives
                                      : &fabric->peers[operation->rank].backlog;
    bool is_first = !backlog->first;
    *(is_first ? &backlog->first : &backlog->last->next) = operation;
    backlog->last = operation;
    operation->next = NULL;
    operation->state = PKF_WAITING;
    if (!is_first)
        return PK_OK;
    PKF_TRY(flush(fabric, backlog));
    if (backlog->first) {
        backlog->next = fabric->backlogs;
        fabric->backlogs = backlog;
    }
    return PK_OK;
}

void pkf_cancel_receives(pk_fabric *fabric)
{
    for (struct pkf_slab *slab = fabric->operations.slabs; slab; slab = slab->next) {
        struct pkf_operation *operations = (struct pkf_operation *)slab->items;
        for (size_t i = 0; i < slab->count; i++)
            if (operations[i].state == PKF_POSTED && operations[i].verb == PKF_RECEIVE &&
                fi_cancel(&fabric->endpoint.receive->fid, &operations[i]) == 0)
                fabric->posted -= fabric->traits.cancels_silently;
    }
}

/* ---- Completions ---- */

static bool handle_notice(pk_fabric *fabric, uint64_t data)
{
    struct pkf_notice notice = pkf_notice_in(data);
    if (data != pkf_notice_data(fabric->endpoint.channel, pkf_source_in(data), notice))
        return false;
    fabric->notices[notice.number] = notice.value;
    for (int rank = pkf_source_in(data); rank < fabric->endpoint.ranks; rank += PKF_NOTICE_SOURCES)
        pkf_note_progress(fabric, rank);
    return true;
}

int pk_fabric_deliver(pk_fabric *fabric, const struct fi_cq_err_entry *entry)
{
    if (!fabric || !entry)
        return 0;
    if (entry->flags & FI_REMOTE_WRITE)
        return !entry->err && entry->flags & FI_REMOTE_CQ_DATA &&
               handle_notice(fabric, entry->data);
    if (!pkf_pool_holds(&fabric->operations, entry->op_context))
        return 0;

    struct pkf_operation *operation = entry->op_context;
    operation->state = PKF_IDLE;
    fabric->posted--;
    if (operation->request || fabric->is_closing)
        pkf_note_progress(fabric, operation->rank);
    if (!fabric->broken && !fabric->is_closing)
        complete(fabric, operation, entry);
    return 1;
}

static void deliver(pk_fabric *fabric, const struct fi_cq_err_entry *entry)
{
    if (!pk_fabric_deliver(fabric, entry) && fabric->endpoint.foreign)
        fabric->endpoint.foreign(fabric->endpoint.context, entry);
}

static pk_status read_queue(pk_fabric *fabric, struct fid_cq *queue)
{
    struct fi_cq_tagged_entry entries[ENTRIES_PER_READ];
    ssize_t count = fi_cq_read(queue, entries, ENTRIES_PER_READ);
    for (const struct fi_cq_tagged_entry *e = entries; e - entries < count; e++)
        deliver(fabric, &(struct fi_cq_err_entry){e->op_context, e->flags, e->len, e->buf, e->data,
                                                  e->tag});
    if (count == -FI_EAVAIL) {
        struct fi_cq_err_entry entry = {0};
        count = fi_cq_readerr(queue, &entry, 0);
        if (count > 0)
            deliver(fabric, &entry);
    }
    return count == -FI_EAGAIN ? PK_OK : pkf_break(fabric, pkf_from_provider("fi_cq_read", count));
}

pk_status pkf_progress(pk_fabric *fabric)
{
    const pk_fabric_endpoint *endpoint = &fabric->endpoint;
    PKF_TRY(read_queue(fabric, endpoint->receive_queue));
    if (endpoint->transmit_queue != endpoint->receive_queue)
        PKF_TRY(read_queue(fabric, endpoint->transmit_queue));
    if (fabric->is_closing)
        return PK_OK;
    PKF_TRY(pkf_require_working(fabric));
    return flush_all(fabric);
}

pk_status pk_fabric_progress(pk_fabric *fabric)
{
    pk_status status = pkf_require_working(fabric);
    return PKF_NAMED(status == PK_OK ? pkf_progress(fabric) : status);
}
