/* From positions in a stream to addresses, without a division. */
#ifndef PKI_LOCATE_H
#define PKI_LOCATE_H

#include "frontend/base/compiler.h"
#include "job.h"

PKI_INLINE uint32_t pki_divide(uint32_t n, struct pki_divisor by)
{
    return (uint32_t)((uint64_t)n * by.multiplier >> by.shift);
}

PKI_INLINE uint64_t pki_entry(uint64_t table, bool wide, uint64_t i)
{
    return (uint64_t)(wide ? pki_number(int64_t, table + 8 * i)
                           : pki_number(int32_t, table + 4 * i));
}

/* The item of a ragged node or a sequence that holds a byte. The guide leaves only a few. */
PKI_INLINE uint32_t pki_search(uint64_t table, bool wide, uint32_t count, uint32_t shift,
                               uint64_t at)
{
    uint32_t guide = 2 * count + 1 + (uint32_t)(at >> shift);
    uint32_t low = (uint32_t)pki_entry(table, wide, guide);
    uint32_t high = (uint32_t)pki_entry(table, wide, guide + 1);
    while (low < high) {
        uint32_t middle = (low + high + 1) / 2;
        uint64_t start = pki_entry(table, wide, count + middle);
        if (wide ? start <= at : (uint32_t)start <= (uint32_t)at)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

/* ---- Any graph, one position at a time ---- */

struct pki_spot {
    uint64_t offset, at; /* of a run, and in it */
    struct pki_element element;
};

PKI_INLINE struct pki_spot pki_walk(uint64_t here, uint64_t at)
{
    for (uint64_t offset = 0;;) {
        const struct pki_graph_node *node = pki_table(struct pki_graph_node, here);
        if (node->kind == PK_NODE_RUN) {
            struct pki_spot spot = {offset, at, node->element};
            return spot;
        }
        uint64_t table = here - node->table, item;
        if (node->kind == PK_NODE_LOOP || node->kind == PK_NODE_LIST) {
            item = pki_high_product(2 * at, node->multiplier) >> node->shift;
            at -= item * node->item_bytes;
        } else {
            item = pki_search(table, node->wide, node->count, node->shift, at);
            at -= pki_entry(table, node->wide, node->count + item);
        }
        offset += node->kind == PK_NODE_LOOP ? item * (uint64_t)node->stride
                                             : pki_entry(table, node->wide, item);
        here -= node->kind == PK_NODE_SEQUENCE ? pki_entry(here - node->child, true, item)
                                               : node->child;
    }
}

/* ---- Maps, for several positions at once: their table reads overlap, and they share branches */

PKI_INLINE void pki_take_step(const struct pki_step *step, uint32_t *at, uint64_t *address,
                              int count)
{
    const struct pki_divisor item = step->item;
    if (step->kind == PK_NODE_LOOP) {
        PKI_EACH (i, count) {
            uint32_t index = pki_divide(at[i], item);
            at[i] -= index * item.value;
            address[i] += index * (uint64_t)step->stride;
        }
    } else if (step->kind == PK_NODE_LIST) {
        PKI_EACH (i, count) {
            uint32_t index = pki_divide(at[i], item);
            at[i] -= index * item.value;
            address[i] += pki_entry(step->table, false, index);
        }
    } else {
        PKI_EACH (i, count) {
            uint32_t index = pki_search(step->table, false, item.value, item.shift, at[i]);
            at[i] -= (uint32_t)pki_entry(step->table, false, item.value + index);
            address[i] += pki_entry(step->table, false, index);
        }
    }
}

/* For a map that does not walk. */
PKI_INLINE void pki_locate(const struct pki_map *map, const uint32_t *positions, uint64_t *address)
{
    uint32_t at[PKI_ROUNDS];
    PKI_EACH (i, PKI_ROUNDS) {
        at[i] = map->skipped + positions[i];
        address[i] = map->address;
    }
    PKI_LOOP_OVER (uint32_t level = 0; level < map->depth; level++)
        pki_take_step(&map->steps[level], at, address, PKI_ROUNDS);
    PKI_EACH (i, PKI_ROUNDS)
        address[i] += at[i];
}

/* For any map. */
PKI_INLINE uint64_t pki_locate_one(const struct pki_map *map, uint32_t position)
{
    uint32_t at = map->skipped + position;
    uint64_t address = map->address;
    PKI_LOOP_OVER (uint32_t level = 0; level < map->depth; level++) {
        if (map->steps[level].kind == PKI_WALK) {
            struct pki_spot spot = pki_walk(map->steps[level].table, map->skipped_by_walk + at);
            return address + spot.offset + spot.at;
        }
        pki_take_step(&map->steps[level], &at, &address, 1);
    }
    return address + at;
}

#endif
