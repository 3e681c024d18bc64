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
    else if (tile == job->tiles)
        pki_copy_edges(job);
    else if (job->method == PKI_BY_GATHER)
        pki_gather_words(job, tile);
    else
        pki_copy_words(job, tile);
}

/* Finds the job of a thread block by binary search. */
PKI_INLINE void pki_do_batch(const struct pki_batch *batch, uint32_t index, bool reduces)
{
    uint32_t i = 0;
    for (uint32_t jump = PKI_BATCH_JOBS / 2; jump > 0; jump /= 2)
        i += batch->ends[i + jump - 1] <= index ? jump : 0;
    pki_do_tile(&batch->jobs[i], i > 0 ? index - batch->ends[i - 1] : index, reduces);
}

PKI_KERNEL(pki_copy_job, struct pki_job)
{
    pki_do_tile(&parameter, PKI_THREAD_BLOCK, false);
}

PKI_KERNEL(pki_copy_batch, struct pki_batch)
{
    pki_do_batch(&parameter, PKI_THREAD_BLOCK, false);
}

PKI_KERNEL(pki_reduce_job, struct pki_job)
{
    pki_do_tile(&parameter, PKI_THREAD_BLOCK, true);
}

PKI_KERNEL(pki_reduce_batch, struct pki_batch)
{
    pki_do_batch(&parameter, PKI_THREAD_BLOCK, true);
}

#endif
