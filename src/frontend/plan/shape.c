#include "shape.h"

#include "frontend/base/arithmetic.h"
#include "frontend/base/compiler.h"

/* The entries that each further item of a loop adds. */
static int64_t entries_per_item(const struct pki_node *loop)
{
    return loop->child->shape.entries - (loop->stride == loop->child->shape.end);
}

struct pki_shape pki_prefix_shape(const struct pki_node *node, int64_t count)
{
    if (node->kind == PK_NODE_RUN)
        return (struct pki_shape){0, count, count, 1};
    struct pki_shape item = node->child->shape;
    int64_t last = (count - 1) * node->stride;
    return (struct pki_shape){item.low + pki_min(last, 0), item.high + pki_max(last, 0),
                              item.end + last, item.entries + (count - 1) * entries_per_item(node)};
}

struct pki_shape pki_item_shape(const struct pki_node *node, int64_t i)
{
    if (node->kind != PK_NODE_RAGGED)
        return pki_item_node(node, i)->shape;
    return pki_prefix_shape(node->child, pki_items_in(node->child, pki_item_size(node, i)));
}

static uint8_t alignment_of(int64_t bits)
{
    return (uint8_t)pki_lowest_bit((uint64_t)bits | PKI_MAX_ALIGNMENT);
}

/* The items are all alike, so only their offsets need a look, in a loop that vectorises. */
PKI_INLINE struct pki_shape shape_narrow_list_loop(struct pki_node *list, int64_t *marks)
{
    const struct pki_shape item = list->child->shape;
    const int32_t *offsets = list->offsets;
    /* No two offsets are INT32_MIN apart. */
    const int32_t touching = item.end == (int32_t)item.end ? (int32_t)item.end : INT32_MIN;
    int32_t low = 0, high = 0, bits = 0;
    int64_t joins = 0;
    for (int64_t first = 0; first < list->count; first += PKI_ITEMS_PER_MARK) {
        int32_t new_joins = 0;
        *marks++ = first * item.entries - joins;
        for (int64_t i = first + 1; i <= pki_min(first + PKI_ITEMS_PER_MARK, list->count - 1);
             i++) {
            low = offsets[i] < low ? offsets[i] : low;
            high = offsets[i] > high ? offsets[i] : high;
            bits |= offsets[i];
            new_joins += offsets[i] - offsets[i - 1] == touching;
        }
        joins += new_joins;
    }
    list->alignment = alignment_of(bits | list->child->alignment);
    return (struct pki_shape){low + item.low, high + item.high, offsets[list->count - 1] + item.end,
                              list->count * item.entries - joins};
}

PKI_VECTORISED(struct pki_shape, shape_narrow_list, (list, marks), struct pki_node *list,
               int64_t *marks)

/* `of_runs` is a constant that says: a ragged node whose child is a run. */
PKI_INLINE void shape_items(struct pki_node *node, int64_t *restrict marks, bool of_runs)
{
    struct pki_shape all = {.end = -1}; /* which the first item, at 0, does not touch */
    int64_t bits = 0;
    for (int64_t i = 0; i < node->count; i++) {
        int64_t bytes = of_runs ? pki_node_entry(node, node->starts, i + 1) -
                                      pki_node_entry(node, node->starts, i)
                                : 0;
        struct pki_shape item =
            of_runs ? (struct pki_shape){0, bytes, bytes, 1} : pki_item_shape(node, i);
        int64_t at = pki_node_entry(node, node->offsets, i), first = all.entries - (at == all.end);
        if (i % PKI_ITEMS_PER_MARK == 0)
            marks[i / PKI_ITEMS_PER_MARK] = first;
        all = (struct pki_shape){pki_min(all.low, at + item.low), pki_max(all.high, at + item.high),
                                 at + item.end, first + item.entries};
        bits |= at | item.end | (of_runs ? 0 : pki_item_node(node, i)->alignment);
    }
    node->alignment = alignment_of(bits);
    node->shape = all;
}

const struct pki_node *pki_compute_shape(struct pki_node *node)
{
    int64_t *marks = (int64_t *)node->marks;
    if (!node->offsets) {
        node->shape = pki_prefix_shape(node, node->count);
        node->alignment =
            alignment_of(node->child ? node->child->alignment | node->stride : node->size);
    } else if (node->kind == PK_NODE_LIST && !node->wide) {
        node->shape = shape_narrow_list(node, marks);
    } else if (node->kind == PK_NODE_RAGGED && node->child->kind == PK_NODE_RUN) {
        shape_items(node, marks, true);
    } else {
        shape_items(node, marks, false);
    }
    return node;
}

/* ---- Seeking ---- */

/* An item, and the entry that holds its first byte. */
struct position {
    int64_t item, entry;
};

static struct position next_item(const struct pki_node *node, struct position at)
{
    struct pki_shape shape = pki_item_shape(node, at.item);
    bool touches = pki_item_offset(node, at.item) + shape.end == pki_item_offset(node, at.item + 1);
    return (struct position){at.item + 1, at.entry + shape.entries - touches};
}

static struct position at_mark(const struct pki_node *node, int64_t mark)
{
    return (struct position){mark * PKI_ITEMS_PER_MARK, node->marks[mark]};
}

static struct position find_item(const struct pki_node *node, int64_t item)
{
    if (node->kind == PK_NODE_LOOP)
        return (struct position){item, item * entries_per_item(node)};
    struct position at = at_mark(node, item / PKI_ITEMS_PER_MARK);
    while (at.item < item)
        at = next_item(node, at);
    return at;
}

/* The item in which an entry other than the first starts. */
static struct position find_entry(const struct pki_node *node, int64_t entry)
{
    if (node->kind == PK_NODE_LOOP) {
        int64_t beyond = entry - node->child->shape.entries;
        return find_item(node, beyond < 0 ? 0 : beyond / entries_per_item(node) + 1);
    }
    int64_t low = 0, high = (int64_t)pki_mark_count(node->count);
    while (high - low > 1) {
        int64_t middle = low + (high - low) / 2;
        *(node->marks[middle] < entry ? &low : &high) = middle;
    }
    struct position at = at_mark(node, low);
    while (at.entry + pki_item_shape(node, at.item).entries <= entry)
        at = next_item(node, at);
    return at;
}

int64_t pki_entry_at(const struct pki_node *node, int64_t offset)
{
    int64_t entry = 0;
    while (node->kind != PK_NODE_RUN) {
        struct position at = find_item(node, pki_item_at(node, offset));
        entry += at.entry;
        offset -= pki_item_start(node, at.item);
        node = pki_item_node(node, at.item);
    }
    return entry;
}

int64_t pki_entry_start(const struct pki_node *node, int64_t entry)
{
    int64_t offset = 0;
    while (entry > 0) {
        struct position at = find_entry(node, entry);
        entry -= at.entry;
        offset += pki_item_start(node, at.item);
        node = pki_item_node(node, at.item);
    }
    return offset;
}
