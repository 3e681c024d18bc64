#include "request.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_REQUESTS = 1 << PKF_HIGH_BITS };

static pk_status add_slot(pk_fabric *fabric)
{
    uint32_t slot = fabric->request_count;
    if (slot == MAX_REQUESTS)
        return PKF_FAIL(PK_ERR_LIMIT, "%d requests are in flight, which is the limit",
                        MAX_REQUESTS);
    if ((slot & (slot - 1)) == 0) {
        pk_fabric_request **grown =
            realloc(fabric->requests, 2 * (slot + (size_t)1) * sizeof(void *));
        if (!grown)
            return pkf_out_of_memory();
        fabric->requests = grown;
    }
    pk_fabric_request *request = calloc(1, sizeof *request);
    if (!request)
        return pkf_out_of_memory();
    request->id = slot;
    fabric->requests[fabric->request_count++] = request;
    TAILQ_INSERT_HEAD(&fabric->free_requests, request, link);
    return PK_OK;
}

pk_status pkf_new_request(pk_fabric *fabric, enum pkf_role role, int peer, pk_fabric_request **out)
{
    if (TAILQ_EMPTY(&fabric->free_requests))
        PKF_TRY(add_slot(fabric));
    pk_fabric_request *request = *out = TAILQ_FIRST(&fabric->free_requests);
    uint32_t id = request->id + MAX_REQUESTS;
    TAILQ_REMOVE(&fabric->free_requests, request, link);
    memset(request, 0, offsetof(pk_fabric_request, cause));
    request->fabric = fabric;
    request->id = id;
    request->role = role;
    request->envelope.source = peer;
    return PK_OK;
}

static void release_resources(pk_fabric_request *request)
{
    pk_type_unref(request->buffer.type);
    pk_type_unref(request->remote.type);
    free(request->owned);
}

void pkf_free_request(pk_fabric_request *request)
{
    release_resources(request);
    request->role = PKF_FREE;
    TAILQ_INSERT_HEAD(&request->fabric->free_requests, request, link);
}

void pkf_free_all_requests(pk_fabric *fabric)
{
    for (uint32_t i = 0; i < fabric->request_count; i++) {
        if (fabric->requests[i]->role != PKF_FREE)
            release_resources(fabric->requests[i]);
        free(fabric->requests[i]);
    }
    free(fabric->requests);
}

void pkf_hold(struct pkf_buffer *kept, const struct pkf_buffer *buffer)
{
    *kept = *buffer;
    pk_type_ref(kept->type);
}

pk_fabric_request *pkf_find_request(const pk_fabric *fabric, uint32_t id, enum pkf_role role,
                                    int peer)
{
    pk_fabric_request *request =
        pkf_slot_of(id) < fabric->request_count ? fabric->requests[pkf_slot_of(id)] : NULL;
    return request && request->id == id && request->role == role && !request->is_complete &&
                   request->envelope.source == peer
               ? request
               : NULL;
}

void pkf_note_failure(pk_fabric_request *request, pk_status status)
{
    request->status = status;
    memcpy(request->cause, pk_fabric_last_error(), sizeof request->cause);
}

pk_status pkf_complete(pk_fabric_request *request)
{
    request->is_complete = true;
    if (!request->when_complete)
        return PK_OK;
    pk_status status = request->when_complete(request);
    pkf_free_request(request);
    return status;
}

/* ---- Pipelines ---- */

/* Receives have a quota of their own, so that they never hold up sends, writes or reads. */
static enum pkf_direction direction_of(const pk_fabric_request *request)
{
    return request->role == PKF_RECEIVING ? PKF_RX : PKF_TX;
}

static struct pkf_quota *quota_of(const pk_fabric_request *request)
{
    return &request->fabric->quotas[direction_of(request)];
}

static int *peers_chunks(const pk_fabric_request *request)
{
    return &request->fabric->peers[request->envelope.source].chunks[direction_of(request)];
}

static bool has_room(const pk_fabric_request *request)
{
    int used = quota_of(request)->used;
    return used < PKF_CHUNK_QUOTA ||
           (*peers_chunks(request) == 0 && used < request->fabric->traits.max_chunks);
}

static pk_status resume(pk_fabric_request *request)
{
    TAILQ_REMOVE(&quota_of(request)->stalled, request, link);
    request->is_stalled = false;
    return request->advance(request);
}

/* The list may be long, so it is searched only if a peer without chunks may now go over quota. */
static pk_status resume_stalled(struct pkf_quota *quota, bool searches)
{
    while (quota->used < PKF_CHUNK_QUOTA && !TAILQ_EMPTY(&quota->stalled))
        PKF_TRY(resume(TAILQ_FIRST(&quota->stalled)));
    pk_fabric_request *request = searches ? TAILQ_FIRST(&quota->stalled) : NULL;
    while (request && !has_room(request))
        request = TAILQ_NEXT(request, link);
    return request ? resume(request) : PK_OK;
}

static pk_status chunk_completed(pk_fabric *fabric, struct pkf_operation *operation,
                                 const struct fi_cq_err_entry *entry)
{
    pk_fabric_request *request = operation->request;
    struct pkf_quota *quota = quota_of(request);
    if (operation->verb == PKF_RECEIVE && entry->len != (size_t)operation->bytes)
        return PKF_FAIL(PK_ERR_FABRIC, "rank %d sent a chunk of %zu bytes, not %" PRId64,
                        request->envelope.source, entry->len, operation->bytes);
    if (operation->verb == PKF_RECEIVE || operation->verb == PKF_READ)
        PKF_TRY(pkf_unpack_chunk(operation, &request->buffer));
    pkf_pool_put(&operation->bounce);

    request->finished += operation->bytes;
    request->in_flight--;
    bool was_full = quota->used-- == fabric->traits.max_chunks;
    int *chunks = peers_chunks(request);
    --*chunks;
    if (request->finished == request->envelope.bytes)
        PKF_TRY(pkf_complete(request));
    else
        PKF_TRY(request->advance(request));
    return resume_stalled(quota, was_full || *chunks == 0);
}

pk_status pkf_next_chunk(pk_fabric_request *request, enum pkf_verb verb, int64_t bytes,
                         struct pkf_operation **out)
{
    struct pkf_quota *quota = quota_of(request);
    *out = NULL;
    if (request->in_flight == PKF_PIPELINE_DEPTH || request->is_stalled)
        return PK_OK;
    if (!has_room(request)) {
        TAILQ_INSERT_TAIL(&quota->stalled, request, link);
        request->is_stalled = true;
        return PK_OK;
    }
    PKF_TRY(pkf_new_operation(request->fabric, verb, request->envelope.source, request,
                              chunk_completed, out));
    (*out)->offset = request->issued;
    (*out)->bytes = bytes;
    request->issued += bytes;
    request->in_flight++;
    quota->used++;
    ++*peers_chunks(request);
    return PK_OK;
}

/* ---- Waiting ---- */

static pk_status describe_timeout(const pk_fabric_request *request)
{
    static const char *const subjects[] = {
        [PKF_SENDING] = "a send to",
        [PKF_RECEIVING] = "a receive from",
        [PKF_RMA] = "an access to",
        [PKF_EMULATED_RMA] = "an access to",
    };
    double seconds = request->fabric->timeout;
    if (request->envelope.source == PK_FABRIC_ANY)
        return PKF_FAIL(PK_ERR_TIMEOUT, "no rank has sent a message for %g s", seconds);
    return PKF_FAIL(PK_ERR_TIMEOUT, "%s rank %d has made no progress for %g s; has it died?",
                    subjects[request->role], request->envelope.source, seconds);
}

/* A transfer may be queued behind others with its peer, so any of those counts as progress. It
 * waits for other ranks only if the provider's queue is too full even for a peer without chunks. */
static struct pkf_ranks ranks_to_watch(const pk_fabric_request *request)
{
    const pk_fabric *fabric = request->fabric;
    int peer = request->envelope.source;
    bool needs_any = peer == PK_FABRIC_ANY;
    for (int i = 0; i < PKF_DIRECTIONS && !needs_any; i++)
        needs_any = fabric->quotas[i].used == fabric->traits.max_chunks &&
                    fabric->peers[peer].chunks[i] == 0;
    return needs_any ? (struct pkf_ranks){0, fabric->endpoint.ranks}
                     : (struct pkf_ranks){peer, 1 + request->ranks_behind};
}

pk_status pkf_wait(pk_fabric_request *request)
{
    pk_fabric *fabric = request->fabric;
    pk_status status = request->is_complete ? PK_OK : pkf_require_working(fabric);
    for (struct pkf_timer timer = {0}; status == PK_OK && !request->is_complete;)
        status = pkf_poll(fabric, &timer, ranks_to_watch(request));
    if (request->is_complete)
        return PK_OK;
    return status == PK_ERR_TIMEOUT && !fabric->broken ? describe_timeout(request) : status;
}

static pk_status collect(pk_fabric_request *request, pk_fabric_envelope *envelope)
{
    pk_status status = request->status;
    if (status != PK_OK)
        pkf_describe("%s", request->cause);
    if (envelope)
        *envelope = request->envelope;
    pkf_free_request(request);
    return status;
}

pk_status pkf_finish(pk_fabric_request *request, pk_fabric_envelope *envelope)
{
    PKF_TRY(pkf_break(request->fabric, pkf_wait(request)));
    return collect(request, envelope);
}

/* A broken fabric keeps its requests until it is closed, as the provider may still name them. */
static pk_status test(pk_fabric_request **request, pk_fabric_envelope *envelope, bool waits)
{
    PKF_REQUIRE(request);
    pk_fabric_request *own = *request;
    if (!own)
        return PK_OK;
    if (own->role == PKF_CLAIMING)
        return PKF_FAIL(PK_ERR_ARGUMENT,
                        "the request is a claim; pk_fabric_accept() must come first");

    pk_status status = PK_OK;
    if (waits)
        status = pkf_wait(own);
    else if (!own->is_complete && (status = pkf_require_working(own->fabric)) == PK_OK)
        status = pkf_progress(own->fabric);
    if (own->is_complete || own->fabric->broken)
        *request = NULL;
    return own->is_complete ? collect(own, envelope) : status;
}

pk_status pk_fabric_test(pk_fabric_request **request, pk_fabric_envelope *envelope)
{
    return PKF_NAMED(test(request, envelope, false));
}

pk_status pk_fabric_wait(pk_fabric_request **request, pk_fabric_envelope *envelope)
{
    return PKF_NAMED(test(request, envelope, true));
}
