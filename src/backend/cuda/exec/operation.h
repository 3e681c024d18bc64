/* A GPU operation is a schedule, and the references that keep its types alive until it has run. */
#ifndef PKI_CUDA_OPERATION_H
#define PKI_CUDA_OPERATION_H

#include "schedule.h"

struct pki_gpu_operation {
    struct pki_schedule schedule;
    atomic_int *request_count; /* of its main queue, if that is one of libpack's */
    struct pki_gpu_operation *next;
    int64_t type_count;
    pk_type *types[];
};

/* Routes and schedules tasks on a CUDA stream of the main context. For a request, it picks one. */
pk_status pki_gpu_operation_plan(struct pki_router *router, CUstream stream, struct pki_task *tasks,
                                 int64_t count, struct pki_gpu_operation **out);

/* Never calls the driver, so it can be a driver callback. */
void pki_gpu_operation_free(void *operation);

/* These two free the operation if they fail. Otherwise a submitted one is the caller's, and an
 * enqueued one is freed with the graph, or if that is NULL by a later call in its context. */
pk_status pki_gpu_operation_submit(struct pki_gpu_operation *operation);
pk_status pki_gpu_operation_enqueue(struct pki_gpu_operation *operation, CUgraph graph);

/* Frees a submitted operation, and sets *operation to NULL, once it is complete or has failed. */
pk_status pki_gpu_operation_complete(struct pki_gpu_operation **operation, bool waits);

#endif
