#include "fence.h"

#include <dlfcn.h>

/* ---- The CUDA driver, which the arrays' own library has loaded ---- */

enum { SUCCESS = 0, NOT_READY = 600, EVENT_DISABLE_TIMING = 2, CAPTURE_MODE_RELAXED = 2 };

static struct driver {
    int (*get_error_string)(int error, const char **text);
    int (*get_context_id)(void *context, unsigned long long *id);
    int (*push_context)(void *context);
    int (*pop_context)(void **context);
    int (*exchange_capture_mode)(int *mode);
    int (*get_capture)(void *stream, int *status, void *id, void *graph, void *nodes, void *count);
    int (*get_stream_context)(void *stream, void **context);
    int (*wait_for_stream)(void *stream);
    int (*create_event)(void **event, unsigned flags);
    int (*record_event)(void *event, void *stream);
    int (*query_event)(void *event);
    int (*wait_for_event)(void *event);
} cu;

static bool find_driver(void)
{
    if (cu.query_event)
        return true;
    void *library = dlopen("libcuda.so.1", RTLD_NOW | RTLD_NOLOAD);
    if (!library)
        return PKP_FAIL(PyExc_RuntimeError, "there is a stream, but no CUDA driver is loaded");
    struct driver found;
    const struct {
        void *slot;
        const char *name;
    } functions[] = {
        {&found.get_error_string, "cuGetErrorString"},
        {&found.get_context_id, "cuCtxGetId"},
        {&found.push_context, "cuCtxPushCurrent_v2"},
        {&found.pop_context, "cuCtxPopCurrent_v2"},
        {&found.exchange_capture_mode, "cuThreadExchangeStreamCaptureMode"},
        {&found.get_capture, "cuStreamGetCaptureInfo_v2"},
        {&found.get_stream_context, "cuStreamGetCtx"},
        {&found.wait_for_stream, "cuStreamSynchronize"},
        {&found.create_event, "cuEventCreate"},
        {&found.record_event, "cuEventRecord"},
        {&found.query_event, "cuEventQuery"},
        {&found.wait_for_event, "cuEventSynchronize"},
    };
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++) {
        void *address = dlsym(library, functions[i].name);
        if (!address)
            return PKP_FAIL(PyExc_RuntimeError, "the CUDA driver lacks %s", functions[i].name);
        memcpy(functions[i].slot, &address, sizeof address);
    }
    cu = found;
    return true;
}

static bool driver_succeeded(int result)
{
    const char *text = NULL;
    if (result == SUCCESS)
        return true;
    cu.get_error_string(result, &text);
    return PKP_FAIL(PyExc_RuntimeError, "the CUDA driver failed with error %d: %s", result,
                    text ? text : "unknown");
}

/* Another thread may be capturing a graph, which a strict query or wait would spoil. */
static int ask_event(int (*question)(void *), void *event)
{
    int mode = CAPTURE_MODE_RELAXED;
    cu.exchange_capture_mode(&mode);
    int result = question(event);
    cu.exchange_capture_mode(&mode);
    return result;
}

/* ---- Fences ---- */

struct pkp_fence {
    struct pkp_fence *next;
    unsigned long long context;
    void *event, *stream;
    PyObject *keepers;
    uint64_t number;
};

/* The pending ones are in the order of their numbers. None is ever freed, so that a thread can wait
 * for an event while another finds it passed. */
static struct pkp_fence *pending, **end_of_pending = &pending, *spare;
static uint64_t fences_closed;

/* Releasing the keepers may run any code, so the fence must be in no list. */
static void retire(struct pkp_fence *fence)
{
    Py_CLEAR(fence->keepers);
    fence->next = spare;
    spare = fence;
}

/* An event that fails has a dead context, in which nothing more will run. */
static void retire_passed(void)
{
    struct pkp_fence *passed = NULL, *unfinished = NULL, **link = &pending;
    while (*link) {
        struct pkp_fence *fence = *link;
        if ((unfinished && fence->stream == unfinished->stream &&
             fence->context == unfinished->context) ||
            ask_event(cu.query_event, fence->event) == NOT_READY) {
            unfinished = fence;
            link = &fence->next;
        } else {
            *link = fence->next;
            fence->next = passed;
            passed = fence;
        }
    }
    end_of_pending = link;
    for (struct pkp_fence *next; passed; passed = next) {
        next = passed->next;
        retire(passed);
    }
}

static struct pkp_fence *new_fence(void *context, unsigned long long id)
{
    struct pkp_fence *fence = PyMem_Malloc(sizeof *fence);
    if (!pkp_allocated(fence))
        return NULL;
    fence->context = id;
    int result = cu.push_context(context);
    if (result == SUCCESS) {
        result = cu.create_event(&fence->event, EVENT_DISABLE_TIMING);
        cu.pop_context(&context);
    }
    if (driver_succeeded(result))
        return fence;
    PyMem_Free(fence);
    return NULL;
}

static struct pkp_fence *fence_in(void *context, unsigned long long id)
{
    for (struct pkp_fence **link = &spare; *link; link = &(*link)->next) {
        struct pkp_fence *fence = *link;
        if (fence->context == id) {
            *link = fence->next;
            return fence;
        }
    }
    return new_fence(context, id);
}

struct pkp_fence *pkp_fence_open(void *stream, PyObject *keepers)
{
    void *context;
    unsigned long long id;
    int is_captured;
    if (!find_driver() || !driver_succeeded(cu.get_stream_context(stream, &context)) ||
        !driver_succeeded(cu.get_context_id(context, &id)) ||
        !driver_succeeded(cu.get_capture(stream, &is_captured, NULL, NULL, NULL, NULL)))
        return NULL;
    if (is_captured) {
        PyErr_SetString(PyExc_RuntimeError,
                        "the stream is being captured, and a graph could outlive the arrays");
        return NULL;
    }
    retire_passed();
    struct pkp_fence *fence = fence_in(context, id);
    if (fence) {
        Py_INCREF(keepers);
        fence->keepers = keepers;
        fence->stream = stream;
    }
    return fence;
}

void pkp_fence_close(struct pkp_fence *fence)
{
    PyThreadState *thread = PyEval_SaveThread();
    const bool is_recorded = cu.record_event(fence->event, fence->stream) == SUCCESS;
    if (!is_recorded)
        cu.wait_for_stream(fence->stream);
    PyEval_RestoreThread(thread);
    if (!is_recorded) {
        retire(fence);
        return;
    }
    fence->number = fences_closed++;
    fence->next = NULL;
    *end_of_pending = fence;
    end_of_pending = &fence->next;
}

bool pkp_fences_wait(void)
{
    int result = SUCCESS;
    for (const uint64_t end = fences_closed; result == SUCCESS && pending && pending->number < end;
         retire_passed()) {
        void *event = pending->event;
        PyThreadState *thread = PyEval_SaveThread();
        result = ask_event(cu.wait_for_event, event);
        PyEval_RestoreThread(thread);
    }
    return driver_succeeded(result);
}
