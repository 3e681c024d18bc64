/* The kernels, for nvcc. They are plain C apart from the macros defined here, which the driver
 * double defines differently, to run the same source on a CPU. */
#include <stdint.h>

#include "frontend/base/compiler.h"
#include "job.h"

/* Four thread blocks per multiprocessor leave each thread 64 registers, and keep 32 KiB of loads
 * outstanding with 8-byte words. */
#define PKI_KERNEL(name, Parameter)                                                                \
    extern "C" __global__ void __launch_bounds__(PKI_THREADS, 4)                                   \
        name(const __grid_constant__ Parameter parameter)

#define PKI_THREAD_BLOCK blockIdx.x

/* Every thread runs the body, and then a barrier. Threads diverge only inside a phase, so a barrier
 * can be neither forgotten nor divergent. */
#define PKI_PHASE(thread)                                                                          \
    for (uint32_t thread = threadIdx.x, once = 1; once; once = 0, __syncthreads())

/* An unrolled loop, whose arrays stay in registers, and a loop that is never unrolled. */
#define PKI_EACH(i, count) _Pragma("unroll") for (int i = 0; i < (count); i++)
#define PKI_LOOP_OVER(...) _Pragma("unroll 1") for (__VA_ARGS__)

/* Marks where the threads of a warp meet again after some have skipped an access. Only the driver
 * double needs to be told, to count sectors. */
#define pki_converge()

typedef uint4 pki_word16;

/* nvcc 13.0 hangs if this uses __cvta_global_to_generic(). */
PKI_INLINE void *pki_global(uint64_t address)
{
    void *pointer = (void *)address;
    __builtin_assume(__isGlobal(pointer));
    return pointer;
}

/* A pointer to `bytes` of data or of a table, at an address that is aligned for them. */
#define pki_source(address, bytes) ((const void *)pki_global(address))
#define pki_target(address, bytes) pki_global(address)
#define pki_table(T, address)      ((const T *)pki_global(address))
#define pki_read_only(T, address)  __ldg((const T *)(address))

#define pki_high_product(a, b)         __umul64hi(a, b)
#define pki_leading_zeros(a)           __clzll((long long)(a))
#define pki_pick_bytes_of(a, b, picks) __byte_perm(a, b, picks)
#define pki_bits_in(a)                 __popcll(a)
#define pki_atomic_min(shared, value)  atomicMin(shared, value)

PKI_INLINE void *pki_shared()
{
    extern __shared__ uint4 shared[];
    return shared;
}

#include "entries.h"
