/* Allgather and barrier. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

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

/* The partners of this round and the later ones would wait for this rank for as long as it lives.
 * They may need a connection first, so it polls for a while. */
static void abandon(pk_fabric *fabric, int distance)
{
    enum { POLLS = 300, MICROSECONDS_PER_POLL = 1000 };
    int rank = fabric->endpoint.rank, ranks = fabric->endpoint.ranks;
    for (; distance < ranks; distance *= 2)
        for (int side = -1; side <= 1; side += 2) {
            int peer = (rank + ranks + side * distance) % ranks;
            if (!fabric->peers[peer].liveness.fate)
                pkf_send_control(fabric, peer, (struct pkf_control){PKF_ABANDON});
        }
    for (int i = 0; i < POLLS && pkf_progress(fabric) == PK_OK; i++)
        usleep(MICROSECONDS_PER_POLL);
}

static pk_status finish_round(pk_fabric_request *request, int distance,
                              pk_fabric_envelope *envelope)
{
    pk_fabric *fabric = request->fabric;
    pk_status status = pkf_wait(request);
    if (status == PK_OK)
        return pkf_collect(request, envelope);
    char cause[PKF_ERROR_BYTES];
    memcpy(cause, pk_fabric_last_error(), sizeof cause);
    if (!fabric->broken && fabric->peers[request->envelope.source].liveness.fate)
        abandon(fabric, distance);
    return pkf_break(fabric, PKF_FAIL(status, "%s", cause));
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
    pk_status status = finish_round(receive, distance, &envelope);
    if (status == PK_ERR_TRUNCATED || (status == PK_OK && envelope.bytes != bytes)) {
        drain_backlog(fabric, send->envelope.source);
        return describe_mismatch(envelope.source);
    }
    PKF_TRY(status);
    status = finish_round(send, distance, &envelope);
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
