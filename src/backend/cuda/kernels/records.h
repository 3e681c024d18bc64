/* Fills and drains a realigned tile from a loop of small records. Threads go by address and not by
 * position, so that no two instructions share a sector. A mask says which bytes are data, and
 * counting its bits gives their positions. */
#ifndef PKI_CUDA_RECORDS_H
#define PKI_CUDA_RECORDS_H

#include "realign.h"

/* The memory of a tile, from the start of the record that holds its first byte. */
struct pki_records {
    uint64_t address, mask;
    int32_t bytes, period;
    int32_t first_at; /* where that record starts in the tile: 0, or before it */
    uint32_t reciprocal;
};

PKI_INLINE struct pki_records pki_records_of(struct pki_end end)
{
    const struct pki_level *loop = &end.job->levels[end.map->first_level];
    uint32_t start = end.map->skipped + end.tile.start, first = pki_divide(start, loop->item);
    uint32_t last = pki_divide(end.map->skipped + end.tile.end - 1, loop->item);
    struct pki_records records = {end.map->address + first * (uint64_t)loop->stride,
                                  end.access->mask,
                                  (int32_t)((last - first + 1) * (uint32_t)loop->stride),
                                  end.access->period,
                                  (int32_t)(first * loop->item.value - start),
                                  end.access->reciprocal};
    return records;
}

/* The memory from some offset on: which of its 16 bytes are data, and the first one's place. */
struct pki_data {
    uint32_t bits;
    int32_t at;
};

/* The offset may be down to -PKI_MAX_WORD. */
PKI_INLINE struct pki_data pki_data_at(struct pki_records records, int32_t offset)
{
    uint32_t period = (uint32_t)records.period, ahead = (uint32_t)offset + period;
    uint32_t periods = (uint32_t)((uint64_t)ahead * records.reciprocal >> 32);
    uint32_t within = ahead - periods * period;
    uint64_t bits = records.mask >> within | records.mask << (period - within - 1) << 1;
    struct pki_data data = {(uint32_t)bits & 0xFFFF,
                            records.first_at + ((int32_t)periods - 1) * pki_bits_in(records.mask) +
                                pki_bits_in(records.mask & (((uint64_t)1 << within) - 1))};
    return data;
}

/* The gaps in a word are read too, unless it reaches past the job and so perhaps its allocation. */
PKI_INLINE void pki_load_records(struct pki_end end, struct pki_records records, int32_t offset,
                                 uint32_t *parts)
{
    struct pki_data data = pki_data_at(records, offset);
    uint64_t address = records.address + (uint64_t)(int64_t)offset;
    int32_t position = (int32_t)end.tile.start + data.at;
    pki_converge();
    if (offset >= records.bytes || data.bits == 0)
        return;
    if (position > 0 && position + pki_bits_in(data.bits) < (int32_t)end.job->bytes) {
        pki_word16 word = *(const pki_word16 *)pki_source(address, PKI_MAX_WORD);
        memcpy(parts, &word, sizeof word);
        return;
    }
    PKI_EACH (i, PKI_MAX_WORD)
        if (data.bits >> i & 1 && (uint32_t)position++ < end.job->bytes)
            parts[i / 4] |= (uint32_t) * (const uint8_t *)pki_source(address + (uint64_t)i, 1)
                            << i % 4 * 8;
}

PKI_INLINE void pki_fill_from_records(struct pki_end end, uint32_t thread)
{
    enum { WORDS = 2, STEP = PKI_THREADS * PKI_MAX_WORD };
    struct pki_records records = pki_records_of(end);
    uint32_t length = end.tile.end - end.tile.start;
    PKI_LOOP_OVER (int32_t first = -(int32_t)(records.address % PKI_MAX_WORD);
                   first < records.bytes; first += WORDS * STEP) {
        int32_t offset = first + (int32_t)thread * PKI_MAX_WORD;
        uint32_t parts[WORDS][PKI_MAX_WORD / 4] = {{0}};
        PKI_EACH (word, WORDS)
            pki_load_records(end, records, offset + word * STEP, parts[word]);
        PKI_EACH (word, WORDS) {
            struct pki_data data = pki_data_at(records, offset + word * STEP);
            PKI_EACH (i, PKI_MAX_WORD)
                if (data.bits >> i & 1 && (uint32_t)data.at++ < length)
                    ((uint8_t *)pki_shared())[data.at - 1] =
                        (uint8_t)(parts[word][i / 4] >> i % 4 * 8);
        }
    }
}

/* A gap must not be written, so each thread stores a narrow word. A warp starts on a sector. */
PKI_INLINE void pki_drain_to_records(struct pki_end end, uint32_t thread)
{
    struct pki_records records = pki_records_of(end);
    int32_t width = end.access->width;
    PKI_LOOP_OVER (int32_t first = -(int32_t)(records.address % PKI_SECTOR_BYTES);
                   first < records.bytes; first += PKI_THREADS * width) {
        int32_t offset = first + (int32_t)thread * width;
        struct pki_data data = pki_data_at(records, offset < 0 ? 0 : offset);
        pki_converge();
        if (offset < 0 || !(data.bits & 1) || (uint32_t)data.at >= end.tile.end - end.tile.start)
            continue;
        const uint8_t *bytes = (const uint8_t *)pki_shared() + data.at;
        if (width == 1)
            *(uint8_t *)pki_target(records.address + (uint64_t)offset, 1) = *bytes;
        else
            *(uint16_t *)pki_target(records.address + (uint64_t)offset, 2) =
                *(const uint16_t *)bytes;
    }
}

#endif
