/* The driver is loaded only for --memory device, so pack-bench runs where there is none. */
#include "buffer.h"

#ifdef BENCH_HAVE_CUDA

#include "common/driver.h"

static void *allocate_on_device(int64_t bytes)
{
    CUdeviceptr address;
    if (DRIVER(cuMemAlloc)(&address, (size_t)bytes) != CUDA_SUCCESS)
        fail("out of memory: no room for a buffer of %zu bytes", (size_t)bytes);
    return (void *)address;
}

static void free_on_device(void *memory)
{
    DRIVER(cuMemFree)((uintptr_t)memory);
}

const char *open_device(void)
{
    int count = 0;
    CUdevice device;
    CUcontext context;
    const char *reason = open_driver(&count);
    if (reason)
        return reason;
    if (DRIVER(cuDeviceGet)(&device, world.rank % count) ||
        DRIVER(cuDevicePrimaryCtxRetain)(&context, device) || DRIVER(cuCtxPushCurrent)(context))
        return "the GPU gives no context";
    allocator = (struct allocator){allocate_on_device, free_on_device};
    return NULL;
}

#else

const char *open_device(void)
{
    return "libpack was built without CUDA";
}

#endif
