/* The two 16-bit floating-point formats, to and from float. There are no branches, so that loops
 * over them vectorise. A float has more than twice their precision, so a sum or a product that is
 * rounded to float and then to either of them is rounded correctly. */
#ifndef PKI_HALVES_H
#define PKI_HALVES_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "frontend/base/compiler.h"

PKI_INLINE float pki_float_of(uint32_t bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

PKI_INLINE uint32_t pki_bits_of(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

PKI_INLINE uint32_t pki_select_bits(bool condition, uint32_t yes, uint32_t no)
{
    return no ^ ((yes ^ no) & -(uint32_t)condition);
}

/* Drops the low bits, rounding to nearest and ties to even. */
PKI_INLINE uint32_t pki_round_off(uint32_t bits, int dropped)
{
    return (bits + (1U << (dropped - 1)) - 1 + (bits >> dropped & 1)) >> dropped;
}

PKI_INLINE float pki_from_bf16(uint16_t half)
{
    return pki_float_of((uint32_t)half << 16);
}

/* NaNs must be quiet, as results are. They are truncated: rounding a GPU's NaN would carry out. */
PKI_INLINE uint16_t pki_to_bf16(float value)
{
    uint32_t bits = pki_bits_of(value);
    return (uint16_t)pki_select_bits(value != value, bits >> 16, pki_round_off(bits, 16));
}

enum {
    PKI_F16_SHIFT = 13,                /* how many more fraction bits a float has */
    PKI_F16_REBIAS = (127 - 15) << 23, /* the difference of the exponents' biases */
    PKI_F16_SMALLEST_NORMAL = 0x0400,
    PKI_F16_INFINITY = 0x7C00,
    PKI_F16_NAN = 0x7E00,
    PKI_F32_INFINITY = 0x7F800000,
};

PKI_INLINE float pki_from_f16(uint16_t half)
{
    int32_t magnitude = half & 0x7FFF;
    uint32_t bits = ((uint32_t)magnitude << PKI_F16_SHIFT) + PKI_F16_REBIAS;
    bits += pki_select_bits(magnitude >= PKI_F16_INFINITY, PKI_F16_REBIAS, 0);
    bits = pki_select_bits(magnitude < PKI_F16_SMALLEST_NORMAL,
                           pki_bits_of((float)magnitude * 0x1p-24F), bits);
    return pki_float_of(bits | (uint32_t)(half & 0x8000) << 16);
}

PKI_INLINE uint16_t pki_to_f16(float value)
{
    int32_t magnitude = (int32_t)(pki_bits_of(value) & 0x7FFFFFFF);
    uint32_t half = pki_round_off((uint32_t)magnitude - PKI_F16_REBIAS, PKI_F16_SHIFT);
    /* In [0.5, 1) a float's ulp equals an fp16 subnormal's, so adding 0.5 does the rounding. */
    uint32_t subnormal = pki_bits_of(pki_float_of((uint32_t)magnitude) + 0.5F) - pki_bits_of(0.5F);
    half = pki_select_bits(magnitude < (int32_t)pki_bits_of(0x1p-14F), subnormal, half);
    half = pki_select_bits(magnitude >= (int32_t)pki_bits_of(0x1p16F), PKI_F16_INFINITY, half);
    half = pki_select_bits(magnitude > PKI_F32_INFINITY, PKI_F16_NAN, half);
    return (uint16_t)(half | (pki_bits_of(value) >> 16 & 0x8000));
}

#endif
