/* Captures of one stream in global mode, their graphs, and the user objects that those hold. */
#include <cuda.h>
#include <cudaTypedefs.h>
#include <stdlib.h>

#include "internal.h"

struct CUuserObject_st {
    CUhostFn destroy;
    void *pointer;
    unsigned references;
    CUuserObject next; /* in the one graph that holds it */
};

/* An executable graph is one more reference to the graph. So is a launch, until it has run. */
struct CUgraph_st {
    struct work *first, **end;
    CUuserObject objects;
    int references;
    bool is_invalidated;
    CUgraph next_capture;
};

static CUgraph captures;
static _Thread_local CUstreamCaptureMode thread_mode = CU_STREAM_CAPTURE_MODE_GLOBAL;

void capture_work(CUgraph graph, struct work *work)
{
    *graph->end = work;
    graph->end = &work->next;
}

CUresult invalidate_capture(CUgraph graph)
{
    graph->is_invalidated = true;
    return CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED;
}

CUresult check_capture_is_valid(CUgraph graph)
{
    return graph->is_invalidated ? CUDA_ERROR_STREAM_CAPTURE_INVALIDATED : CUDA_SUCCESS;
}

CUresult check_captures(void)
{
    return captures && thread_mode != CU_STREAM_CAPTURE_MODE_RELAXED ? invalidate_capture(captures)
                                                                     : CUDA_SUCCESS;
}

CUresult cuThreadExchangeStreamCaptureMode(CUstreamCaptureMode *mode)
{
    CALL(CANNOT_FAIL);
    CUstreamCaptureMode before = thread_mode;
    thread_mode = *mode;
    *mode = before;
    return CUDA_SUCCESS;
}

/* ---- User objects ---- */

static void release_object(CUuserObject object)
{
    if (--object->references > 0)
        return;
    call_back(object->destroy, object->pointer);
    free(object);
}

CUresult cuUserObjectCreate(CUuserObject *object_out, void *ptr, CUhostFn destroy,
                            unsigned initialRefcount, unsigned flags)
{
    CALL(NEEDS_INIT);
    if (flags != CU_USER_OBJECT_NO_DESTRUCTOR_SYNC || initialRefcount != 1)
        return CUDA_ERROR_INVALID_VALUE;
    *object_out = allocate(sizeof **object_out);
    **object_out = (struct CUuserObject_st){destroy, ptr, 1};
    return CUDA_SUCCESS;
}

CUresult cuUserObjectRelease(CUuserObject object, unsigned count)
{
    CALL(CANNOT_FAIL);
    release_object(object);
    return CUDA_SUCCESS;
}

CUresult cuGraphRetainUserObject(CUgraph graph, CUuserObject object, unsigned count, unsigned flags)
{
    CALL(NEEDS_INIT);
    object->references += !(flags & CU_GRAPH_USER_OBJECT_MOVE);
    object->next = graph->objects;
    graph->objects = object;
    return CUDA_SUCCESS;
}

/* ---- Graphs ---- */

static void release_graph(CUgraph graph)
{
    if (--graph->references > 0)
        return;
    for (struct work *work = graph->first, *next; work; work = next) {
        next = work->next;
        free_work(work);
    }
    for (CUuserObject object = graph->objects, next; object; object = next) {
        next = object->next;
        release_object(object);
    }
    free(graph);
}

CUresult cuStreamBeginCapture(CUstream hStream, CUstreamCaptureMode mode)
{
    CALL(NEEDS_CONTEXT);
    if (!hStream || hStream == CU_STREAM_LEGACY)
        return CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED;
    if (hStream->capture)
        return CUDA_ERROR_ILLEGAL_STATE;
    CUgraph graph = allocate(sizeof *graph);
    *graph = (struct CUgraph_st){.end = &graph->first, .references = 1, .next_capture = captures};
    captures = hStream->capture = graph;
    return CUDA_SUCCESS;
}

CUresult cuStreamEndCapture(CUstream hStream, CUgraph *phGraph)
{
    CALL(NEEDS_CONTEXT);
    CUgraph graph = hStream->capture, *link = &captures;
    while (*link != graph)
        link = &(*link)->next_capture;
    *link = graph->next_capture;
    hStream->capture = NULL;
    *phGraph = graph->is_invalidated ? NULL : graph;
    if (*phGraph)
        return CUDA_SUCCESS;
    release_graph(graph);
    return CUDA_ERROR_STREAM_CAPTURE_INVALIDATED;
}

/* NOLINTNEXTLINE(readability-redundant-declaration): before CUDA 13 */
__typeof__(*(PFN_cuStreamGetCaptureInfo_v11030)0) cuStreamGetCaptureInfo_v2;

CUresult cuStreamGetCaptureInfo_v2(CUstream hStream, CUstreamCaptureStatus *captureStatus_out,
                                   cuuint64_t *id_out, CUgraph *graph_out,
                                   const CUgraphNode **dependencies_out,
                                   size_t *numDependencies_out)
{
    CALL(NEEDS_INIT);
    TRY(find_stream(&hStream));
    if (implicit_capture(hStream))
        return CUDA_ERROR_STREAM_CAPTURE_IMPLICIT;
    CUgraph graph = hStream->capture;
    *captureStatus_out = !graph                  ? CU_STREAM_CAPTURE_STATUS_NONE
                         : graph->is_invalidated ? CU_STREAM_CAPTURE_STATUS_INVALIDATED
                                                 : CU_STREAM_CAPTURE_STATUS_ACTIVE;
    /* cuda.h defines the graph only for an active capture, so the others get a wild pointer. */
    if (graph_out)
        *graph_out =
            *captureStatus_out == CU_STREAM_CAPTURE_STATUS_ACTIVE ? graph : (CUgraph)hStream;
    return CUDA_SUCCESS;
}

CUresult cuGraphInstantiate(CUgraphExec *phGraphExec, CUgraph hGraph, unsigned long long flags)
{
    CALL(NEEDS_CONTEXT);
    hGraph->references++;
    *phGraphExec = (CUgraphExec)hGraph;
    return CUDA_SUCCESS;
}

CUresult cuGraphDestroy(CUgraph hGraph)
{
    CALL(NEEDS_INIT);
    release_graph(hGraph);
    return CUDA_SUCCESS;
}

CUresult cuGraphExecDestroy(CUgraphExec hGraphExec)
{
    return cuGraphDestroy((CUgraph)hGraphExec);
}

static CUresult run_graph(const struct work *launch, CUcontext context)
{
    for (const struct work *work = (*ARGUMENTS(CUgraph, launch))->first; work; work = work->next)
        TRY(work->run(work, context));
    return CUDA_SUCCESS;
}

static void end_launch(struct work *launch)
{
    release_graph(*ARGUMENTS(CUgraph, launch));
}

CUresult cuGraphLaunch(CUgraphExec hGraphExec, CUstream hStream)
{
    CALL(NEEDS_CONTEXT);
    struct work *launch = make_work(run_graph, &hGraphExec, sizeof(void *));
    launch->dispose = end_launch;
    ((CUgraph)hGraphExec)->references++;
    return submit(hStream, launch);
}
