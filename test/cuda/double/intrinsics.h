/* The arithmetic that kernels.cu takes from CUDA's intrinsics. */
#ifndef DOUBLE_INTRINSICS_H
#define DOUBLE_INTRINSICS_H

#include <stdint.h>

#define pki_high_product(a, b) (__extension__(uint64_t)((unsigned __int128)(a) * (b) >> 64))
#define pki_bits_in(a)         __builtin_popcountll(a)
#define pki_leading_zeros(a)   __builtin_clzll(a)

/* Each hexadecimal digit of `picks`, from the lowest, names a byte of `a`, or from 4 on of `b`. */
static inline uint32_t pki_pick_bytes_of(uint32_t a, uint32_t b, uint32_t picks)
{
    uint32_t result = 0;
    for (int i = 0; i < 4; i++)
        result |= ((picks >> 4 * i & 4 ? b : a) >> 8 * (picks >> 4 * i & 3) & 0xFF) << 8 * i;
    return result;
}

#endif
