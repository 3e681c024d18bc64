/* Assigns a tile's positions to threads. These functions return a mask of the valid entries of
 * `at`. The others hold the job's last position, so that all can be located without a branch. */
#ifndef PKI_CUDA_TILES_H
#define PKI_CUDA_TILES_H

#include "locate.h"

PKI_INLINE uint32_t pki_assign_words(const struct pki_job *job, uint32_t width, uint32_t tile,
                                     uint32_t thread, uint32_t *at)
{
    uint32_t first = job->first + (tile * job->unroll * PKI_THREADS + thread) * width;
    uint32_t active = 0;
    PKI_EACH (i, PKI_UNROLL) {
        uint32_t position = first + (uint32_t)i * PKI_THREADS * width;
        bool inside = i < job->unroll && position <= job->last;
        at[i] = inside ? position : job->last;
        active |= (uint32_t)inside << i;
    }
    return active;
}

/* Neighbouring threads go down a column or along a row. Rows in shared memory are padded by one
 * cell, to avoid bank conflicts. */
PKI_INLINE uint32_t pki_assign_cells(const struct pki_job *job, uint32_t width, bool by_columns,
                                     uint32_t tile, uint32_t thread, uint32_t *at, uint32_t *cell)
{
    const struct pki_matrix *matrix = &job->matrix;
    uint32_t down = pki_divide(tile, matrix->tiles_across);
    uint32_t top = down << matrix->row_bits;
    uint32_t left = (tile - down * matrix->tiles_across.value) << matrix->column_bits;
    uint32_t bits = by_columns ? matrix->row_bits : matrix->column_bits, active = 0;

    PKI_EACH (i, PKI_UNROLL) {
        uint32_t index = thread + (uint32_t)i * PKI_THREADS;
        uint32_t fast = index & ((1U << bits) - 1), slow = index >> bits;
        uint32_t row = by_columns ? fast : slow, column = by_columns ? slow : fast;
        uint32_t position = ((top + row) * matrix->columns + left + column) * width;
        bool inside =
            top + row < matrix->rows && left + column < matrix->columns && position <= job->last;
        at[i] = inside ? position : job->last;
        cell[i] = (row << matrix->column_bits) + row + column;
        active |= (uint32_t)inside << i;
    }
    return active;
}

#endif
