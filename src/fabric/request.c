#include "request.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "liveness.h"
#include "region.h"

enum { MAX_REQUESTS = 1 << PKF_SLOT_BITS, BLOCK_REQUESTS = 256, KEPT_FREE = 4 * BLOCK_REQUESTS };

/* The requests of consecutive slots. It is mapped by itself, so that it can be given back. */
struct pkf_request_block {
    int used;
    pk_fabric_request requests[BLOCK_REQUESTS];
};

static pk_status find_free_number(pk_fabric *fabric, uint32_t *number)
{
    for (*number = 0; *number < fabric->block_count; ++*number)
        if (!fabric->request_blocks[*number])
            return PK_OK;
    if (*number == MAX_REQUESTS / BLOCK_REQUESTS)
        return PKF_FAIL(PK_ERR_LIMIT, "%d requests are in flight, which is the limit",
                        MAX_REQUESTS);
    struct pkf_request_block **grown =
        realloc(fabric->request_blocks, (*number + (size_t)1) * sizeof(void *));
    if (!grown)
        return pkf_out_of_memory();
    grown[fabric->block_count++] = NULL;
    fabric->request_blocks = grown;
    return PK_OK;
}

static pk_status add_block(pk_fabric *fabric)
{
    uint32_t number;
    PKF_TRY(find_free_number(fabric, &number));
    struct pkf_request_block *block =
        mmap(NULL, sizeof *block, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (block == MAP_FAILED)
        return pkf_out_of_memory();
    fabric->request_blocks[number] = block;
    fabric->free_request_count += BLOCK_REQUESTS;
    for (uint32_t i = 0; i < BLOCK_REQUESTS; i++) {
        block->requests[i].id = number * BLOCK_REQUESTS + i;
        TAILQ_INSERT_TAIL(&fabric->free_requests, &block->requests[i], link);
    }
    return PK_OK;
}

static void remove_block(pk_fabric *fabric, struct pkf_request_block **block)
{
    for (int i = 0; i < BLOCK_REQUESTS; i++)
        TAILQ_REMOVE(&fabric->free_requests, &(*block)->requests[i], link);
    fabric->free_request_count -= BLOCK_REQUESTS;
    munmap(*block, sizeof **block);
    *block = NULL;
}

static struct pkf_request_block **block_of(const pk_fabric *fabric, uint32_t id)
{
    return &fabric->request_blocks[pkf_slot_of(id) / BLOCK_REQUESTS];
}

pk_status pkf_new_request(pk_fabric *fabric, enum pkf_role role, int peer, pk_fabric_request **out)
{
    if (peer != PK_FABRIC_ANY)
        PKF_TRY(pkf_greet(fabric, peer));
    while (TAILQ_EMPTY(&fabric->free_requests))
        PKF_TRY(add_block(fabric));
    pk_fabric_request *request = *out = TAILQ_FIRST(&fabric->free_requests);
    uint32_t id = pkf_slot_of(request->id) | ++fabric->generation << PKF_SLOT_BITS;
    TAILQ_REMOVE(&fabric->free_requests, request, link);
    fabric->free_request_count--;
    (*block_of(fabric, id))->used++;
    *request = (pk_fabric_request){fabric, id, role, .envelope.source = peer};
    return PK_OK;
}

static void release_resources(pk_fabric_request *request)
{
    pkf_deregister(&request->buffer.region);
    pk_type_unref(request->buffer.type);
    pk_type_unref(request->remote.type);
    free(request->owned);
    free(request->cause);
}

void pkf_free_request(pk_fabric_request *request)
{
    pk_fabric *fabric = request->fabric;
    struct pkf_request_block **block = block_of(fabric, request->id);
    release_resources(request);
    request->role = PKF_FREE;
    TAILQ_INSERT_HEAD(&fabric->free_requests, request, link);
    fabric->free_request_count++;
    if (--(*block)->used == 0 && fabric->free_request_count > KEPT_FREE)
        remove_block(fabric, block);
}

void pkf_free_all_requests(pk_fabric *fabric)
{
    for (uint32_t number = 0; number < fabric->block_count; number++) {
        struct pkf_request_block *block = fabric->request_blocks[number];
        for (int i = 0; block && i < BLOCK_REQUESTS; i++)
            if (block->requests[i].role != PKF_FREE)
                release_resources(&block->requests[i]);
        if (block)
            munmap(block, sizeof *block);
    }
    free(fabric->request_blocks);
}

void pkf_hold(struct pkf_buffer *kept, const struct pkf_buffer *buffer)
{
    *kept = *buffer;
    pk_type_ref(kept->type);
}

pk_fabric_request *pkf_find_request(const pk_fabric *fabric, uint32_t id, enum pkf_role role,
                                    int peer)
{
    if (pkf_slot_of(id) / BLOCK_REQUESTS >= fabric->block_count || !*block_of(fabric, id))
        return NULL;
    pk_fabric_request *request = &(*block_of(fabric, id))->requests[id % BLOCK_REQUESTS];
    return request->id == id && request->role == role && !request->is_complete &&
                   request->envelope.source == peer
               ? request
               : NULL;
}

void pkf_note_failure(pk_fabric_request *request, pk_status status)
{
    request->status = status;
    free(request->cause);
    request->cause = strdup(pk_fabric_last_error());
}

pk_status pkf_complete(pk_fabric_request *request)
{
    request->is_complete = true;
    pkf_deregister(&request->buffer.region);
    if (!request->when_complete)
        return PK_OK;
    pk_status status = request->when_complete(request);
    pkf_free_request(request);
    return status;
}
