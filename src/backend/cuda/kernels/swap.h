/* Changes of byte order. A job that has one starts and ends on a number. */
#ifndef PKI_CUDA_SWAP_H
#define PKI_CUDA_SWAP_H

#include "locate.h"

/* A word may be narrower than the numbers. It then comes from the other end of its number. */
PKI_INLINE uint32_t pki_source_position(const struct pki_job *job, uint32_t at, uint32_t width)
{
    return job->swap > width ? at ^ (job->swap - width) : at;
}

enum { PKI_WORD_PARTS = PKI_MAX_WORD / sizeof(uint32_t) };

/* Reverses each number of `swap` bytes. Only the picks depend on that, so all stays in registers.
 */
PKI_INLINE void pki_swap_parts_of_word(uint32_t *parts, uint32_t swap)
{
    uint32_t swapped[PKI_WORD_PARTS];
    uint32_t picks = swap == 1 ? 0x3210 : swap == 2 ? 0x2301 : swap == 4 ? 0x0123 : 0x4567;
    PKI_EACH (i, PKI_WORD_PARTS)
        swapped[i] = pki_pick_bytes_of(parts[i], parts[i ^ 1], picks);
    PKI_EACH (i, PKI_WORD_PARTS)
        parts[i] = pki_pick_bytes_of(swapped[i], swapped[i ^ 2], swap == 16 ? 0x7654 : 0x3210);
}

#endif
