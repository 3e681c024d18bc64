/* The moves that generated kernels are made of, as wide as the including file's tier allows. */
#ifndef PKI_COPY_H
#define PKI_COPY_H

#include <string.h>

#include "frontend/base/arithmetic.h"
#include "frontend/base/compiler.h"
#include "kernels.h"
#include "tuning.h"

#if defined(__AVX2__)
#include <immintrin.h>
#elif defined(__ARM_NEON)
#include <arm_neon.h>
#endif

#if defined(__AVX512F__)
enum { PKI_VECTOR_BYTES = 64 };
#elif defined(__AVX2__)
enum { PKI_VECTOR_BYTES = 32 };
#else
enum { PKI_VECTOR_BYTES = 16 };
#endif

/* A move that straddles two cache lines waits for them in turn, unless they were prefetched. */
PKI_INLINE void pki_prefetch(uintptr_t address, uintptr_t step)
{
    __builtin_prefetch((const void *)(address + PKI_PREFETCH_STEPS * step));
}

/* Whether the first `count` blocks at a stride outgrow the second-level cache, and are so sparse
 * that the processor's own prefetching falls behind. */
PKI_INLINE bool pki_needs_prefetch(int64_t count, int64_t stride, size_t width)
{
    return PKI_UNLIKELY(count >= PKI_BEYOND_CACHE_BYTES / (PKI_WIDEST_ROW + PKI_CACHE_LINE)) &&
           pki_magnitude(stride) >= PKI_SPARSE_STRIDE + 2 * width &&
           (uint64_t)count >= PKI_BEYOND_CACHE_BYTES / (width + PKI_CACHE_LINE);
}

PKI_INLINE uintptr_t pki_blocks_ahead(size_t width)
{
    return width <= PKI_FAR_BYTES / PKI_FAR_BLOCKS ? PKI_FAR_BLOCKS : PKI_FAR_BYTES / width + 1;
}

/* Into the second-level cache, which can have many more misses in flight than the first. */
PKI_INLINE void pki_prefetch_far(uintptr_t address, size_t bytes)
{
    for (size_t at = 0; at < bytes; at += PKI_CACHE_LINE)
        __builtin_prefetch((const void *)(address + at), 0, 2);
}

/* The rows or columns of a transpose's next cache block. The last takes up the remainder, so that
 * none is short: a tile must fit in it. */
PKI_INLINE int64_t pki_cache_block_length(int64_t left, int64_t block)
{
    return left < 2 * block ? left : block;
}

/* `bytes` is a constant power of two. Left to itself, gcc would use 16-byte moves for all. */
PKI_INLINE void pki_move(uintptr_t to, uintptr_t from, size_t bytes)
{
#ifdef __AVX512F__
#pragma GCC unroll 2
    for (; bytes >= 64; bytes -= 64, to += 64, from += 64)
        _mm512_storeu_si512((void *)to, _mm512_loadu_si512((const void *)from));
#endif
#ifdef __AVX2__
#pragma GCC unroll 4
    for (; bytes >= 32; bytes -= 32, to += 32, from += 32)
        _mm256_storeu_si256((void *)to, _mm256_loadu_si256((const void *)from));
#endif
    memcpy((void *)to, (const void *)from, bytes);
}

/* Two blocks of 8 bytes, with one store: most processors make fewer stores per cycle than loads. */
PKI_INLINE void pki_join(uintptr_t to, uintptr_t first, uintptr_t second)
{
    double low, high; /* only moved, so they keep their bits */
    memcpy(&low, (const void *)first, 8), memcpy(&high, (const void *)second, 8);
    memcpy((void *)to, &(double __attribute__((vector_size(16)))){low, high}, 16);
}

/* For head <= width <= head + tail, both constant: the two moves may overlap. */
PKI_INLINE void pki_move_ends(uintptr_t to, uintptr_t from, size_t width, size_t head, size_t tail)
{
    pki_move(to, from, head);
    pki_move(to + width - tail, from + width - tail, tail);
}

/* For width > 64. Between its two ends, the stores are aligned and so cross no cache line. */
PKI_INLINE void pki_move_row(uintptr_t to, uintptr_t from, size_t width)
{
    pki_move(to, from, PKI_VECTOR_BYTES);
    for (size_t at = PKI_VECTOR_BYTES - to % PKI_VECTOR_BYTES; at + 64 < width; at += 64)
        pki_move(to + at, from + at, 64);
    pki_move(to + width - 64, from + width - 64, 64);
}

PKI_INLINE void pki_move_long_row(uintptr_t to, uintptr_t from, size_t width)
{
    memcpy((void *)to, (const void *)from, width);
}

/* For width > 64. */
PKI_INLINE void pki_move_any_row(uintptr_t to, uintptr_t from, size_t width)
{
    if (width > PKI_WIDEST_ROW)
        pki_move_long_row(to, from, width);
    else
        pki_move_row(to, from, width);
}

/* For any width > 0. */
PKI_INLINE void pki_move_any(uintptr_t to, uintptr_t from, size_t width)
{
    if (width >= 32) {
        if (PKI_UNLIKELY(width > 64))
            pki_move_any_row(to, from, width);
        else
            pki_move_ends(to, from, width, 32, 32);
    } else if (width >= 16) {
        pki_move_ends(to, from, width, 16, 16);
    } else if (width >= 8) {
        pki_move_ends(to, from, width, 8, 8);
    } else if (width >= 4) {
        pki_move_ends(to, from, width, 4, 4);
    } else {
        pki_move(to + width / 2, from + width / 2, 1);
        pki_move_ends(to, from, width, 1, 1);
    }
}

/* For head <= width <= 2 * head, where `head` is a constant; or any width, if that is 0. */
PKI_INLINE void pki_move_block(uintptr_t to, uintptr_t from, size_t width, size_t head)
{
    if (head == 0)
        pki_move_long_row(to, from, width);
    else if (__builtin_constant_p(width) && width == head)
        pki_move(to, from, head);
    else
        pki_move_ends(to, from, width, head, head);
}

/* Calls an inline loop of pki_move_block(), with the width and its head as the last arguments. */
#define PKI_BY_WIDTH(width, loop, ...)                                                             \
    ((width) == 1                  ? loop(__VA_ARGS__, 1, 1)                                       \
     : (width) == 2                ? loop(__VA_ARGS__, 2, 2)                                       \
     : (width) == 3                ? loop(__VA_ARGS__, 3, 2)                                       \
     : (width) == 4                ? loop(__VA_ARGS__, 4, 4)                                       \
     : (width) < 8                 ? loop(__VA_ARGS__, width, 4)                                   \
     : (width) == 8                ? loop(__VA_ARGS__, 8, 8)                                       \
     : (width) < 16                ? loop(__VA_ARGS__, width, 8)                                   \
     : (width) == 16               ? loop(__VA_ARGS__, 16, 16)                                     \
     : (width) <= 32               ? loop(__VA_ARGS__, width, 16)                                  \
     : (width) <= 64               ? loop(__VA_ARGS__, width, 32)                                  \
     : (width) <= PKI_WIDEST_BLOCK ? loop(__VA_ARGS__, width, 64)                                  \
                                   : loop(__VA_ARGS__, width, 0))

#endif
