#include "queue.h"

#include "backend/cuda/kernels/job.h"

pk_status pki_queue_of(CUstream stream, struct pki_queue *queue, CUgraph *graph)
{
    CUcontext handle;
    CUstreamCaptureStatus capture;
    PKI_TRY(PKI_CUDA(cuStreamGetCtx, stream, &handle));
    PKI_TRY(PKI_CUDA(cuStreamGetCaptureInfo_v2, stream, &capture, NULL, graph, NULL, NULL));
    if (capture == CU_STREAM_CAPTURE_STATUS_INVALIDATED)
        return PKI_FAIL(PK_ERR_CAPTURE, "an earlier error has spoilt the stream's capture");
    if (capture == CU_STREAM_CAPTURE_STATUS_NONE)
        *graph = NULL;
    queue->stream = stream;
    return pki_context_of(handle, &queue->context);
}

pk_status pki_queue_id(struct pki_queue queue, unsigned long long *id)
{
    return PKI_CUDA(cuStreamGetId, queue.stream, id);
}

pk_status pki_queue_launch(struct pki_queue queue, CUfunction kernel, struct pki_grid grid,
                           void *parameter)
{
    return PKI_IN(queue.context,
                  PKI_CUDA(cuLaunchKernel, kernel, grid.thread_blocks, 1, 1, PKI_THREADS, 1, 1,
                           grid.shared_bytes, queue.stream, &parameter, NULL));
}

pk_status pki_queue_copy(struct pki_queue queue, uintptr_t to, uintptr_t from, int64_t bytes)
{
    return PKI_IN(queue.context, PKI_CUDA(cuMemcpyAsync, to, from, (size_t)bytes, queue.stream));
}

pk_status pki_queue_callback(struct pki_queue queue, CUhostFn function, void *argument)
{
    return PKI_IN(queue.context, PKI_CUDA(cuLaunchHostFunc, queue.stream, function, argument));
}

pk_status pki_queue_record_event(struct pki_queue queue, CUevent event)
{
    return PKI_IN(queue.context, PKI_CUDA(cuEventRecord, event, queue.stream));
}

pk_status pki_queue_wait_event(struct pki_queue queue, CUevent event)
{
    return PKI_IN(queue.context,
                  PKI_CUDA(cuStreamWaitEvent, queue.stream, event, CU_EVENT_WAIT_DEFAULT));
}

void pki_queue_synchronize(struct pki_queue queue)
{
    PKI_IN(queue.context, (pki_driver.cuStreamSynchronize(queue.stream), PK_OK));
}

/* While a blocking stream is being captured, to query the legacy one would spoil the capture. To
 * ask about its capture only fails. */
static pk_status ask_legacy_stream(bool *is_idle)
{
    CUstreamCaptureStatus capture;
    *is_idle = pki_driver.cuStreamGetCaptureInfo_v2(CU_STREAM_LEGACY, &capture, NULL, NULL, NULL,
                                                    NULL) == CUDA_SUCCESS &&
               pki_driver.cuStreamQuery(CU_STREAM_LEGACY) == CUDA_SUCCESS;
    return PK_OK;
}

bool pki_is_legacy_stream_idle(struct pki_context *context)
{
    bool is_idle = false;
    PKI_IN(context, ask_legacy_stream(&is_idle));
    return is_idle;
}

pk_status pki_event_create(struct pki_context *context, CUevent *event)
{
    return PKI_IN(context, PKI_CUDA(cuEventCreate, event, CU_EVENT_DISABLE_TIMING));
}

pk_status pki_event_test(CUevent event, bool waits, bool *is_pending)
{
    CUresult result = waits ? pki_driver.cuEventSynchronize(event) : pki_driver.cuEventQuery(event);
    *is_pending = result == CUDA_ERROR_NOT_READY;
    return *is_pending ? PK_OK
                       : pki_driver_status(waits ? "cuEventSynchronize" : "cuEventQuery", result);
}

bool pki_event_is_complete(CUevent event)
{
    return pki_driver.cuEventQuery(event) == CUDA_SUCCESS;
}

pk_status pki_graph_adopt(CUgraph graph, void *data, CUhostFn destroy, pk_status (*submit)(void *))
{
    CUuserObject object;
    pk_status status =
        PKI_CUDA(cuUserObjectCreate, &object, data, destroy, 1, CU_USER_OBJECT_NO_DESTRUCTOR_SYNC);
    if (status != PK_OK) {
        destroy(data);
        return status;
    }
    status = PKI_CUDA(cuGraphRetainUserObject, graph, object, 1, 0);
    if (status == PK_OK)
        status = submit(data);
    pki_driver.cuUserObjectRelease(object, 1);
    return status;
}
