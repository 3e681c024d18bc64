/* The CUDA driver, loaded on demand, so that a tool also runs where there is none. */
#ifndef TOOLS_DRIVER_H
#define TOOLS_DRIVER_H

#include <cuda.h>
#include <dlfcn.h>

static void *driver;

/* Two steps, so that cuda.h first expands a name to its version, such as cuMemAlloc_v2. */
#define DRIVER(function)       DRIVER_NAMED(function)
#define DRIVER_NAMED(function) ((__typeof__(function) *)dlsym(driver, #function))

/* Counts the GPUs, or gives the reason why there are none. */
static inline const char *open_driver(int *count)
{
    driver = dlopen("libcuda.so.1", RTLD_NOW);
    if (!driver)
        return "there is no CUDA driver";
    if (DRIVER(cuInit)(0) || DRIVER(cuDeviceGetCount)(count) || *count == 0)
        return "the CUDA driver finds no GPU";
    return NULL;
}

#endif
