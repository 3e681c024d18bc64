/* A long transfer goes in chunks, of which only so many may be in flight. */
#include "request.h"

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
    if (operation->verb == PKF_RECEIVE && entry->len != (size_t)operation->bytes &&
        !(entry->len == 0 && operation->has_lent_bounce))
        return PKF_FAIL(PK_ERR_FABRIC, "rank %d sent a chunk of %zu bytes, not %" PRId64,
                        request->envelope.source, entry->len, operation->bytes);
    if (operation->verb == PKF_RECEIVE || operation->verb == PKF_READ)
        PKF_TRY(pkf_unpack_chunk(operation, &request->buffer));
    pkf_release_chunk(fabric, operation);

    request->finished += operation->bytes;
    request->in_flight--;
    bool was_full = quota->used-- == fabric->traits.max_chunks;
    int *chunks = peers_chunks(request);
    --*chunks;
    if (request->finished == request->envelope.bytes && !request->notifies_by_message)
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
