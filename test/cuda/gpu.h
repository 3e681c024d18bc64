/* The tests' own access to the driver, real or double. It is loaded on first use, and so after
 * libpack, as the CUDA runtime would load it. These end the program on a failure. */
#ifndef TEST_GPU_H
#define TEST_GPU_H

#include <cuda.h>

void *driver_symbol(const char *name);
void require_success(const char *function, CUresult result);

/* A function of the driver, in the version that cuda.h declares. */
#define DRIVER(function)       DRIVER_NAMED(function)
#define DRIVER_NAMED(function) ((__typeof__(function) *)driver_symbol(#function))
#define CUDA(function, ...)    require_success(#function, DRIVER(function)(__VA_ARGS__))

/* The first of these initialises the driver and retains every primary context. */
int gpu_count(void);
CUcontext gpu_context(int device);
void push_gpu(int device);
void pop_gpu(void);

/* Waits for all work on all devices. */
void synchronize_gpus(void);

/* A CUDA stream that does not wait for the legacy stream. */
CUstream make_stream(int device);

#endif
