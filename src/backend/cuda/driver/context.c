#include "context.h"

#include <stdlib.h>

/* The kernels, which the build embeds. */
extern const unsigned long long pki_fatbin[];

static _Atomic(struct pki_context *) contexts;

static struct pki_context *find(struct pki_context *list, unsigned long long id)
{
    while (list && list->id != id)
        list = list->next;
    return list;
}

/* Of the current context. */
static pk_status find_ordinal(int *ordinal)
{
    CUdevice own, device;
    PKI_TRY(PKI_CUDA(cuCtxGetDevice, &own));
    for (*ordinal = 0;; ++*ordinal) {
        PKI_TRY(PKI_CUDA(cuDeviceGet, &device, *ordinal));
        if (device == own)
            return PK_OK;
    }
}

pk_status pki_context_of(CUcontext handle, struct pki_context **out)
{
    unsigned long long id;
    PKI_TRY(pki_require_driver());
    PKI_TRY(PKI_CUDA(cuCtxGetId, handle, &id));
    struct pki_context *known = contexts, *fresh = NULL;
    int device = 0;
    if (!find(known, id)) {
        PKI_TRY(PKI_CUDA(cuCtxPushCurrent, handle));
        PKI_TRY(pki_context_pop(find_ordinal(&device)));
    }
    while (!(*out = find(known, id))) {
        fresh = fresh ? fresh : pki_allocate(1, sizeof *fresh);
        if (!fresh)
            return PK_ERR_NO_MEMORY;
        *fresh = (struct pki_context){handle, id,
                                      known,  PTHREAD_MUTEX_INITIALIZER,
                                      device, .lock = PTHREAD_MUTEX_INITIALIZER};
        if (atomic_compare_exchange_strong(&contexts, &known, fresh))
            known = fresh, fresh = NULL;
    }
    free(fresh);
    return PK_OK;
}

/* Only a primary context that the program already holds will do: libpack never creates one. */
static pk_status primary_context(CUdevice device, int ordinal, CUcontext *handle)
{
    unsigned flags;
    int active;
    PKI_TRY(PKI_CUDA(cuDevicePrimaryCtxGetState, device, &flags, &active));
    if (!active)
        return PKI_FAIL(PK_ERR_DRIVER, "device %d has no context that is current or primary",
                        ordinal);
    PKI_TRY(PKI_CUDA(cuDevicePrimaryCtxRetain, handle, device));
    return PKI_CUDA(cuDevicePrimaryCtxRelease, device);
}

pk_status pki_context_on(int device, struct pki_context **out)
{
    CUcontext handle;
    PKI_TRY(pki_require_driver());
    PKI_TRY(PKI_CUDA(cuCtxGetCurrent, &handle));
    if (device == PK_CURRENT_DEVICE)
        return handle ? pki_context_of(handle, out)
                      : PKI_FAIL(PK_ERR_DRIVER, "the calling thread has no current context");

    CUdevice wanted, current;
    PKI_TRY(PKI_CUDA(cuDeviceGet, &wanted, device));
    if (handle)
        PKI_TRY(PKI_CUDA(cuCtxGetDevice, &current));
    if (!handle || current != wanted)
        PKI_TRY(primary_context(wanted, device, &handle));
    return pki_context_of(handle, out);
}

_Thread_local const struct pki_context *pki_pushed_context;

pk_status pki_context_push(const struct pki_context *context)
{
    PKI_TRY(PKI_CUDA(cuCtxPushCurrent, context->handle));
    pki_pushed_context = context;
    return PK_OK;
}

pk_status pki_context_pop(pk_status status)
{
    pki_pushed_context = NULL;
    pki_driver.cuCtxPopCurrent(&(CUcontext){NULL});
    return status;
}

pk_status pki_context_once(struct pki_context *context, atomic_bool *done,
                           pk_status (*init)(struct pki_context *))
{
    if (*done)
        return PK_OK;
    PKI_TRY(pki_context_push(context));
    pthread_mutex_lock(&context->init_lock);
    pk_status status = *done ? PK_OK : init(context);
    *done = status == PK_OK;
    pthread_mutex_unlock(&context->init_lock);
    return pki_context_pop(status);
}

pk_status pki_ensure_stream(CUstream *out, bool follows_legacy_stream)
{
    unsigned flags = follows_legacy_stream ? CU_STREAM_DEFAULT : CU_STREAM_NON_BLOCKING;
    return *out ? PK_OK : PKI_CUDA(cuStreamCreate, out, flags);
}

pk_status pki_ensure_pinned(void **out, size_t bytes)
{
    unsigned flags = CU_MEMHOSTALLOC_PORTABLE | CU_MEMHOSTALLOC_DEVICEMAP;
    return *out ? PK_OK : PKI_CUDA(cuMemHostAlloc, out, bytes, flags);
}

static pk_status initialise(struct pki_context *context)
{
    static const char *const names[2][PKI_LAUNCH_KINDS] = {
        {"pki_copy_job", "pki_copy_batch", "pki_copy_long_batch"},
        {"pki_reduce_job", "pki_reduce_batch", "pki_reduce_long_batch"}};
    if (!context->module)
        PKI_TRY(PKI_CUDA(cuModuleLoadData, &context->module, pki_fatbin));
    for (int reduces = 0; reduces < 2; reduces++)
        for (int i = 0; i < PKI_LAUNCH_KINDS; i++)
            PKI_TRY(PKI_CUDA(cuModuleGetFunction, &context->kernels[reduces][i], context->module,
                             names[reduces][i]));
    PKI_TRY(pki_ensure_stream(&context->uploads, false));

    /* cudaMemcpy() and cudaMemset() may return before their bytes have arrived. A request that
     * follows the legacy stream sees them. */
    for (int follows = 0; follows < 2; follows++)
        for (int i = 0; i < PKI_REQUEST_STREAMS; i++)
            PKI_TRY(pki_ensure_stream(&context->requests[follows][i], follows));
    return PK_OK;
}

pk_status pki_context_ready(struct pki_context *context)
{
    return pki_context_once(context, &context->ready, initialise);
}

/* Uses the stream-ordered allocator, because cuMemFree() waits for all of the device's work. */
static pk_status upload(CUstream stream, const void *data, size_t bytes, CUdeviceptr *out)
{
    PKI_TRY(PKI_CUDA(cuMemAllocAsync, out, bytes, stream));
    pk_status status = PKI_CUDA(cuMemcpyHtoDAsync, *out, data, bytes, stream);
    if (status == PK_OK)
        status = PKI_CUDA(cuStreamSynchronize, stream);
    if (status != PK_OK)
        pki_driver.cuMemFreeAsync(*out, stream);
    return status;
}

pk_status pki_upload(struct pki_context *context, const void *data, size_t bytes, CUdeviceptr *out)
{
    return PKI_IN(context, upload(context->uploads, data, bytes, out));
}

void pki_free_upload(struct pki_context *context, CUdeviceptr address)
{
    PKI_IN(context, (pki_driver.cuMemFreeAsync(address, context->uploads), PK_OK));
}
