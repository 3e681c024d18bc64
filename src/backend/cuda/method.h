/* Chooses how the kernels do a job: the method, the width of a word, and the tiles. */
#ifndef PKI_METHOD_H
#define PKI_METHOD_H

#include "frontend/exec/task.h"
#include "map.h"

struct pki_footprint {
    uint32_t blocks, shared_bytes;
};

/* For a task of up to PKI_JOB_BYTES, whose tables have been provided. */
struct pki_footprint pki_write_job(const struct pki_task *task, const struct pki_context *context,
                                   struct pki_job *job);

#endif
