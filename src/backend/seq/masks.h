/* What the AVX-512 kernels share. */
#ifndef PKI_MASKS_H
#define PKI_MASKS_H

#include "copy.h"

/* The bytes of a permute's window that belong to the first `elements` of a step. */
PKI_INLINE __mmask64 pki_owned_by(const uint8_t *owners, int64_t elements)
{
    return _mm512_cmplt_epu8_mask(_mm512_loadu_si512(owners), _mm512_set1_epi8((char)elements));
}

/* The same for a permute in groups of 4 bytes, whose masked moves are cheaper. */
PKI_INLINE __mmask16 pki_groups_owned_by(const uint8_t *owners, int64_t elements)
{
    const __m512i first_bytes =
        _mm512_and_si512(_mm512_loadu_si512(owners), _mm512_set1_epi32(0xFF));
    return _mm512_cmplt_epu32_mask(first_bytes, _mm512_set1_epi32((int)elements));
}

PKI_INLINE __m512i pki_load_if(bool wanted, __mmask16 mask, uintptr_t address)
{
    return PKI_UNLIKELY(!wanted) ? _mm512_setzero_si512()
                                 : _mm512_maskz_loadu_epi32(mask, (const void *)address);
}

#endif
