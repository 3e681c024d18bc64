/* Chooses how a kernel does a job: the method, the word width and the tiling. */
#ifndef PKI_CUDA_METHOD_H
#define PKI_CUDA_METHOD_H

#include "backend/cuda/driver/queue.h"
#include "frontend/exec/task.h"
#include "map.h"

/* For a task of up to PKI_JOB_BYTES. Needs pki_ensure_tables() for its types. */
struct pki_grid pki_build_job(const struct pki_task *task, const struct pki_context *context,
                              struct pki_job *job);

/* Whether a job needs the reducing kernels, which alone know where each element lies. */
static inline bool pki_follows_elements(pk_type *type, pk_op op, bool swaps)
{
    return op != PK_REPLACE || (swaps && pki_number_width(pki_object(type)) == 0);
}

#endif
