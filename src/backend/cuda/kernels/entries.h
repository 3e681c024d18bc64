/* The kernels that the host launches: copying and reducing, for one job and for a batch. No
 * branch here diverges within a thread block. */
#ifndef PKI_CUDA_ENTRIES_H
#define PKI_CUDA_ENTRIES_H

#include "units.h"

PKI_INLINE void pki_do_tile(const struct pki_job *job, uint32_t tile, bool reduces)
{
    if (job->method == PKI_IN_ORDER)
        pki_do_in_order(job, reduces);
    else if (job->method == PKI_BY_UNITS)
        pki_do_units(job, tile, reduces);
    else if (reduces)
        pki_reduce_words(job, tile);
    else if (job->method == PKI_BY_MATRIX)
        pki_transpose_words(job, tile);
    else if (job->method == PKI_REALIGNED)
        pki_realign_words(job, tile);
    else if (tile == job->tiles)
        pki_copy_edges(job);
    else
        pki_copy_words(job, tile);
}

/* Finds the job of a thread block by binary search. */
PKI_INLINE void pki_do_batch(const uint64_t *words, uint32_t thread_block, bool reduces)
{
    const struct pki_batch_header *header = (const struct pki_batch_header *)words;
    const struct pki_batch_entry *entry =
        (const struct pki_batch_entry *)&words[header->first_entry];
    for (uint32_t candidates = header->jobs; candidates > 1; candidates -= candidates / 2)
        entry += entry[candidates / 2].first_thread_block <= thread_block ? candidates / 2 : 0;
    pki_do_tile((const struct pki_job *)&words[entry->first_word],
                thread_block - entry->first_thread_block, reduces);
}

#define PKI_KERNELS(verb, reduces)                                                                 \
    PKI_KERNEL(pki_##verb##_job, struct pki_job)                                                   \
    {                                                                                              \
        pki_do_tile(&parameter, PKI_THREAD_BLOCK, reduces);                                        \
    }                                                                                              \
    PKI_KERNEL(pki_##verb##_batch, struct pki_batch)                                               \
    {                                                                                              \
        pki_do_batch(parameter.words, PKI_THREAD_BLOCK, reduces);                                  \
    }                                                                                              \
    PKI_KERNEL(pki_##verb##_long_batch, struct pki_long_batch)                                     \
    {                                                                                              \
        pki_do_batch(parameter.words, PKI_THREAD_BLOCK, reduces);                                  \
    }

PKI_KERNELS(copy, false)
PKI_KERNELS(reduce, true)

#endif
