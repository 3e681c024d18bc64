/* Chooses how a kernel does a job: the method, the word width and the tiling. */
#ifndef PKI_CUDA_METHOD_H
#define PKI_CUDA_METHOD_H

#include "backend/cuda/driver/queue.h"
#include "frontend/exec/task.h"
#include "map.h"

/* For a task of up to PKI_JOB_BYTES. Needs pki_ensure_tables() for its types. */
struct pki_grid pki_build_job(const struct pki_task *task, const struct pki_context *context,
                              struct pki_job *job);

#endif
