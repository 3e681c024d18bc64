/* The moves of copy.h, but they reverse the bytes of each number on the way. All numbers of a move
 * have one width, which divides the move's. Source and destination do not overlap. */
#ifndef PKI_SWAP_H
#define PKI_SWAP_H

#include "copy.h"

/* The numbers' width, and the byte shuffle that reverses them. A kernel keeps this in registers, so
 * one kernel serves all widths. */
typedef struct {
    size_t width;
#if defined(__AVX512BW__)
    __m512i picks;
#elif defined(__AVX2__)
    __m256i picks;
#elif defined(__ARM_NEON)
    uint8x16_t picks;
#endif
} pki_order;

/* Moves of up to 16 bytes may have any picks, in a tier that has vectors. */
PKI_INLINE pki_order pki_order_from(const uint8_t *picks, int64_t width)
{
    pki_order order = {(size_t)width};
#if defined(__AVX512BW__)
    order.picks = _mm512_broadcast_i32x4(_mm_loadu_si128((const void *)picks));
#elif defined(__AVX2__)
    order.picks = _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)picks));
#elif defined(__ARM_NEON)
    order.picks = vld1q_u8(picks);
#endif
    return order;
}

PKI_INLINE pki_order pki_order_of(const struct pki_binding *binding)
{
    const struct pki_swap *swap = (const struct pki_swap *)binding;
    return pki_order_from(swap->picks, swap->width);
}

typedef uint64_t pki_lane __attribute__((vector_size(PKI_LANE_BYTES)));

#if defined(__AVX2__)
PKI_INLINE __m256i pki_picks_x32(pki_order order)
{
#ifdef __AVX512BW__
    return _mm512_castsi512_si256(order.picks);
#else
    return order.picks;
#endif
}
#endif

PKI_INLINE pki_lane pki_swap_lane(pki_lane lane, pki_order order)
{
#if defined(__AVX2__)
    return (pki_lane)_mm_shuffle_epi8((__m128i)lane, _mm256_castsi256_si128(pki_picks_x32(order)));
#elif defined(__ARM_NEON)
    return (pki_lane)vqtbl1q_u8((uint8x16_t)lane, order.picks);
#else
    if (order.width == 2)
        return (lane & 0x00FF00FF00FF00FF) << 8 | (lane >> 8 & 0x00FF00FF00FF00FF);
    lane = (pki_lane){__builtin_bswap64(lane[0]), __builtin_bswap64(lane[1])};
    return order.width == 4   ? lane << 32 | lane >> 32
           : order.width == 8 ? lane
                              : (pki_lane){lane[1], lane[0]};
#endif
}

/* `bytes` is a constant power of two. */
PKI_INLINE void pki_swap(uintptr_t to, uintptr_t from, size_t bytes, pki_order order)
{
#ifdef __AVX512BW__
#pragma GCC unroll 2
    for (; bytes >= 64; bytes -= 64, to += 64, from += 64)
        _mm512_storeu_si512(
            (void *)to, _mm512_shuffle_epi8(_mm512_loadu_si512((const void *)from), order.picks));
#endif
#ifdef __AVX2__
#pragma GCC unroll 4
    for (; bytes >= 32; bytes -= 32, to += 32, from += 32)
        _mm256_storeu_si256((void *)to, _mm256_shuffle_epi8(_mm256_loadu_si256((const void *)from),
                                                            pki_picks_x32(order)));
#endif
#pragma GCC unroll 8
    for (; bytes >= 16; bytes -= 16, to += 16, from += 16) {
        pki_lane lane;
        memcpy(&lane, (const void *)from, 16);
        lane = pki_swap_lane(lane, order);
        memcpy((void *)to, &lane, 16);
    }
    uint64_t word = 0;
    memcpy(&word, (const void *)from, bytes);
    word = bytes > 1 ? pki_swap_lane((pki_lane){word}, order)[0] : word;
    memcpy((void *)to, &word, bytes);
}

PKI_INLINE void pki_swap_join(uintptr_t to, uintptr_t first, uintptr_t second, pki_order order)
{
    pki_lane lane;
    pki_join((uintptr_t)&lane, first, second);
    lane = pki_swap_lane(lane, order);
    memcpy((void *)to, &lane, sizeof lane);
}

PKI_INLINE void pki_swap_ends(uintptr_t to, uintptr_t from, size_t bytes, size_t head, size_t tail,
                              pki_order order)
{
    pki_swap(to, from, head, order);
    pki_swap(to + bytes - tail, from + bytes - tail, tail, order);
}

/* For bytes > 64. The stores between its ends are aligned, if the numbers are. */
PKI_INLINE void pki_swap_aligned(uintptr_t to, uintptr_t from, size_t bytes, bool prefetches,
                                 pki_order order)
{
    pki_swap(to, from, PKI_VECTOR_BYTES, order);
    size_t at = (PKI_VECTOR_BYTES - to % PKI_VECTOR_BYTES) & -order.width;
    for (; at + 64 < bytes; at += 64) {
        if (prefetches)
            pki_prefetch(to + at, PKI_CACHE_LINE);
        pki_swap(to + at, from + at, 64, order);
    }
    pki_swap(to + bytes - 64, from + bytes - 64, 64, order);
}

PKI_INLINE void pki_swap_row(uintptr_t to, uintptr_t from, size_t bytes, pki_order order)
{
    pki_swap_aligned(to, from, bytes, false, order);
}

PKI_INLINE void pki_swap_long_row(uintptr_t to, uintptr_t from, size_t bytes, pki_order order)
{
    pki_swap_aligned(to, from, bytes, true, order);
}

PKI_INLINE void pki_swap_any(uintptr_t to, uintptr_t from, size_t bytes, pki_order order)
{
    if (bytes >= 32) {
        if (PKI_UNLIKELY(bytes > 64))
            pki_swap_row(to, from, bytes, order);
        else
            pki_swap_ends(to, from, bytes, 32, 32, order);
    } else if (bytes >= 16) {
        pki_swap_ends(to, from, bytes, 16, 16, order);
    } else if (bytes >= 8) {
        pki_swap_ends(to, from, bytes, 8, 8, order);
    } else if (bytes >= 4) {
        pki_swap_ends(to, from, bytes, 4, 4, order);
    } else {
        pki_swap(to, from, 2, order);
    }
}

#endif
