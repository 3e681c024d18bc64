/* What the AVX-512 kernels share. */
#ifndef PKI_MASKS_H
#define PKI_MASKS_H

#include "copy.h"

/* The bytes of a permute's window that belong to the first `elements` of a step. */
PKI_INLINE __mmask64 pki_owned_by(const uint8_t *owners, int64_t elements)
{
    return _mm512_cmplt_epu8_mask(_mm512_loadu_si512(owners), _mm512_set1_epi8((char)elements));
}

#endif
