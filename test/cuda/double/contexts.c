/* Devices, their primary contexts, and each thread's stack of those. */
#include <stdio.h>

#include "internal.h"

/* A device's handle is not its ordinal, so that confusing them shows. */
enum { FIRST_HANDLE = 100, MAX_DEPTH = 8 };

static struct CUctx_st primaries[DEVICES];
static unsigned long long last_id;
static _Thread_local CUcontext stack[MAX_DEPTH];
static _Thread_local int depth;

CUcontext current_context(void)
{
    return depth > 0 ? stack[depth - 1] : NULL;
}

struct owner current_owner(void)
{
    return (struct owner){current_context(), current_context()->id};
}

CUcontext context_of(struct owner owner)
{
    if (owner.context->id != owner.id)
        misuse("a handle has outlived its context");
    return owner.context;
}

static CUresult primary_of(CUdevice device, CUcontext *context)
{
    if (device < FIRST_HANDLE || device >= FIRST_HANDLE + DEVICES)
        return CUDA_ERROR_INVALID_DEVICE;
    *context = &primaries[device - FIRST_HANDLE];
    return CUDA_SUCCESS;
}

CUresult cuDeviceGetCount(int *count)
{
    CALL(NEEDS_INIT);
    *count = DEVICES;
    return CUDA_SUCCESS;
}

CUresult cuDeviceGet(CUdevice *device, int ordinal)
{
    CALL(NEEDS_INIT);
    *device = FIRST_HANDLE + ordinal;
    return ordinal >= 0 && ordinal < DEVICES ? CUDA_SUCCESS : CUDA_ERROR_INVALID_DEVICE;
}

CUresult cuDeviceGetName(char *name, int len, CUdevice dev)
{
    CALL(NEEDS_INIT);
    snprintf(name, (size_t)len, "Driver \"double\" %d", dev - FIRST_HANDLE);
    return CUDA_SUCCESS;
}

CUresult cuDeviceTotalMem(size_t *bytes, CUdevice dev)
{
    CALL(NEEDS_INIT);
    *bytes = (size_t)1 << 30;
    return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxRetain(CUcontext *pctx, CUdevice dev)
{
    CALL(NEEDS_INIT);
    TRY(primary_of(dev, pctx));
    (*pctx)->device = dev - FIRST_HANDLE;
    (*pctx)->references++;
    if ((*pctx)->id == 0)
        (*pctx)->id = ++last_id;
    return CUDA_SUCCESS;
}

/* The handle stays the same after a reset, as a real one does. */
static void reset(CUcontext context)
{
    finish_context(context);
    free_memory_of(context);
    *context = (struct CUctx_st){context->device, context->references, .streams = context->streams};
}

CUresult cuDevicePrimaryCtxRelease(CUdevice dev)
{
    CALL(CANNOT_FAIL);
    CUcontext context;
    TRY(primary_of(dev, &context));
    if (context->references == 0)
        misuse("a primary context was released too often");
    if (--context->references == 0)
        reset(context);
    return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxGetState(CUdevice dev, unsigned *flags, int *active)
{
    CALL(NEEDS_INIT);
    CUcontext context;
    TRY(primary_of(dev, &context));
    *flags = 0;
    *active = context->id != 0;
    return CUDA_SUCCESS;
}

CUresult cuCtxPushCurrent(CUcontext ctx)
{
    CALL(NEEDS_INIT);
    if (!ctx || ctx->id == 0)
        return CUDA_ERROR_INVALID_CONTEXT;
    if (depth == MAX_DEPTH)
        misuse("contexts are pushed and not popped");
    stack[depth++] = ctx;
    return CUDA_SUCCESS;
}

CUresult cuCtxPopCurrent(CUcontext *pctx)
{
    CALL(CANNOT_FAIL);
    if (depth == 0)
        misuse("a context was popped that nobody pushed");
    *pctx = stack[--depth];
    return CUDA_SUCCESS;
}

CUresult cuCtxGetCurrent(CUcontext *pctx)
{
    CALL(NEEDS_INIT);
    *pctx = current_context();
    return CUDA_SUCCESS;
}

CUresult cuCtxGetDevice(CUdevice *device)
{
    CALL(NEEDS_CONTEXT);
    *device = FIRST_HANDLE + current_context()->device;
    return CUDA_SUCCESS;
}

CUresult cuCtxGetId(CUcontext ctx, unsigned long long *ctxId)
{
    CALL(NEEDS_INIT);
    ctx = ctx ? ctx : current_context();
    if (!ctx)
        return CUDA_ERROR_INVALID_CONTEXT;
    *ctxId = ctx->id;
    return ctx->id ? CUDA_SUCCESS : CUDA_ERROR_CONTEXT_IS_DESTROYED;
}

CUresult cuCtxEnablePeerAccess(CUcontext peerContext, unsigned Flags)
{
    CALL(NEEDS_CONTEXT);
    current_context()->has_peer_access = true;
    return CUDA_SUCCESS;
}

CUresult cuCtxSynchronize(void)
{
    CALL(NEEDS_CONTEXT);
    TRY(check_captures());
    return finish_context(current_context());
}
