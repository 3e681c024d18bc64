/* The back end's side of frontend/gpu.h. */
#include "flight.h"
#include "gpu.h"
#include "tables.h"

/* While any stream is being captured, the driver by default forbids calls such as an event query,
 * and spoils the capture. libpack's never touch captured work, so it lifts that ban for them. */
static CUstreamCaptureMode swap_capture_mode(CUstreamCaptureMode mode)
{
    pki_driver.cuThreadExchangeStreamCaptureMode(&mode);
    return mode;
}

#define RELAXED(status, call)                                                                      \
    do {                                                                                           \
        CUstreamCaptureMode callers_mode = swap_capture_mode(CU_STREAM_CAPTURE_MODE_RELAXED);      \
        (status) = (call);                                                                         \
        swap_capture_mode(callers_mode);                                                           \
    } while (0)

static pk_status named(const char *function, pk_status status)
{
    return status == PK_OK ? PK_OK : PKI_FAIL(status, "%s: %s", function, pk_last_error());
}

pk_status pki_gpu_locate(const char *function, const struct pki_operand *stream, pk_memory *memory)
{
    if (pki_gpu_state() != PK_GPU_DRIVER_LOADED)
        return PK_OK;
    struct pki_finder finder;
    struct pki_region region;
    pki_finder_open(&finder);
    PKI_TRY(named(function, pki_find_region(&finder, stream, 0, stream->left, &region)));
    *memory = region.end == stream->left ? region.place.memory : (pk_memory){PK_MEMORY_ANY};
    return PK_OK;
}

/* ---- Preparing ---- */

static pk_status prepare_side(pk_type *type, pk_op op, pk_memory own, pk_memory other)
{
    if (own.kind < PK_MEMORY_MANAGED)
        return PK_OK;
    struct pki_context *context;
    struct pki_place far;
    PKI_TRY(pki_context_on(own.device, &context));
    PKI_TRY(pki_place_by_hint(other, &far));
    PKI_TRY(pki_context_ready(context));
    pki_free_retired_tables(context);
    PKI_TRY(pki_provide_tables(type, op != PK_REPLACE, context, true));
    bool stages = other.kind == PK_MEMORY_HOST || other.kind == PK_MEMORY_PINNED ||
                  (far.context && far.context != context);
    return stages ? pki_ring_ready(context) : PK_OK;
}

static pk_status prepare(pk_type *type, const pk_options *options)
{
    PKI_TRY(prepare_side(type, options->op, options->from, options->to));
    return prepare_side(type, options->op, options->to, options->from);
}

pk_status pki_gpu_prepare(const char *function, pk_type *type, const pk_options *options)
{
    pk_status status = pki_require_driver();
    if (status == PK_OK)
        RELAXED(status, prepare(type, options));
    return named(function, status);
}

/* ---- Requests ---- */

pk_status pki_gpu_plan(const char *function, struct pki_task *tasks, int64_t count,
                       const pk_options *options, struct pki_flight **flight)
{
    struct pki_router router;
    *flight = NULL;
    pk_status status = pki_router_open(&router, PKI_FOR_REQUEST, options);
    if (status == PK_OK)
        status = pki_find_home(&router, tasks, count);
    if (status == PK_OK && router.home)
        RELAXED(status, pki_flight_plan(&router, NULL, tasks, count, flight));
    return named(function, status);
}

void pki_gpu_discard(struct pki_flight *flight)
{
    pki_flight_free(flight);
}

pk_status pki_gpu_start(const char *function, struct pki_flight *flight)
{
    pk_status status;
    RELAXED(status, pki_flight_start(flight));
    return named(function, status);
}

pk_status pki_gpu_land(const char *function, struct pki_flight **flight, bool waits)
{
    pk_status status;
    RELAXED(status, pki_flight_land(flight, waits));
    return named(function, status);
}

/* ---- Streams ---- */

static pk_status graph_of(CUstream stream, CUgraph *graph)
{
    CUstreamCaptureStatus capture;
#if CUDA_VERSION >= 13000
    PKI_TRY(PKI_CUDA(cuStreamGetCaptureInfo, stream, &capture, NULL, graph, NULL, NULL, NULL));
#else
    PKI_TRY(PKI_CUDA(cuStreamGetCaptureInfo, stream, &capture, NULL, graph, NULL, NULL));
#endif
    if (capture == CU_STREAM_CAPTURE_STATUS_INVALIDATED)
        return PKI_FAIL(PK_ERR_CAPTURE, "an earlier error has spoilt the stream's capture");
    if (capture == CU_STREAM_CAPTURE_STATUS_NONE)
        *graph = NULL;
    return PK_OK;
}

static pk_status enqueue(struct pki_task *tasks, int64_t count, const pk_options *options,
                         CUstream stream)
{
    CUcontext handle;
    CUgraph graph;
    struct pki_router router;
    struct pki_flight *flight;
    PKI_TRY(PKI_CUDA(cuStreamGetCtx, stream, &handle));
    PKI_TRY(graph_of(stream, &graph));
    PKI_TRY(pki_router_open(&router, graph ? PKI_FOR_CAPTURE : PKI_FOR_STREAM, options));
    PKI_TRY(pki_context_of(handle, &router.home));
    PKI_TRY(pki_flight_plan(&router, stream, tasks, count, &flight));
    return graph ? pki_flight_capture(flight, graph) : pki_flight_enqueue(flight);
}

pk_status pki_gpu_enqueue(const char *function, struct pki_task *tasks, int64_t count,
                          const pk_options *options, void *stream)
{
    pk_status status = pki_require_driver();
    if (status == PK_OK)
        RELAXED(status, enqueue(tasks, count, options, stream));
    return named(function, status);
}
