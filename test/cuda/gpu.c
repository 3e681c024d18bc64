#include "gpu.h"

#include <dlfcn.h>
#include <err.h>
#include <pthread.h>
#include <stdlib.h>

enum { MAX_DEVICES = 2 };

static CUcontext contexts[MAX_DEVICES];
static int devices;
static void *driver;

static void load(void)
{
    driver = dlopen("libcuda.so.1", RTLD_NOW | RTLD_LOCAL);
    if (!driver)
        errx(EXIT_FAILURE, "no CUDA driver: %s", dlerror());
}

void *driver_symbol(const char *name)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    void *symbol = dlsym(driver, name);
    if (!symbol)
        errx(EXIT_FAILURE, "the CUDA driver lacks %s", name);
    return symbol;
}

void require_success(const char *function, CUresult result)
{
    const char *text = NULL;
    if (result == CUDA_SUCCESS)
        return;
    DRIVER(cuGetErrorString)(result, &text);
    errx(EXIT_FAILURE, "%s failed with error %d: %s", function, result, text ? text : "");
}

static void initialise(void)
{
    CUDA(cuInit, 0);
    CUDA(cuDeviceGetCount, &devices);
    devices = devices < MAX_DEVICES ? devices : MAX_DEVICES;
    for (int i = 0; i < devices; i++) {
        CUdevice device;
        CUDA(cuDeviceGet, &device, i);
        CUDA(cuDevicePrimaryCtxRetain, &contexts[i], device);
    }
}

int gpu_count(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, initialise);
    return devices;
}

CUcontext gpu_context(int device)
{
    int count = gpu_count();
    return contexts[device % count];
}

void push_gpu(int device)
{
    CUcontext context = gpu_context(device);
    CUDA(cuCtxPushCurrent, context);
}

void pop_gpu(void)
{
    CUcontext left;
    CUDA(cuCtxPopCurrent, &left);
}

void synchronize_gpus(void)
{
    for (int i = 0; i < gpu_count(); i++) {
        push_gpu(i);
        require_success("cuCtxSynchronize", DRIVER(cuCtxSynchronize)());
        pop_gpu();
    }
}

CUstream make_stream(int device)
{
    CUstream stream;
    push_gpu(device);
    CUDA(cuStreamCreate, &stream, CU_STREAM_NON_BLOCKING);
    pop_gpu();
    return stream;
}
