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

/* Neighbouring threads go along a row, or down a column of runs. Rows in shared memory are padded
 * by one cell, to avoid bank conflicts. */
PKI_INLINE uint32_t pki_assign_cells(const struct pki_job *job, uint32_t width, bool by_columns,
                                     uint32_t tile, uint32_t thread, uint32_t *at, uint32_t *cell)
{
    const struct pki_matrix *matrix = &job->matrix;
    uint32_t down = pki_divide(tile, matrix->tiles_across);
    uint32_t top = down << matrix->row_bits;
    uint32_t left = (tile - down * matrix->tiles_across.value) * matrix->tile_columns;
    uint32_t active = 0;

    PKI_EACH (i, PKI_UNROLL) {
        uint32_t index = thread + (uint32_t)i * PKI_THREADS;
        uint32_t run = index * matrix->reciprocal >> 16, word = index - run * matrix->run_words;
        uint32_t row =
            by_columns ? run & ((1U << matrix->row_bits) - 1) : index >> matrix->column_bits;
        uint32_t column = by_columns ? (run >> matrix->row_bits) * matrix->run_words + word
                                     : index & ((1U << matrix->column_bits) - 1);
        uint32_t position = ((top + row) * matrix->columns + left + column) * width;
        bool inside = column < matrix->tile_columns && top + row < matrix->rows &&
                      left + column < matrix->columns && position <= job->last;
        at[i] = inside ? position : job->last;
        cell[i] = inside ? (row << matrix->column_bits) + row + column : 0;
        active |= (uint32_t)inside << i;
    }
    return active;
}

#endif
