/* All that the front end asks of the GPU back end. */
#ifndef PKI_GPU_H
#define PKI_GPU_H

#include "frontend/exec/task.h"

/* Work for a GPU, from its planning until the last of it has run. It retains its types. */
struct pki_flight;

pk_gpu_state pki_gpu_state(void);

/* Set once it is known that this process can have no device memory. It lets the fast path skip
 * pki_gpu_state(), which has to ask the dynamic loader. */
extern atomic_bool pki_gpu_ruled_out;

/* Whether memory might be a device's, by the hints and without asking the driver. */
static inline bool pki_gpu_may_be_needed(const pk_options *options)
{
    pk_memory_kind from = options->from.kind, to = options->to.kind;
    if (from == PK_MEMORY_DEVICE || to == PK_MEMORY_DEVICE)
        return true;
    return (from == PK_MEMORY_ANY || to == PK_MEMORY_ANY) &&
           pki_gpu_state() == PK_GPU_DRIVER_LOADED;
}

/* For a stream that is not empty. Leaves *memory as it is if there is no driver to ask. */
pk_status pki_gpu_locate(const char *function, const struct pki_operand *stream, pk_memory *memory);

/* For a type with data, and options that have a hint of device or managed memory. */
pk_status pki_gpu_prepare(const char *function, pk_type *type, const pk_options *options);

/* Gives NULL if no task has device memory. A flight must then be started or discarded. */
pk_status pki_gpu_plan(const char *function, struct pki_task *tasks, int64_t count,
                       const pk_options *options, struct pki_flight **flight);
void pki_gpu_discard(struct pki_flight *flight);

/* If this fails, the flight is gone, and no longer uses the buffers. */
pk_status pki_gpu_start(const char *function, struct pki_flight *flight);

/* Frees a started flight, and sets *flight to NULL, once it is complete or has failed. */
pk_status pki_gpu_land(const char *function, struct pki_flight **flight, bool waits);

pk_status pki_gpu_enqueue(const char *function, struct pki_task *tasks, int64_t count,
                          const pk_options *options, void *stream);

#endif
