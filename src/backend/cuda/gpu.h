/* All that the front end asks of the GPU back end. */
#ifndef PKI_GPU_H
#define PKI_GPU_H

#include "backend/cuda/driver/detect.h"
#include "frontend/exec/task.h"

/* Work for a GPU, from its planning until the last of it has run. It retains its types. */
struct pki_gpu_operation;

/* Whether memory might be a device's or managed, by the hints and without asking the driver. */
static inline bool pki_gpu_may_be_needed(const pk_options *options)
{
    pk_memory_kind from = options->from.kind, to = options->to.kind;
    if (from >= PK_MEMORY_MANAGED || to >= PK_MEMORY_MANAGED)
        return true;
    return (from == PK_MEMORY_ANY || to == PK_MEMORY_ANY) &&
           pki_gpu_state() == PK_GPU_DRIVER_LOADED;
}

/* For an operand that is not empty. Leaves *memory as it is if there is no driver to ask. */
pk_status pki_gpu_locate(const char *function, const struct pki_operand *operand,
                         pk_memory *memory);

/* For a type with data, and options that have a hint of device or managed memory. */
pk_status pki_gpu_prepare(const char *function, pk_type *type, const pk_options *options);

/* Gives NULL if all memory is the host's. An operation must then be submitted or discarded. */
pk_status pki_gpu_plan(const char *function, struct pki_task *tasks, int64_t count,
                       const pk_options *options, struct pki_gpu_operation **operation);
void pki_gpu_discard(struct pki_gpu_operation *operation);

/* If this fails, the operation is gone, and no longer uses the buffers. */
pk_status pki_gpu_submit(const char *function, struct pki_gpu_operation *operation);

/* Frees a submitted operation, and sets *operation to NULL, once it is complete or has failed. */
pk_status pki_gpu_complete(const char *function, struct pki_gpu_operation **operation, bool waits);

pk_status pki_gpu_enqueue(const char *function, struct pki_task *tasks, int64_t count,
                          const pk_options *options, void *stream);

#endif
