/* The arithmetic that kernels.cu takes from CUDA's intrinsics. */
#ifndef DOUBLE_INTRINSICS_H
#define DOUBLE_INTRINSICS_H

#include <stdint.h>

#define pki_high_product(a, b) (__extension__(uint64_t)((unsigned __int128)(a) * (b) >> 64))
#define pki_bits_in(a)         __builtin_popcountll(a)
#define pki_leading_zeros(a)   __builtin_clzll(a)

#endif
