/* A stand-in for libcuda.so.1 that runs libpack's kernels on the CPU. It is for tests alone: it is
 * never installed, and its speed means nothing.
 *
 * It has two devices, and is as unhelpful as cuda.h allows. The host cannot touch device memory.
 * Work runs only when something waits for it, and thread blocks and threads run in a shuffled
 * order. A misaligned or out-of-bounds access gives the context a sticky error. A mistake that a
 * real driver might let pass ends the program.
 *
 * It cannot show nvcc's code, a GPU's weak ordering of memory, or a real driver's quirks. */
#ifndef DOUBLE_H
#define DOUBLE_H

#include <cuda.h>
#include <stdbool.h>
#include <stdint.h>

struct double_counts {
    int64_t calls, inits, pointer_queries, module_loads;
    int64_t launches, thread_blocks, copies, host_functions;
    int64_t host_waits;                /* calls that block until some work is done */
    int64_t allocations, pinned_bytes; /* of device or pinned memory */
    int64_t frees;
    int64_t loads, stores;                  /* of data by kernels; tables are not counted */
    int64_t sectors_loaded, sectors_stored; /* 32 bytes each, by each instruction of each warp */
};

/* Returns the counts since the last call, and resets them. */
struct double_counts double_take_counts(void);

struct double_settings {
    bool counts_sectors;
    bool ignores_waits;           /* cuStreamWaitEvent() does nothing */
    bool aliases_registered;      /* registered memory has another address on the device */
    bool packs_allocations;       /* small device allocations touch the one before */
    bool imports_memory;          /* device memory names no context, and the other device */
    const char *failing_function; /* it always fails, with CUDA_ERROR_INVALID_VALUE */
    int64_t failing_call; /* this call from now, counted from 1, fails with CUDA_ERROR_UNKNOWN */
};

void double_set(struct double_settings wanted);

/* The function that `failing_call` hit; NULL until then. */
const char *double_failed_function(void);

/* As cuMemAdvise() would for all of an allocation. Its arguments differ between versions. */
void double_prefer_host(const void *managed);

/* Stops a stream, as a kernel that spins would, until *open is true. To wait for it before then is
 * a deadlock, and ends the program. */
void double_gate(CUstream stream, const bool *open);

#endif
