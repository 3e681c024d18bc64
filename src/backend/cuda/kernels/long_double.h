/* The host's long double, which a GPU lacks, in integer arithmetic. A `precision` of 64 is x87's
 * extended format, and 113 is IEEE binary128. Results are rounded to nearest, ties to even. */
#ifndef PKI_CUDA_LONG_DOUBLE_H
#define PKI_CUDA_LONG_DOUBLE_H

#include <stdbool.h>
#include <stdint.h>

#include "frontend/base/compiler.h"

__extension__ typedef unsigned __int128 pki_bits;

enum { PKI_X87 = 64, PKI_BIAS = 0x3FFF, PKI_SPECIAL = 0x7FFF, PKI_POINT = 126 };

enum pki_order { PKI_LESS, PKI_EQUAL, PKI_GREATER, PKI_UNORDERED };

/* If finite, its magnitude is significand * 2^(exponent - PKI_BIAS - PKI_POINT). */
struct pki_real {
    pki_bits significand;
    int exponent;
    bool negative, is_nan;
};

/* x87 stores the significand's leading bit, and IEEE implies it. */
PKI_INLINE int pki_exponent_at(int precision)
{
    return precision == PKI_X87 ? precision : precision - 1;
}

PKI_INLINE pki_bits pki_low_bits(pki_bits bits, int count)
{
    return bits & (((pki_bits)1 << count) - 1);
}

PKI_INLINE struct pki_real pki_decode(pki_bits bits, int precision)
{
    int head = (int)(bits >> pki_exponent_at(precision)), exponent = head & PKI_SPECIAL;
    pki_bits fraction = pki_low_bits(bits, precision - 1);
    bool leading = precision == PKI_X87 ? bits >> (precision - 1) & 1 : exponent > 0;
    struct pki_real real = {
        ((pki_bits)leading << (precision - 1) | fraction) << (PKI_POINT + 1 - precision),
        exponent > 0 ? exponent : 1, (head & (PKI_SPECIAL + 1)) != 0,
        (exponent == PKI_SPECIAL && fraction != 0) || (exponent > 0 && !leading)};
    return real;
}

PKI_INLINE pki_bits pki_encode(bool negative, int exponent, pki_bits significand, int precision)
{
    int at = pki_exponent_at(precision);
    return (pki_bits)(negative * (PKI_SPECIAL + 1) + exponent) << at |
           pki_low_bits(significand, at);
}

PKI_INLINE pki_bits pki_special(bool negative, bool is_nan, int precision)
{
    return pki_encode(negative, PKI_SPECIAL, (pki_bits)(2 + is_nan) << (precision - 2), precision);
}

/* Keeps a sticky bit: the lowest is set if any bit is lost, so that rounding sees no false tie. */
PKI_INLINE pki_bits pki_shift_down(pki_bits bits, int count)
{
    return count > 127 ? bits != 0 : bits >> count | (pki_low_bits(bits, count) != 0);
}

/* For a value other than 0: moves its leading bit to the very top. */
PKI_INLINE struct pki_real pki_normalise(struct pki_real real)
{
    uint64_t high = (uint64_t)(real.significand >> 64);
    int zeros = high ? pki_leading_zeros(high) : 64 + pki_leading_zeros((uint64_t)real.significand);
    real.significand <<= zeros;
    real.exponent -= zeros;
    return real;
}

PKI_INLINE pki_bits pki_round(struct pki_real real, int precision)
{
    if (real.significand == 0)
        return pki_encode(real.negative, 0, 0, precision);
    real = pki_normalise(real);
    int exponent = real.exponent + 1 > 1 ? real.exponent + 1 : 1;
    pki_bits all = pki_shift_down(real.significand, exponent - (real.exponent + 1));

    pki_bits kept = all >> (128 - precision), rest = all << precision, half = (pki_bits)1 << 127;
    kept += rest > half || (rest == half && kept & 1);
    if (kept >> precision)
        kept >>= 1, exponent++;
    if (exponent >= PKI_SPECIAL)
        return pki_special(real.negative, false, precision);
    return pki_encode(real.negative, kept >> (precision - 1) ? exponent : 0, kept, precision);
}

PKI_INLINE bool pki_is_smaller(struct pki_real a, struct pki_real b)
{
    return a.exponent != b.exponent ? a.exponent < b.exponent : a.significand < b.significand;
}

PKI_INLINE pki_bits pki_long_sum(pki_bits x, pki_bits y, int precision)
{
    bool swaps = pki_is_smaller(pki_decode(x, precision), pki_decode(y, precision));
    struct pki_real a = pki_decode(swaps ? y : x, precision),
                    b = pki_decode(swaps ? x : y, precision);
    bool subtracts = a.negative != b.negative;
    if (a.is_nan || b.is_nan || a.exponent == PKI_SPECIAL)
        return pki_special(a.negative,
                           a.is_nan || b.is_nan || (subtracts && b.exponent == PKI_SPECIAL),
                           precision);

    pki_bits smaller = pki_shift_down(b.significand, a.exponent - b.exponent);
    a.significand = subtracts ? a.significand - smaller : a.significand + smaller;
    a.negative = a.negative && !(subtracts && a.significand == 0);
    return pki_round(a, precision);
}

/* The upper half of the product, with the lower half as a sticky bit. */
PKI_INLINE pki_bits pki_upper_product(pki_bits a, pki_bits b)
{
    uint64_t a1 = (uint64_t)(a >> 64), a0 = (uint64_t)a, b1 = (uint64_t)(b >> 64), b0 = (uint64_t)b;
    pki_bits left = (pki_bits)a1 * b0 + pki_high_product(a0, b0);
    pki_bits right = (pki_bits)a0 * b1 + (uint64_t)left;
    return ((pki_bits)a1 * b1 + (left >> 64) + (right >> 64)) | (((uint64_t)right | a0 * b0) != 0);
}

PKI_INLINE pki_bits pki_long_product(pki_bits x, pki_bits y, int precision)
{
    struct pki_real a = pki_decode(x, precision), b = pki_decode(y, precision);
    bool negative = a.negative != b.negative, zero = a.significand == 0 || b.significand == 0;
    if (a.is_nan || b.is_nan || a.exponent == PKI_SPECIAL || b.exponent == PKI_SPECIAL)
        return pki_special(negative, a.is_nan || b.is_nan || zero, precision);
    if (zero)
        return pki_encode(negative, 0, 0, precision);

    a = pki_normalise(a), b = pki_normalise(b);
    struct pki_real product = {pki_upper_product(a.significand, b.significand),
                               a.exponent + b.exponent - PKI_BIAS + 128 - PKI_POINT, negative};
    return pki_round(product, precision);
}

PKI_INLINE enum pki_order pki_long_order(pki_bits x, pki_bits y, int precision)
{
    struct pki_real a = pki_decode(x, precision), b = pki_decode(y, precision);
    if (a.is_nan || b.is_nan)
        return PKI_UNORDERED;
    if (a.negative != b.negative && (a.significand | b.significand) != 0)
        return a.negative ? PKI_LESS : PKI_GREATER;
    if (a.exponent == b.exponent && a.significand == b.significand)
        return PKI_EQUAL;
    return pki_is_smaller(a, b) != a.negative ? PKI_LESS : PKI_GREATER;
}

#endif
