/* From positions in a stream to addresses, without a division. */
#ifndef PKI_CUDA_LOCATE_H
#define PKI_CUDA_LOCATE_H

#include "frontend/base/compiler.h"
#include "job.h"

PKI_INLINE uint32_t pki_divide(uint32_t n, struct pki_divisor by)
{
    return (uint32_t)((uint64_t)n * by.multiplier >> by.shift);
}

PKI_INLINE uint64_t pki_table_entry(uint64_t table, bool wide, uint64_t i)
{
    return (uint64_t)(wide ? pki_read_only(int64_t, table + 8 * i)
                           : pki_read_only(int32_t, table + 4 * i));
}

/* Finds the item that holds byte `at`: a binary search between two entries of the guide table. */
PKI_INLINE uint32_t pki_search(uint64_t table, bool wide, uint32_t count, uint32_t shift,
                               uint64_t at)
{
    uint32_t guide = 2 * count + 1 + (uint32_t)(at >> shift);
    uint32_t low = (uint32_t)pki_table_entry(table, wide, guide);
    uint32_t high = (uint32_t)pki_table_entry(table, wide, guide + 1);
    while (low < high) {
        uint32_t middle = (low + high + 1) / 2;
        uint64_t start = pki_table_entry(table, wide, count + middle);
        if (wide ? start <= at : (uint32_t)start <= (uint32_t)at)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

/* ---- Walking a plan in device memory, from a node down to the run that holds a byte ---- */

struct pki_leaf {
    uint64_t offset, at; /* the run's offset in memory, and the byte's in the run */
    struct pki_element element;
};

PKI_INLINE struct pki_leaf pki_walk(uint64_t here, uint64_t at)
{
    for (uint64_t offset = 0;;) {
        const struct pki_device_node *node = pki_table(struct pki_device_node, here);
        if (node->kind == PK_NODE_RUN) {
            struct pki_leaf leaf = {offset, at, node->element};
            return leaf;
        }
        uint64_t table = here - node->table, item;
        if (node->kind == PK_NODE_LOOP || node->kind == PK_NODE_LIST) {
            item = pki_high_product(2 * at, node->multiplier) >> node->shift;
            at -= item * node->item_bytes;
        } else {
            item = pki_search(table, node->wide, node->count, node->shift, at);
            at -= pki_table_entry(table, node->wide, node->count + item);
        }
        offset += node->kind == PK_NODE_LOOP ? item * (uint64_t)node->stride
                                             : pki_table_entry(table, node->wide, item);
        here -= node->kind == PK_NODE_SEQUENCE ? pki_table_entry(here - node->child, true, item)
                                               : node->child;
    }
}

/* ---- Following a map, for several positions at once so that their table reads overlap ---- */

PKI_INLINE void pki_descend(const struct pki_level *level, uint32_t *at, uint64_t *address,
                            int count)
{
    const struct pki_divisor item = level->item;
    if (level->kind == PK_NODE_LOOP) {
        PKI_EACH (i, count) {
            uint32_t index = pki_divide(at[i], item);
            at[i] -= index * item.value;
            address[i] += index * (uint64_t)level->stride;
        }
    } else if (level->kind == PK_NODE_LIST) {
        PKI_EACH (i, count) {
            uint32_t index = pki_divide(at[i], item);
            at[i] -= index * item.value;
            address[i] += pki_table_entry(level->table, false, index);
        }
    } else {
        PKI_EACH (i, count) {
            uint32_t index = pki_search(level->table, false, item.value, item.shift, at[i]);
            at[i] -= (uint32_t)pki_table_entry(level->table, false, item.value + index);
            address[i] += pki_table_entry(level->table, false, index);
        }
    }
}

/* For a map that does not walk. */
PKI_INLINE void pki_locate(const struct pki_job *job, const struct pki_map *map,
                           const uint32_t *positions, uint64_t *address)
{
    uint32_t at[PKI_UNROLL];
    PKI_EACH (i, PKI_UNROLL) {
        at[i] = map->skipped + positions[i];
        address[i] = map->address;
    }
    PKI_LOOP_OVER (uint32_t level = 0; level < map->depth; level++)
        pki_descend(&job->levels[map->first_level + level], at, address, PKI_UNROLL);
    PKI_EACH (i, PKI_UNROLL)
        address[i] += at[i];
}

/* For any map. */
PKI_INLINE uint64_t pki_locate_one(const struct pki_job *job, const struct pki_map *map,
                                   uint32_t position)
{
    uint32_t at = map->skipped + position;
    uint64_t address = map->address;
    PKI_LOOP_OVER (uint32_t i = 0; i < map->depth; i++) {
        const struct pki_level *level = &job->levels[map->first_level + i];
        if (level->kind == PKI_WALK) {
            struct pki_leaf leaf = pki_walk(level->table, map->skipped_by_walk + at);
            return address + leaf.offset + leaf.at;
        }
        pki_descend(level, &at, &address, 1);
    }
    return address + at;
}

#endif
