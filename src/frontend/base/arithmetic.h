/* Arithmetic on sizes and bounds. */
#ifndef PKI_ARITHMETIC_H
#define PKI_ARITHMETIC_H

#include <stdbool.h>
#include <stdint.h>

_Static_assert(sizeof(uintptr_t) == sizeof(int64_t), "libpack needs 64-bit addresses");

static inline int64_t pki_min(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t pki_max(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

/* Unsigned, so that INT64_MIN has one. */
static inline uint64_t pki_magnitude(int64_t a)
{
    return a < 0 ? -(uint64_t)a : (uint64_t)a;
}

/* The greatest power of two that divides a number other than 0. */
static inline uint64_t pki_lowest_bit(uint64_t a)
{
    return a & -a;
}

/* These three set *overflow and never clear it, so one test serves a whole computation. */

static inline int64_t pki_add(int64_t a, int64_t b, bool *overflow)
{
    int64_t result;
    *overflow |= __builtin_add_overflow(a, b, &result);
    return result;
}

static inline int64_t pki_subtract(int64_t a, int64_t b, bool *overflow)
{
    int64_t result;
    *overflow |= __builtin_sub_overflow(a, b, &result);
    return result;
}

static inline int64_t pki_multiply(int64_t a, int64_t b, bool *overflow)
{
    int64_t result;
    *overflow |= __builtin_mul_overflow(a, b, &result);
    return result;
}

#endif
