/* The parts of PKI_REALIGNED that hold for every width. A tile of the stream lies in shared memory.
 * The source fills it and the destination drains it, each in words that are aligned in its own
 * memory, wherever those fall in the stream. */
#ifndef PKI_CUDA_REALIGN_H
#define PKI_CUDA_REALIGN_H

#include "swap.h"

/* Positions in the job. */
struct pki_span {
    uint32_t start, end;
};

/* The source or the destination of a tile. */
struct pki_end {
    const struct pki_job *job;
    const struct pki_map *map;
    const struct pki_access *access;
    struct pki_span tile;
};

PKI_INLINE struct pki_span pki_tile_span(const struct pki_job *job, uint32_t tile)
{
    uint32_t start = tile << job->tile_bits, end = start + (1U << job->tile_bits);
    struct pki_span span = {start, end < job->bytes ? end : job->bytes};
    return span;
}

/* ---- Words at any offset in shared memory, as parts of 4 bytes ---- */

PKI_INLINE void pki_put_parts(uint32_t at, const uint32_t *parts, int count)
{
    uint8_t *bytes = (uint8_t *)pki_shared() + at;
    uint32_t *cells = (uint32_t *)pki_shared() + at / 4, skew = at % 4;
    if (skew == 0) {
        PKI_EACH (i, count)
            cells[i] = parts[i];
        return;
    }
    /* The first and last cells are shared with other threads. */
    PKI_EACH (i, 3) {
        if ((uint32_t)i < 4 - skew)
            bytes[i] = (uint8_t)(parts[0] >> 8 * i);
        if ((uint32_t)i < skew)
            bytes[4 * count - 1 - i] = (uint8_t)(parts[count - 1] >> (24 - 8 * i));
    }
    PKI_EACH (i, count - 1)
        cells[i + 1] = (uint32_t)(((uint64_t)parts[i + 1] << 32 | parts[i]) >> (32 - 8 * skew));
}

/* It reads one cell more. */
PKI_INLINE void pki_get_parts(uint32_t at, uint32_t *parts, int count)
{
    const uint32_t *cells = (const uint32_t *)pki_shared() + at / 4;
    PKI_EACH (i, count)
        parts[i] = (uint32_t)(((uint64_t)cells[i + 1] << 32 | cells[i]) >> 8 * (at % 4));
}

/* A tile starts on a number, and is a whole number of the widest words. */
PKI_INLINE void pki_swap_tile(const struct pki_job *job, struct pki_span tile)
{
    PKI_PHASE (thread) {
        PKI_LOOP_OVER (uint32_t at = thread * PKI_MAX_WORD; at < tile.end - tile.start;
                       at += PKI_THREADS * PKI_MAX_WORD)
            pki_swap_parts_of_word((uint32_t *)pki_shared() + at / sizeof(uint32_t), job->swap);
    }
}

/* ---- Whole words and edges ----
 *
 * A *piece* is the tile, or with rows the part of one row that lies in it. A word that lies within
 * a piece is moved whole. The other bytes are its edges, and are moved one by one. The functions
 * that assign either give a mask, as those of tiles.h do, with offsets in the tile. */

PKI_INLINE struct pki_divisor pki_row_of(struct pki_end end)
{
    return end.job->levels[end.map->first_level + end.map->depth - 1].item;
}

PKI_INLINE uint32_t pki_row_at(struct pki_end end, uint32_t position)
{
    return end.access->has_rows ? pki_divide(end.map->skipped + position, pki_row_of(end)) : 0;
}

PKI_INLINE struct pki_span pki_piece_in(struct pki_end end, uint32_t row)
{
    struct pki_span piece = end.tile;
    if (end.access->has_rows) {
        uint32_t length = pki_row_of(end).value, row_end = (row + 1) * length - end.map->skipped;
        piece.start = row_end - piece.start > length ? row_end - length : piece.start;
        piece.end = row_end < piece.end ? row_end : piece.end;
    }
    return piece;
}

/* Whether the word that holds a byte lies within the byte's piece. */
PKI_INLINE bool pki_is_in_whole_word(struct pki_end end, uint32_t position, uint64_t address)
{
    struct pki_span piece = pki_piece_in(end, pki_row_at(end, position));
    uint32_t width = end.access->width, before = (uint32_t)address & (width - 1);
    return position - piece.start >= before && piece.end - position >= width - before;
}

/* Every `width`th byte of the tile is located. Each whole word holds just one of them. */
PKI_INLINE uint32_t pki_assign_whole_words(struct pki_end end, uint32_t first, uint32_t *at,
                                           uint64_t *address)
{
    uint32_t active = 0, width = end.access->width;
    PKI_EACH (i, PKI_UNROLL) {
        uint32_t position = end.tile.start + (first + (uint32_t)i * PKI_THREADS + 1) * width - 1;
        active |= (uint32_t)(position < end.tile.end) << i;
        at[i] = position < end.tile.end ? position : end.tile.start;
    }
    pki_locate(end.job, end.map, at, address);
    PKI_EACH (i, PKI_UNROLL) {
        active &= ~((uint32_t)!pki_is_in_whole_word(end, at[i], address[i]) << i);
        at[i] -= end.tile.start + ((uint32_t)address[i] & (width - 1));
        address[i] &= ~(uint64_t)(width - 1);
    }
    return active;
}

/* A piece has a warp, with a thread for each byte that may be an edge: its first and last 16. */
enum { PKI_EDGE_THREADS = 2 * PKI_MAX_WORD };

PKI_INLINE uint32_t pki_edge_threads_in(struct pki_end end)
{
    uint32_t pieces = pki_row_at(end, end.tile.end - 1) - pki_row_at(end, end.tile.start) + 1;
    return end.access->width > 1 ? pieces * PKI_EDGE_THREADS : 0;
}

PKI_INLINE uint32_t pki_assign_edges(struct pki_end end, uint32_t first, uint32_t *at,
                                     uint64_t *address)
{
    uint32_t active = 0, lane = first % PKI_EDGE_THREADS, top = pki_row_at(end, end.tile.start);
    PKI_EACH (i, PKI_UNROLL) {
        uint32_t index = first + (uint32_t)i * PKI_THREADS;
        struct pki_span piece = pki_piece_in(end, top + index / PKI_EDGE_THREADS);
        uint32_t length = piece.end - piece.start;
        uint32_t skipped =
            lane >= PKI_MAX_WORD && length > PKI_EDGE_THREADS ? length - PKI_EDGE_THREADS : 0;
        bool inside = index < pki_edge_threads_in(end) && lane < length;
        active |= (uint32_t)inside << i;
        at[i] = inside ? piece.start + skipped + lane : end.tile.start;
    }
    pki_locate(end.job, end.map, at, address);
    PKI_EACH (i, PKI_UNROLL) {
        active &= ~((uint32_t)pki_is_in_whole_word(end, at[i], address[i]) << i);
        at[i] -= end.tile.start;
    }
    return active;
}

#endif
