/* Streams and events. A wait runs the work that it depends on, and no more. */
#include <stdlib.h>
#include <string.h>

#include "internal.h"

/* A point in a stream: after its first `queued` pieces of work. */
struct point {
    CUstream stream;
    int64_t queued;
};

struct CUevent_st {
    struct owner owner;
    struct point point;
    bool was_polled;
    CUevent next;
};

struct work *make_work(CUresult (*run)(const struct work *, CUcontext), const void *arguments,
                       size_t bytes)
{
    struct work *work = allocate(sizeof *work + bytes);
    work->run = run;
    memcpy(work->arguments, arguments, bytes);
    return work;
}

void free_work(struct work *work)
{
    if (work->dispose)
        work->dispose(work);
    free(work);
}

/* ---- Running ---- */

/* After a sticky error, work is dropped. */
static CUresult run_to(struct point point)
{
    CUstream stream = point.stream;
    if (!stream)
        return CUDA_SUCCESS;
    CUcontext context = context_of(stream->owner);
    while (stream->done < point.queued) {
        struct work *work = stream->oldest;
        CUresult result = context->sticky_error ? context->sticky_error : work->run(work, context);
        if (result == CUDA_ERROR_NOT_READY)
            return result;
        context->sticky_error = result;
        stream->oldest = work->next;
        stream->done++;
        free_work(work);
    }
    return context->sticky_error;
}

static CUresult wait_for(struct point point)
{
    CUresult result = run_to(point);
    if (result == CUDA_ERROR_NOT_READY)
        misuse("deadlock: the host waits for a stream whose gate is closed");
    return result;
}

static struct point end_of(CUstream stream)
{
    return (struct point){stream, stream ? stream->queued : 0};
}

CUresult finish_stream(CUstream stream)
{
    return wait_for(end_of(stream));
}

CUresult finish_context(CUcontext context)
{
    counts.host_waits++;
    for (CUstream stream = context->streams; stream; stream = stream->next)
        if (stream->owner.id == context->id)
            finish_stream(stream);
    return context->sticky_error;
}

/* ---- Queuing ---- */

static void append(CUstream stream, struct work *work)
{
    *(stream->oldest ? &stream->newest->next : &stream->oldest) = work;
    stream->newest = work;
    stream->queued++;
}

static CUresult run_wait(const struct work *work, CUcontext context)
{
    return run_to(*ARGUMENTS(struct point, work));
}

static void append_wait(CUstream stream, struct point point)
{
    if (point.stream && point.stream != stream && point.stream->done < point.queued)
        append(stream, make_work(run_wait, &point, sizeof point));
}

/* The legacy stream and the blocking ones wait for each other. */
static void follow_implicitly(CUstream stream)
{
    CUcontext context = stream->owner.context;
    if (stream->blocking)
        append_wait(stream, end_of(context->legacy));
    for (CUstream other = context->streams; other && stream == context->legacy; other = other->next)
        if (other->blocking)
            append_wait(stream, end_of(other));
}

CUgraph implicit_capture(CUstream stream)
{
    CUcontext context = stream->owner.context;
    for (CUstream other = context->streams; other && stream == context->legacy; other = other->next)
        if (other->blocking && other->capture)
            return other->capture;
    return NULL;
}

static CUstream make_stream(bool blocking)
{
    static unsigned long long made;
    CUstream stream = allocate(sizeof *stream);
    *stream =
        (struct CUstream_st){current_owner(), ++made, blocking, .next = current_context()->streams};
    return current_context()->streams = stream;
}

CUresult find_stream(CUstream *stream)
{
    if (*stream == CU_STREAM_PER_THREAD)
        misuse("per-thread default streams are not modelled");
    if (*stream && *stream != CU_STREAM_LEGACY)
        return context_of((*stream)->owner)->sticky_error;
    CUcontext context = current_context();
    if (!context)
        return CUDA_ERROR_INVALID_CONTEXT;
    *stream = context->legacy = context->legacy ? context->legacy : make_stream(false);
    return CUDA_SUCCESS;
}

/* For any use but a question about the stream itself. */
static CUresult find_usable_stream(CUstream *stream)
{
    TRY(find_stream(stream));
    CUgraph capture = implicit_capture(*stream);
    if (!capture)
        return (*stream)->capture ? check_capture_is_valid((*stream)->capture) : CUDA_SUCCESS;
    invalidate_capture(capture);
    return CUDA_ERROR_STREAM_CAPTURE_IMPLICIT;
}

static CUresult find_own_stream(CUstream *stream)
{
    TRY(find_usable_stream(stream));
    return (*stream)->owner.context == current_context() ? CUDA_SUCCESS : CUDA_ERROR_INVALID_HANDLE;
}

CUresult submit(CUstream stream, struct work *work)
{
    CUresult result = find_own_stream(&stream);
    if (result != CUDA_SUCCESS) {
        free_work(work);
    } else if (stream->capture) {
        capture_work(stream->capture, work);
    } else {
        follow_implicitly(stream);
        append(stream, work);
    }
    return result;
}

static CUresult synchronize(CUstream stream)
{
    TRY(find_usable_stream(&stream));
    TRY(stream->capture ? invalidate_capture(stream->capture) : check_captures());
    counts.host_waits++;
    return finish_stream(stream);
}

CUresult submit_and_wait(CUstream stream, struct work *work)
{
    TRY(submit(stream, work));
    return synchronize(stream);
}

/* ---- Streams ---- */

CUresult cuStreamCreate(CUstream *phStream, unsigned Flags)
{
    CALL(NEEDS_CONTEXT);
    *phStream = make_stream(!(Flags & CU_STREAM_NON_BLOCKING));
    return CUDA_SUCCESS;
}

CUresult cuStreamSynchronize(CUstream hStream)
{
    CALL(NEEDS_INIT);
    return synchronize(hStream);
}

/* Work runs only when something waits for it, so a stream that has any is never done. */
CUresult cuStreamQuery(CUstream hStream)
{
    CALL(NEEDS_INIT);
    TRY(find_usable_stream(&hStream));
    TRY(hStream->capture ? invalidate_capture(hStream->capture) : check_captures());
    return hStream->done < hStream->queued ? CUDA_ERROR_NOT_READY : CUDA_SUCCESS;
}

CUresult cuStreamGetCtx(CUstream hStream, CUcontext *pctx)
{
    CALL(NEEDS_INIT);
    TRY(find_stream(&hStream));
    *pctx = hStream->owner.context;
    return CUDA_SUCCESS;
}

CUresult cuStreamGetId(CUstream hStream, unsigned long long *streamId)
{
    CALL(NEEDS_INIT);
    TRY(find_stream(&hStream));
    *streamId = hStream->id;
    return CUDA_SUCCESS;
}

struct host_call {
    CUhostFn function;
    void *argument;
};

static CUresult run_host_call(const struct work *work, CUcontext context)
{
    call_back(ARGUMENTS(struct host_call, work)->function,
              ARGUMENTS(struct host_call, work)->argument);
    return CUDA_SUCCESS;
}

CUresult cuLaunchHostFunc(CUstream hStream, CUhostFn fn, void *userData)
{
    CALL(NEEDS_CONTEXT);
    struct host_call call = {fn, userData};
    counts.host_functions++;
    return submit(hStream, make_work(run_host_call, &call, sizeof call));
}

static CUresult run_gate(const struct work *work, CUcontext context)
{
    return **ARGUMENTS(const bool *, work) ? CUDA_SUCCESS : CUDA_ERROR_NOT_READY;
}

void double_gate(CUstream stream, const bool *open)
{
    CUresult began = begin_call(__func__, CANNOT_FAIL);
    find_stream(&stream);
    append(stream, make_work(run_gate, &open, sizeof open));
    end_call(&began);
}

/* ---- Events ---- */

CUresult cuEventCreate(CUevent *phEvent, unsigned Flags)
{
    CALL(NEEDS_CONTEXT);
    static CUevent all;
    *phEvent = allocate(sizeof **phEvent);
    **phEvent = (struct CUevent_st){current_owner(), .next = all};
    all = *phEvent;
    return CUDA_SUCCESS;
}

CUresult cuEventRecord(CUevent hEvent, CUstream hStream)
{
    CALL(NEEDS_CONTEXT);
    TRY(find_usable_stream(&hStream));
    if (context_of(hEvent->owner) != hStream->owner.context)
        return CUDA_ERROR_INVALID_HANDLE;
    if (hStream->capture)
        misuse("events in a capture are not modelled");
    follow_implicitly(hStream);
    hEvent->point = end_of(hStream);
    hEvent->was_polled = false;
    return CUDA_SUCCESS;
}

CUresult cuStreamWaitEvent(CUstream hStream, CUevent hEvent, unsigned Flags)
{
    CALL(NEEDS_CONTEXT);
    TRY(find_own_stream(&hStream));
    context_of(hEvent->owner);
    if (hStream->capture)
        return invalidate_capture(hStream->capture);
    if (!settings.ignores_waits)
        append_wait(hStream, hEvent->point);
    return CUDA_SUCCESS;
}

/* Unfinished work is never complete when it is first asked about. */
CUresult cuEventQuery(CUevent hEvent)
{
    CALL(NEEDS_INIT);
    TRY(check_captures());
    context_of(hEvent->owner);
    struct point point = hEvent->point;
    bool stalls = !hEvent->was_polled && point.stream && point.stream->done < point.queued;
    hEvent->was_polled = true;
    return stalls ? CUDA_ERROR_NOT_READY : run_to(point);
}

CUresult cuEventSynchronize(CUevent hEvent)
{
    CALL(NEEDS_INIT);
    TRY(check_captures());
    context_of(hEvent->owner);
    counts.host_waits++;
    return wait_for(hEvent->point);
}
