/* Bounce buffers: pinned memory that data passes through when no kernel can access both source and
 * destination. Each context has a pool of pipelines, and each pipeline a few buffers.
 *
 * A buffer has its own queue, which fills and drains it in turn. So no event guards it, the host
 * never waits for it, and the buffers of a pipeline overlap their work. CUDA streams that share a
 * pipeline wait for each other, so each of the caller's gets its own while one is free. */
#ifndef PKI_CUDA_BOUNCE_H
#define PKI_CUDA_BOUNCE_H

#include "backend/cuda/driver/queue.h"

enum { PKI_PIPELINES = 4, PKI_PIPELINE_DEPTH = 3, PKI_BOUNCE_BYTES = 1 << 20 };

struct pki_bounce_buffer {
    struct pki_queue queue;
    uintptr_t memory;
    pthread_mutex_t lock; /* held from queuing a fill until its drain is queued */
};

struct pki_pipeline {
    struct pki_bounce_buffer buffers[PKI_PIPELINE_DEPTH];
    unsigned long long owner; /* the id of a CUDA stream */
    atomic_int users;
};

pk_status pki_bounce_pool_ready(struct pki_context *context);

/* Adds a user to the owner's pipeline, or else to the least used. The pool must be ready. */
struct pki_pipeline *pki_pipeline_acquire(struct pki_context *context, unsigned long long owner);

#endif
