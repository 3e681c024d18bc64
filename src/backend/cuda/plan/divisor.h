/* A GPU has no integer division, so the host turns each divisor into a multiplier and a shift.
 *
 * With l = ceil(log2 d) and m = ceil(2^(b + l) / d), n * m >> (b + l) is n / d for all n < 2^b, and
 * m < 2^(b + 1) (Granlund and Montgomery, 1994). */
#ifndef PKI_CUDA_DIVISOR_H
#define PKI_CUDA_DIVISOR_H

#include "backend/cuda/kernels/job.h"

/* For n > 0. */
static inline int pki_ceiling_log(uint64_t n)
{
    return n == 1 ? 0 : 64 - __builtin_clzll(n - 1);
}

/* For a value from 1 to 2^31. */
static inline struct pki_divisor pki_divisor_of(int64_t value)
{
    uint32_t shift = 31 + (uint32_t)pki_ceiling_log((uint64_t)value);
    return (struct pki_divisor){
        (uint32_t)value, (uint32_t)((((uint64_t)1 << shift) - 1) / (uint64_t)value + 1), shift};
}

static inline uint64_t pki_wide_multiplier(uint64_t value)
{
    __extension__ unsigned __int128 power = (unsigned __int128)1 << (63 + pki_ceiling_log(value));
    return (uint64_t)((power - 1) / value + 1);
}

#endif
