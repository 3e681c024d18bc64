/* Turns tasks into kernel launches: one for every PKI_BATCH_JOBS of them. */
#ifndef PKI_CUDA_LAUNCH_H
#define PKI_CUDA_LAUNCH_H

#include "backend/cuda/driver/queue.h"
#include "frontend/exec/task.h"

/* The tasks are not empty, have the same `op`, and may run concurrently. The queue's context is
 * ready, has their tables and can access their memory. */
pk_status pki_launch(struct pki_queue queue, const struct pki_task *tasks, int64_t count);

#endif
