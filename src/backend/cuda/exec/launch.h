/* Turns tasks into kernel launches, with as many in each as its parameters hold. */
#ifndef PKI_CUDA_LAUNCH_H
#define PKI_CUDA_LAUNCH_H

#include "backend/cuda/driver/queue.h"
#include "backend/cuda/kernels/job.h"
#include "frontend/exec/task.h"

/* So many jobs usually fit in a batch that is not long. */
enum { PKI_FEW_JOBS = 32 };

/* The tasks are not empty, have the same `op`, and may run concurrently. The queue's context is
 * ready, has their tables and can access their memory. `scratch` is NULL for a few tasks. */
pk_status pki_launch(struct pki_queue queue, const struct pki_task *tasks, int64_t count,
                     struct pki_long_batch *scratch);

#endif
