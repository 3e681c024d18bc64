/* Copies between two buffers of one layout, in a single pass. Each byte moves by the same distance,
 * so the order is free even where the layout overlaps itself. */
#include "backend/seq/isa/copy.h"
#include "seq.h"

/* The places of some equal items: at a stride, or from a list. */
struct places {
    uintptr_t base;
    int64_t count, stride;
    const struct pki_node *list;
    int64_t first;
};

static void mirror_items(void *context, const struct pki_node *node, uintptr_t user,
                         uintptr_t packed, int64_t first, int64_t count);

static struct places places_in(const struct pki_node *node, uintptr_t user, int64_t first,
                               int64_t count)
{
    return node->kind == PK_NODE_LOOP
               ? (struct places){user + (uintptr_t)(first * node->stride), count, node->stride}
               : (struct places){user, count, 0, node, first};
}

PKI_INLINE uintptr_t place_at(const struct places *p, int64_t i, bool is_list)
{
    return p->base + (uintptr_t)(is_list ? pki_node_entry(p->list, p->list->offsets, p->first + i)
                                         : i * p->stride);
}

PKI_INLINE void move_block(uintptr_t from, uintptr_t distance, size_t width, size_t head)
{
    pki_move_block(from + distance, from, width, head);
}

PKI_INLINE void move_blocks(struct places p, bool is_list, uintptr_t distance, size_t width,
                            size_t head)
{
    int64_t i = 0, ahead = (int64_t)pki_blocks_ahead(width);
    bool is_far = is_list ? p.list->shape.high - p.list->shape.low >= PKI_BEYOND_CACHE_BYTES
                          : pki_needs_prefetch(p.count, p.stride, width);
    for (; is_far && width <= PKI_WIDEST_ROW && i < p.count - ahead; i++) {
        pki_prefetch_far(place_at(&p, i + ahead, is_list), width);
        pki_prefetch_far(place_at(&p, i + ahead, is_list) + distance, width);
        move_block(place_at(&p, i, is_list), distance, width, head);
    }
#pragma GCC unroll 4
    for (; i < p.count; i++)
        move_block(place_at(&p, i, is_list), distance, width, head);
}

static void mirror_runs(struct places p, uintptr_t distance, size_t width)
{
    if (p.list)
        PKI_BY_WIDTH(width, move_blocks, p, true, distance);
    else if (p.stride == (int64_t)width)
        pki_move_long_row(p.base + distance, p.base, (size_t)p.count * width);
    else
        PKI_BY_WIDTH(width, move_blocks, p, false, distance);
}

/* Whether to take one part of each copy of `item` at a time, and not one copy at a time: it is the
 * outer axis of a transpose, or too short to repay a call. */
static bool goes_by_parts(const struct pki_node *item, const struct places *p)
{
    if (item->kind == PK_NODE_LOOP && !p->list && p->count > 2 &&
        pki_magnitude(item->stride) >= pki_magnitude(p->stride) * (uint64_t)p->count)
        return true;
    return item->runs <= PKI_MAX_FIELDS && p->count > item->runs;
}

static void mirror_copies(const struct pki_node *item, int64_t bytes, struct places p,
                          uintptr_t distance);

static void mirror_parts(const struct pki_node *item, int64_t bytes, struct places p,
                         uintptr_t distance)
{
    for (int64_t i = 0, parts = pki_items_in(item, bytes); i < parts; i++) {
        struct places part = p;
        part.base += (uintptr_t)pki_item_offset(item, i);
        mirror_copies(pki_item_node(item, i), pki_item_size(item, i), part, distance);
    }
}

/* The first `bytes` of `item`, at each of the places. */
static void mirror_copies(const struct pki_node *item, int64_t bytes, struct places p,
                          uintptr_t distance)
{
    if (item->kind == PK_NODE_RUN) {
        mirror_runs(p, distance, (size_t)bytes);
    } else if (!goes_by_parts(item, &p)) {
        for (int64_t i = 0; i < p.count; i++)
            mirror_items(&distance, item, place_at(&p, i, p.list), 0, 0, pki_items_in(item, bytes));
    } else {
        /* Strips, so that all parts but the first find their lines in the cache. */
        int64_t span = item->shape.high - item->shape.low;
        int64_t strip =
            item->runs > PKI_MAX_FIELDS ? p.count : pki_max(PKI_STRIP_BYTES / span, PKI_FAR_BLOCKS);
        for (int64_t done = 0; done < p.count; done += strip) {
            struct places some = {p.list ? p.base : place_at(&p, done, false),
                                  pki_min(strip, p.count - done), p.stride, p.list, p.first + done};
            mirror_parts(item, bytes, some, distance);
        }
    }
}

static void mirror_items(void *context, const struct pki_node *node, uintptr_t user,
                         uintptr_t packed, int64_t first, int64_t count)
{
    uintptr_t distance = *(uintptr_t *)context;
    if (node->kind == PK_NODE_RUN) {
        pki_move_any(user + (uintptr_t)first + distance, user + (uintptr_t)first, (size_t)count);
    } else if (node->kind == PK_NODE_LOOP || node->kind == PK_NODE_LIST) {
        mirror_copies(node->child, node->child->size, places_in(node, user, first, count),
                      distance);
    } else if (pki_is_of_runs(node, PK_NODE_RAGGED)) {
        for (int64_t i = first; i < first + count; i++) {
            uintptr_t from = user + (uintptr_t)pki_item_offset(node, i);
            pki_move_any(from + distance, from, (size_t)pki_item_size(node, i));
        }
    } else {
        pki_visit_items(mirror_items, context, node, user, packed, first, count);
    }
}

void pki_seq_mirror(const struct pki_window *from, uintptr_t distance)
{
    pki_cut_window(from, mirror_items, &distance);
}

/* The kernels win where they move many short runs with one instruction, as they do for ragged lists
 * that ascend closely. */
bool pki_seq_mirror_pays(const struct pki_window *from)
{
    const struct pki_node *node = from->node;
    if (from->bytes < PKI_MIRROR_LEAST_BYTES)
        return false;
    int64_t run = node->size / node->runs,
            pitch = (node->shape.high - node->shape.low) / node->runs;
    if (node->kind == PK_NODE_RAGGED)
        return pitch >= PKI_CACHE_LINE;
    return run >= PKI_MIRROR_RUN || (run >= 4 && pitch >= PKI_MIRROR_PITCH);
}
