#include "bounce.h"

#include "backend/cuda/plan/tuning.h"

struct pki_bounce_pool {
    void *memory;            /* the slots, and then the buffers */
    atomic_uint taken_slots; /* a bit for each */
    struct pki_pipeline pipelines[PKI_PIPELINES];
};

/* Pins all buffers at once, since pinning may wait for the device. */
static pk_status initialise(struct pki_context *context)
{
    if (!context->bounce_pool) {
        context->bounce_pool = pki_allocate(1, sizeof *context->bounce_pool);
        if (!context->bounce_pool)
            return PK_ERR_NO_MEMORY;
        *context->bounce_pool = (struct pki_bounce_pool){0};
    }
    struct pki_bounce_pool *pool = context->bounce_pool;
    const size_t count = (size_t)PKI_PIPELINES * PKI_PIPELINE_DEPTH;
    const size_t slots = (size_t)PKI_SLOTS * PKI_SLOT_BYTES,
                 each = (size_t)pki_tuning.bounce_kib << 10;
    PKI_TRY(pki_ensure_pinned(&pool->memory, slots + count * each));
    for (size_t i = 0; i < count; i++) {
        struct pki_bounce_buffer *buffer =
            &pool->pipelines[i / PKI_PIPELINE_DEPTH].buffers[i % PKI_PIPELINE_DEPTH];
        *buffer = (struct pki_bounce_buffer){{context, buffer->queue.stream},
                                             (uintptr_t)pool->memory + slots + i * each,
                                             PTHREAD_MUTEX_INITIALIZER};
        PKI_TRY(pki_ensure_stream(&buffer->queue.stream, false));
    }
    return PK_OK;
}

pk_status pki_bounce_pool_ready(struct pki_context *context)
{
    return pki_context_once(context, &context->has_bounce_pool, initialise);
}

struct pki_pipeline *pki_pipeline_acquire(struct pki_context *context, unsigned long long owner)
{
    struct pki_pipeline *all = context->bounce_pool->pipelines, *best = all;
    pthread_mutex_lock(&context->lock);
    for (struct pki_pipeline *pipeline = all; pipeline < all + PKI_PIPELINES; pipeline++) {
        if (pipeline->users > 0 && pipeline->owner == owner) {
            best = pipeline;
            break;
        }
        best = pipeline->users < best->users ? pipeline : best;
    }
    if (best->users++ == 0)
        best->owner = owner;
    pthread_mutex_unlock(&context->lock);
    return best;
}

uintptr_t pki_slot_acquire(struct pki_context *context)
{
    struct pki_bounce_pool *pool = context->bounce_pool;
    for (uintptr_t i = 0; i < PKI_SLOTS; i++)
        if (!(atomic_fetch_or(&pool->taken_slots, 1U << i) & 1U << i))
            return (uintptr_t)pool->memory + i * PKI_SLOT_BYTES;
    return 0;
}

void pki_slot_release(struct pki_context *context, uintptr_t slot)
{
    struct pki_bounce_pool *pool = context->bounce_pool;
    pool->taken_slots &= ~(1U << (slot - (uintptr_t)pool->memory) / PKI_SLOT_BYTES);
}
