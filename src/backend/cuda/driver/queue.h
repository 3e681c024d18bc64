/* A queue is a CUDA stream with its context. No function here needs that to be current. */
#ifndef PKI_CUDA_QUEUE_H
#define PKI_CUDA_QUEUE_H

#include "context.h"

struct pki_queue {
    struct pki_context *context;
    CUstream stream;
};

struct pki_grid {
    uint32_t thread_blocks, shared_bytes;
};

/* Wraps a caller's CUDA stream. Sets *graph to the graph that is capturing it, or to NULL. */
pk_status pki_queue_of(CUstream stream, struct pki_queue *queue, CUgraph *graph);
pk_status pki_queue_id(struct pki_queue queue, unsigned long long *id);

pk_status pki_queue_launch(struct pki_queue queue, CUfunction kernel, struct pki_grid grid,
                           void *parameter);
pk_status pki_queue_copy(struct pki_queue queue, uintptr_t to, uintptr_t from, int64_t bytes);
pk_status pki_queue_callback(struct pki_queue queue, CUhostFn function, void *argument);
pk_status pki_queue_record_event(struct pki_queue queue, CUevent event);
pk_status pki_queue_wait_event(struct pki_queue queue, CUevent event);

/* Ignores failure, which means that the context is broken and nothing more will run in it. */
void pki_queue_synchronize(struct pki_queue queue);

/* False too if that cannot be told. */
bool pki_is_legacy_stream_idle(struct pki_context *context);

pk_status pki_event_create(struct pki_context *context, CUevent *event);
pk_status pki_event_test(CUevent event, bool waits, bool *is_pending);

/* A poll that leaves pk_last_error() alone, for another call's work. False on failure. */
bool pki_event_is_complete(CUevent event);

/* Gives `data` to a graph, and runs `submit` on it. Whatever fails, `destroy` is called once the
 * graph does not need it, perhaps as a driver callback. */
pk_status pki_graph_adopt(CUgraph graph, void *data, CUhostFn destroy, pk_status (*submit)(void *));

/* While any CUDA stream is being captured, calls such as an event query invalidate the capture by
 * default. libpack's calls never touch captured work, so it makes them in relaxed mode. */
#define PKI_RELAXED(status, call)                                                                  \
    do {                                                                                           \
        CUstreamCaptureMode mode = CU_STREAM_CAPTURE_MODE_RELAXED;                                 \
        pki_driver.cuThreadExchangeStreamCaptureMode(&mode);                                       \
        (status) = (call);                                                                         \
        pki_driver.cuThreadExchangeStreamCaptureMode(&mode);                                       \
    } while (0)

#endif
