#include "general.h"

#include <string.h>

static inline void bytes(enum pki_direction direction, const struct pki_node *node, uintptr_t user,
                         uintptr_t packed, int64_t first, int64_t count)
{
    (void)node;
    void *data = (void *)(user + (uintptr_t)first);
    if (direction == PKI_PACK)
        memcpy((void *)packed, data, (size_t)count);
    else
        memcpy(data, (const void *)packed, (size_t)count);
}

static inline void whole_items(enum pki_direction direction, const struct pki_node *node,
                               uintptr_t user, uintptr_t packed, int64_t first, int64_t count)
{
    for (int64_t i = first; i < first + count; i++) {
        const struct pki_node *item = pki_item_node(node, i);
        item->cpu[direction].kernel(item, user + (uintptr_t)pki_item_offset(node, i), packed, 0,
                                    item->count);
        packed += (uintptr_t)item->size;
    }
}

/* A ragged list of runs has kernels of its own, so the child here is a loop. */
static inline void loop_prefixes(enum pki_direction direction, const struct pki_node *node,
                                 uintptr_t user, uintptr_t packed, int64_t first, int64_t count)
{
    const struct pki_node *loop = node->child;
    for (int64_t i = first; i < first + count; i++) {
        int64_t size = pki_item_size(node, i);
        loop->cpu[direction].kernel(loop, user + (uintptr_t)pki_item_offset(node, i), packed, 0,
                                    size / loop->child->size);
        packed += (uintptr_t)size;
    }
}

PKI_BOTH_DIRECTIONS(bytes)
PKI_BOTH_DIRECTIONS(whole_items)
PKI_BOTH_DIRECTIONS(loop_prefixes)

const struct pki_leaf *pki_general_kernels(pk_node_kind kind)
{
    static const struct pki_leaf run = {"memcpy", {pack_bytes, unpack_bytes}};
    static const struct pki_leaf items = {"each_item", {pack_whole_items, unpack_whole_items}};
    static const struct pki_leaf prefixes = {"each_prefix",
                                             {pack_loop_prefixes, unpack_loop_prefixes}};
    return kind == PK_NODE_RUN ? &run : kind == PK_NODE_RAGGED ? &prefixes : &items;
}
