/* A stand-in for the CUDA runtime, over the driver double, so that the GPU benchmarks can be
 * rehearsed. It has only what they call. libpack's kernels run; the program's own are skipped, and
 * so are pitched copies. */
#include <cuda.h>
#include <cuda_runtime_api.h>
#include <stdlib.h>
#include <time.h>

/* The two APIs number their errors alike. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        CUresult tried = (call);                                                                   \
        if (tried != CUDA_SUCCESS)                                                                 \
            return (cudaError_t)tried;                                                             \
    } while (0)

enum { FREE_BYTES = 16 << 20 };

/* ---- Devices ---- */

cudaError_t cudaGetDeviceCount(int *count)
{
    TRY(cuInit(0));
    return (cudaError_t)cuDeviceGetCount(count);
}

cudaError_t cudaSetDevice(int device)
{
    CUdevice handle;
    CUcontext context;
    TRY(cuInit(0));
    TRY(cuDeviceGet(&handle, device));
    TRY(cuDevicePrimaryCtxRetain(&context, handle));
    return (cudaError_t)cuCtxPushCurrent(context);
}

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *prop, int device)
{
    CUdevice handle;
    *prop = (struct cudaDeviceProp){0};
    TRY(cuDeviceGet(&handle, device));
    return (cudaError_t)cuDeviceGetName(prop->name, sizeof prop->name, handle);
}

cudaError_t cudaDeviceSynchronize(void)
{
    return (cudaError_t)cuCtxSynchronize();
}

const char *cudaGetErrorString(cudaError_t error)
{
    const char *text;
    return cuGetErrorString((CUresult)error, &text) == CUDA_SUCCESS ? text : "an unknown error";
}

/* ---- Memory ---- */

cudaError_t cudaMemGetInfo(size_t *free, size_t *total)
{
    *free = *total = FREE_BYTES;
    return cudaSuccess;
}

cudaError_t cudaMalloc(void **devPtr, size_t size)
{
    CUdeviceptr address;
    TRY(cuMemAlloc(&address, size));
    *devPtr = (void *)address;
    return cudaSuccess;
}

cudaError_t cudaHostAlloc(void **pHost, size_t size, unsigned flags)
{
    return (cudaError_t)cuMemHostAlloc(pHost, size, flags);
}

cudaError_t cudaFree(void *devPtr)
{
    TRY(cuCtxSynchronize());
    return (cudaError_t)cuMemFree((uintptr_t)devPtr);
}

cudaError_t cudaFreeHost(void *ptr)
{
    return cudaFree(ptr);
}

cudaError_t cudaMemcpy(void *dst, const void *src, size_t count, enum cudaMemcpyKind kind)
{
    return (cudaError_t)cuMemcpy((uintptr_t)dst, (uintptr_t)src, count);
}

cudaError_t cudaMemcpyAsync(void *dst, const void *src, size_t count, enum cudaMemcpyKind kind,
                            cudaStream_t stream)
{
    return (cudaError_t)cuMemcpyAsync((uintptr_t)dst, (uintptr_t)src, count, stream);
}

cudaError_t cudaMemsetAsync(void *devPtr, int value, size_t count, cudaStream_t stream)
{
    unsigned char *bytes = malloc(count);
    for (size_t i = 0; i < count; i++)
        bytes[i] = (unsigned char)value;
    CUresult result = cuMemcpyHtoDAsync((uintptr_t)devPtr, bytes, count, stream);
    free(bytes);
    return (cudaError_t)result;
}

/* ---- Streams, and events, which are only the time at which their stream had ended ---- */

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *pStream, unsigned flags)
{
    return (cudaError_t)cuStreamCreate(pStream, flags);
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream)
{
    return (cudaError_t)cuStreamSynchronize(stream);
}

cudaError_t cudaEventCreate(cudaEvent_t *event)
{
    struct timespec *time = malloc(sizeof *time);
    *event = (cudaEvent_t)time;
    return *event ? cudaSuccess : cudaErrorMemoryAllocation;
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream)
{
    TRY(cuStreamSynchronize(stream));
    clock_gettime(CLOCK_MONOTONIC, (struct timespec *)event);
    return cudaSuccess;
}

cudaError_t cudaEventElapsedTime(float *ms, cudaEvent_t start, cudaEvent_t end)
{
    const struct timespec *from = (struct timespec *)start, *to = (struct timespec *)end;
    *ms = (float)(to->tv_sec - from->tv_sec) * 1e3F + (float)(to->tv_nsec - from->tv_nsec) / 1e6F;
    return cudaSuccess;
}

cudaError_t cudaEventDestroy(cudaEvent_t event)
{
    free(event);
    return cudaSuccess;
}

/* ---- What CUB asks before it launches ---- */

cudaError_t cudaGetDevice(int *device)
{
    *device = 0;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attr, int device)
{
    *value = 1024;
    return cudaSuccess;
}

cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attr, const void *func)
{
    *attr = (struct cudaFuncAttributes){.ptxVersion = 80, .binaryVersion = 90};
    return cudaSuccess;
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *numBlocks, const void *func,
                                                                   int blockSize,
                                                                   size_t dynamicSMemSize,
                                                                   unsigned flags)
{
    *numBlocks = 1;
    return cudaSuccess;
}

/* ---- Calls that succeed and do nothing. Those with underscores are made by nvcc's code. ---- */

#define DOES_NOTHING(name)                                                                         \
    int does_nothing_for_##name(void) __asm__(#name);                                              \
    int does_nothing_for_##name(void)                                                              \
    {                                                                                              \
        return cudaSuccess;                                                                        \
    }

DOES_NOTHING(cudaEventSynchronize)
DOES_NOTHING(cudaGetLastError)
DOES_NOTHING(cudaLaunchKernel)
DOES_NOTHING(cudaMemcpy2DAsync)
DOES_NOTHING(cudaMemcpy3DAsync)
DOES_NOTHING(cudaPeekAtLastError)
DOES_NOTHING(cudaStreamDestroy)
DOES_NOTHING(__cudaGetKernel)
DOES_NOTHING(__cudaLaunchKernel)
DOES_NOTHING(__cudaPopCallConfiguration)
DOES_NOTHING(__cudaPushCallConfiguration)
DOES_NOTHING(__cudaRegisterFatBinary)
DOES_NOTHING(__cudaRegisterFatBinaryEnd)
DOES_NOTHING(__cudaRegisterFunction)
DOES_NOTHING(__cudaRegisterVar)
DOES_NOTHING(__cudaUnregisterFatBinary)
