/* The CUDA driver, if the program has loaded it. libpack never loads, links or initialises it. */
#ifndef PKI_CUDA_DRIVER_H
#define PKI_CUDA_DRIVER_H

#include <cuda.h>
#include <cudaTypedefs.h>

#include "frontend/base/error.h"

/* From CUDA 13 on, cuda.h declares only a later form, which drivers before 12.3 lack. */
/* NOLINTNEXTLINE(readability-redundant-declaration) */
__typeof__(*(PFN_cuStreamGetCaptureInfo_v11030)0) cuStreamGetCaptureInfo_v2;

/* A 12.0 driver has all of these. cuda.h defines some of the names as macros for a versioned
 * symbol, which is then looked up. */
#define PKI_DRIVER_FUNCTIONS(X)                                                                    \
    X(cuCtxGetCurrent)                                                                             \
    X(cuCtxGetDevice)                                                                              \
    X(cuCtxGetId)                                                                                  \
    X(cuCtxPopCurrent)                                                                             \
    X(cuCtxPushCurrent)                                                                            \
    X(cuDeviceGet)                                                                                 \
    X(cuDevicePrimaryCtxGetState)                                                                  \
    X(cuDevicePrimaryCtxRelease)                                                                   \
    X(cuDevicePrimaryCtxRetain)                                                                    \
    X(cuEventCreate)                                                                               \
    X(cuEventQuery)                                                                                \
    X(cuEventRecord)                                                                               \
    X(cuEventSynchronize)                                                                          \
    X(cuGetErrorName)                                                                              \
    X(cuGetErrorString)                                                                            \
    X(cuGraphRetainUserObject)                                                                     \
    X(cuLaunchHostFunc)                                                                            \
    X(cuLaunchKernel)                                                                              \
    X(cuMemAllocAsync)                                                                             \
    X(cuMemFreeAsync)                                                                              \
    X(cuMemHostAlloc)                                                                              \
    X(cuMemRangeGetAttribute)                                                                      \
    X(cuMemcpyAsync)                                                                               \
    X(cuMemcpyHtoDAsync)                                                                           \
    X(cuModuleGetFunction)                                                                         \
    X(cuModuleLoadData)                                                                            \
    X(cuPointerGetAttribute)                                                                       \
    X(cuPointerGetAttributes)                                                                      \
    X(cuStreamCreate)                                                                              \
    X(cuStreamGetCaptureInfo_v2)                                                                   \
    X(cuStreamGetCtx)                                                                              \
    X(cuStreamGetId)                                                                               \
    X(cuStreamQuery)                                                                               \
    X(cuStreamSynchronize)                                                                         \
    X(cuStreamWaitEvent)                                                                           \
    X(cuThreadExchangeStreamCaptureMode)                                                           \
    X(cuUserObjectCreate)                                                                          \
    X(cuUserObjectRelease)

struct pki_driver {
#define PKI_MEMBER(name) __typeof__(name) *name; /* NOLINT(bugprone-macro-parentheses) */
    PKI_DRIVER_FUNCTIONS(PKI_MEMBER)
#undef PKI_MEMBER
};

/* Filled in once pki_gpu_state() has said that the driver is loaded. An old driver leaves some
 * members NULL, but not those needed to tell host memory from device memory. */
extern struct pki_driver pki_driver;

/* Fails unless the driver is loaded, and has all the functions. */
pk_status pki_require_driver(void);

/* Converts a driver function's result, and describes a failure. */
pk_status pki_driver_status(const char *function, CUresult result);
#define PKI_CUDA(function, ...) pki_driver_status(#function, pki_driver.function(__VA_ARGS__))

#endif
