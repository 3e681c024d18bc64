/* Reduces one element of any built-in type, at any alignment. */
#ifndef PKI_CUDA_ELEMENTS_H
#define PKI_CUDA_ELEMENTS_H

#include <float.h>

#include "gpu_words.h"
#include "long_double.h"

enum { PKI_LONG_DOUBLE_BITS = LDBL_MANT_DIG == PKI_X87 ? 80 : 128 };

/* These two move 1, 2, 4, 8 or 16 bytes, in the widest accesses that the address allows. */

PKI_INLINE pki_bits pki_load(uint64_t address, uint32_t bytes)
{
    pki_bits bits = 0;
    if ((address | bytes) % 8 == 0)
        PKI_LOOP_OVER (uint32_t at = 0; at < bytes; at += 8)
            bits |= (pki_bits) * (const uint64_t *)pki_source(address + at, 8) << 8 * at;
    else if ((address | bytes) % 4 == 0)
        PKI_LOOP_OVER (uint32_t at = 0; at < bytes; at += 4)
            bits |= (pki_bits) * (const uint32_t *)pki_source(address + at, 4) << 8 * at;
    else
        PKI_LOOP_OVER (uint32_t at = 0; at < bytes; at++)
            bits |= (pki_bits) * (const uint8_t *)pki_source(address + at, 1) << 8 * at;
    return bits;
}

PKI_INLINE void pki_store(uint64_t address, uint32_t bytes, pki_bits bits)
{
    if ((address | bytes) % 8 == 0)
        PKI_LOOP_OVER (uint32_t at = 0; at < bytes; at += 8, bits >>= 64)
            *(uint64_t *)pki_target(address + at, 8) = (uint64_t)bits;
    else if ((address | bytes) % 4 == 0)
        PKI_LOOP_OVER (uint32_t at = 0; at < bytes; at += 4, bits >>= 32)
            *(uint32_t *)pki_target(address + at, 4) = (uint32_t)bits;
    else
        PKI_LOOP_OVER (uint32_t at = 0; at < bytes; at++, bits >>= 8)
            *(uint8_t *)pki_target(address + at, 1) = (uint8_t)bits;
}

/* The destination keeps its padding, as it does on the host. */
PKI_INLINE pki_bits pki_combine_long_double(int op, pki_bits to, pki_bits from)
{
    pki_bits result;
    if (op == PK_SUM)
        result = pki_long_sum(to, from, LDBL_MANT_DIG);
    else if (op == PK_PROD)
        result = pki_long_product(to, from, LDBL_MANT_DIG);
    else if (pki_long_order(to, from, LDBL_MANT_DIG) == (op == PK_MIN ? PKI_LESS : PKI_GREATER))
        result = to;
    else
        result = from;
    return to ^ ((to ^ result) & ~(pki_bits)0 >> (128 - PKI_LONG_DOUBLE_BITS));
}

PKI_OUT_OF_LINE pki_bits pki_combine_scalar(int scalar, int bytes, int op, pki_bits to,
                                            pki_bits from)
{
    return scalar == PKI_AS_LONG_DOUBLE
               ? pki_combine_long_double(op, to, from)
               : pki_combine_word(scalar, bytes, op, (uint64_t)to, (uint64_t)from);
}

#define PKI_ORDER(a, b)                                                                            \
    ((a) < (b) ? PKI_LESS : (a) > (b) ? PKI_GREATER : (a) == (b) ? PKI_EQUAL : PKI_UNORDERED)

/* Compares the values of two MINLOC or MAXLOC pairs. */
PKI_INLINE enum pki_order pki_compare(struct pki_element element, pki_bits x, pki_bits y)
{
    uint64_t a = (uint64_t)x, b = (uint64_t)y;
    if (element.scalar == PKI_AS_LONG_DOUBLE)
        return pki_long_order(x, y, LDBL_MANT_DIG);
    if (element.scalar == PKI_AS_FLOAT)
        return PKI_ORDER(pki_float_of((uint32_t)a), pki_float_of((uint32_t)b));
    if (element.scalar == PKI_AS_DOUBLE) {
        double left, right;
        memcpy(&left, &a, sizeof left);
        memcpy(&right, &b, sizeof right);
        return PKI_ORDER(left, right);
    }
    if (element.scalar == PKI_AS_I16)
        return PKI_ORDER((int16_t)a, (int16_t)b);
    return element.scalar == PKI_AS_I32 ? PKI_ORDER((int32_t)a, (int32_t)b)
                                        : PKI_ORDER((int64_t)a, (int64_t)b);
}

struct pki_parts {
    pki_bits first, second; /* a scalar, and the imaginary part or the index if there is one */
};

PKI_INLINE struct pki_parts pki_complex_product(struct pki_element element, struct pki_parts a,
                                                struct pki_parts b)
{
    int scalar = element.scalar, bytes = element.scalar_bytes;
    int bits = scalar == PKI_AS_FLOAT ? 32 : scalar == PKI_AS_DOUBLE ? 64 : PKI_LONG_DOUBLE_BITS;
    pki_bits sign = (pki_bits)1 << (bits - 1);
    struct pki_parts product = {a.first, a.second};
    product.first = pki_combine_scalar(
        scalar, bytes, PK_SUM, pki_combine_scalar(scalar, bytes, PK_PROD, a.first, b.first),
        pki_combine_scalar(scalar, bytes, PK_PROD, a.second, b.second) ^ sign);
    product.second = pki_combine_scalar(
        scalar, bytes, PK_SUM, pki_combine_scalar(scalar, bytes, PK_PROD, a.second, b.first),
        pki_combine_scalar(scalar, bytes, PK_PROD, a.first, b.second));
    return product;
}

PKI_INLINE uint32_t pki_second_bytes(struct pki_element element)
{
    if (element.second_part == PKI_NO_SECOND_PART)
        return 0;
    return element.second_part == PKI_INDEX_PART ? (uint32_t)sizeof(int32_t) : element.scalar_bytes;
}

PKI_INLINE struct pki_parts pki_combine_parts(struct pki_element element, int op,
                                              struct pki_parts to, struct pki_parts from)
{
    if (op == PK_MINLOC || op == PK_MAXLOC) {
        enum pki_order order = pki_compare(element, to.first, from.first);
        bool stays = order == (op == PK_MINLOC ? PKI_LESS : PKI_GREATER) ||
                     (order == PKI_EQUAL && (int32_t)to.second <= (int32_t)from.second);
        return stays ? to : from;
    }
    if (op == PK_PROD && element.second_part == PKI_IMAGINARY_PART)
        return pki_complex_product(element, to, from);

    to.first = pki_combine_scalar(element.scalar, element.scalar_bytes, op, to.first, from.first);
    if (element.second_part != PKI_NO_SECOND_PART)
        to.second =
            pki_combine_scalar(element.second_part == PKI_INDEX_PART ? PKI_AS_I32 : element.scalar,
                               (int)pki_second_bytes(element), op, to.second, from.second);
    return to;
}

#endif
