/* Allgather and barrier. */
#include <stdlib.h>
#include <string.h>

#include "message.h"
#include "wait.h"

static pk_status describe_mismatch(int rank)
{
    return PKF_FAIL(PK_ERR_ARGUMENT,
                    "rank %d is in another collective call, or gave another length", rank);
}

/* Posts our send before a mismatch breaks the fabric, so that the peer sees the mismatch too. Its
 * completion is not awaited, as that may need a peer that has already given up. */
static void drain_backlog(pk_fabric *fabric, int rank)
{
    struct pkf_timer timer = {0};
    while (pkf_poll(fabric, &timer, (struct pkf_ranks){rank, 1}) == PK_OK &&
           (fabric->peers[rank].backlog.first || fabric->peers[rank].flow.first_deferred))
        ;
}

static pk_status exchange(pk_fabric *fabric, int distance, char *out, char *in, int64_t bytes)
{
    int rank = fabric->endpoint.rank, ranks = fabric->endpoint.ranks;
    pk_fabric_request *send, *receive;
    pk_fabric_envelope envelope = {0};
    PKF_TRY(pkf_new_message(fabric, PKF_RECEIVING, (rank + distance) % ranks,
                            (struct pkf_buffer){in, bytes, PK_BYTE}, PK_FABRIC_AUTO, &receive));
    PKF_TRY(pkf_start_receive(receive, PKF_COLLECTIVE, distance));
    PKF_TRY(pkf_new_message(fabric, PKF_SENDING, (rank + ranks - distance) % ranks,
                            (struct pkf_buffer){out, bytes, PK_BYTE}, PK_FABRIC_AUTO, &send));
    PKF_TRY(pkf_start_send(send, PKF_COLLECTIVE, distance));

    /* A peer reaches this round only after hearing from the distance - 1 ranks that follow it. */
    send->ranks_behind = receive->ranks_behind = distance - 1;
    pk_status status = pkf_finish(receive, &envelope);
    if (status == PK_ERR_TRUNCATED || (status == PK_OK && envelope.bytes != bytes)) {
        drain_backlog(fabric, send->envelope.source);
        return describe_mismatch(envelope.source);
    }
    PKF_TRY(status);
    status = pkf_finish(send, &envelope);
    return status == PK_ERR_TRUNCATED ? describe_mismatch(envelope.source) : status;
}

/* Bruck's algorithm: each round doubles what a rank has, which starts with its own part. */
pk_status pkf_allgather(pk_fabric *fabric, const void *own, int64_t bytes, void *all)
{
    int64_t rank = fabric->endpoint.rank, ranks = fabric->endpoint.ranks;
    char *parts = fabric->abandoned = malloc((size_t)(ranks * bytes) + 1);
    if (!parts)
        return pkf_break(fabric, pkf_out_of_memory());
    if (bytes > 0)
        memcpy(parts, own, (size_t)bytes);
    for (int held = 1; held < ranks; held *= 2)
        PKF_TRY(pkf_break(fabric, exchange(fabric, held, parts, parts + held * bytes,
                                           pkf_min(held, ranks - held) * bytes)));
    for (int64_t i = 0; i < ranks && bytes > 0; i++)
        memcpy((char *)all + (rank + i) % ranks * bytes, parts + i * bytes, (size_t)bytes);
    free(parts);
    fabric->abandoned = NULL;
    return PK_OK;
}

static pk_status allgather(pk_fabric *fabric, const void *own, int64_t bytes, void *all)
{
    PKF_TRY(pkf_require_working(fabric));
    PKF_TRY(pkf_require_range("bytes", bytes, 0, INT64_MAX / 2 / fabric->endpoint.ranks));
    if (bytes > 0) {
        PKF_REQUIRE(own);
        PKF_REQUIRE(all);
    }
    return pkf_allgather(fabric, own, bytes, all);
}

pk_status pk_fabric_allgather(pk_fabric *fabric, const void *own, int64_t bytes, void *all)
{
    return PKF_NAMED(allgather(fabric, own, bytes, all));
}

pk_status pk_fabric_barrier(pk_fabric *fabric)
{
    return PKF_NAMED(allgather(fabric, NULL, 0, NULL));
}
