/* Bounce buffers: pinned memory that data passes through when no kernel can access both source and
 * destination. Each context has a pool of pipelines, and each pipeline a few buffers.
 *
 * A buffer has its own queue, which fills and drains it in turn. So no event guards it, the host
 * never waits for it, and the buffers of a pipeline overlap their work. CUDA streams that share a
 * pipeline wait for each other, so each of the caller's gets its own while one is free.
 *
 * A short request needs no overlap, and takes a *slot*: a small buffer that is all its own until it
 * is complete. So it needs no queue but its own, and the calling thread does the CPU's part. */
#ifndef PKI_CUDA_BOUNCE_H
#define PKI_CUDA_BOUNCE_H

#include "backend/cuda/driver/queue.h"

enum { PKI_PIPELINES = 4, PKI_PIPELINE_DEPTH = 3, PKI_SLOTS = 16 };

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

/* Gives 0 if none is free. The pool must be ready. */
uintptr_t pki_slot_acquire(struct pki_context *context);
void pki_slot_release(struct pki_context *context, uintptr_t slot);

#endif
