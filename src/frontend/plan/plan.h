/* A plan says where a type's bytes are, and nothing about what they mean or who moves them.
 *
 * It is an immutable graph without cycles. Each node is a series of *items* in stream order:
 *
 *     kind       item i is                   at offset    and starts in the stream at
 *     run        one byte                    i            i
 *     loop       child                       i * stride   i * child->size
 *     list       child                       offsets[i]   i * child->size
 *     ragged     the first items of child    offsets[i]   starts[i]
 *     sequence   members[i]                  offsets[i]   starts[i]
 *
 * A node holds at least one byte, and the first of its stream is at offset 0, so two nodes that
 * move the same bytes can be compared field by field. All distances within it fit in int64_t. */
#ifndef PKI_PLAN_H
#define PKI_PLAN_H

#include <stdbool.h>
#include <stdint.h>

#include "frontend/base/attachment.h"
#include "libpack.h"

enum pki_direction { PKI_PACK, PKI_UNPACK, PKI_DIRECTIONS };

/* Facts about where a node's bytes lie, as offsets from its first. */
struct pki_shape {
    int64_t low, high; /* all are in [low, high) */
    int64_t end;       /* just past the last in the stream */
    int64_t entries;   /* as pk_iov() counts: runs that touch are one */
};

enum pki_overlap { PKI_UNCHECKED, PKI_PROVED_DISJOINT, PKI_MAY_OVERLAP };

enum { PKI_MAX_ALIGNMENT = 16 };

struct pki_node {
    /* These are caches, and all that changes once the node is made. */
    pki_attachment_slot backend[PKI_DIRECTIONS], swapping[PKI_DIRECTIONS];
    _Atomic uint8_t was_used; /* a bit for each direction; a race may lose one, harmlessly */
    _Atomic uint8_t overlap;  /* an enum pki_overlap */

    uint8_t alignment; /* a power of two that divides the offset and the length of every run */
    bool wide; /* offsets and starts are int64_t; else they and their differences fit in int32_t */
    pk_node_kind kind;
    int64_t count, stride;
    int64_t size; /* packed bytes */
    int64_t runs; /* counting two that happen to touch as two */
    /* A ragged node's child is a run or a loop, as long as the longest item. */
    const struct pki_node *child;
    const void *offsets, *starts; /* `starts` has one more entry: the size */
    const struct pki_node *const *members;

    struct pki_shape shape;
    const int64_t *marks;   /* an index for pk_iov(), if it has offsets; see shape.h */
    struct pki_node *older; /* in the list of those that one plan owns */
};

/* A type has two plans: for one copy, and for any count from 2 to max_count. The second is a loop
 * of max_count copies, of which a call moves the first few. */
struct pki_plan {
    struct pki_attachment attachment;
    const struct pki_node *root;
    int64_t origin; /* from the base address to the first packed byte */
    int64_t items_per_copy, max_count;
    _Atomic int64_t disjoint_items, overlapping_items; /* a cache; see pki_task_search_overlap() */
    struct pki_node *nodes; /* its own; others are shared with the plans of the type's elements */
};

static inline int64_t pki_node_entry(const struct pki_node *node, const void *table, int64_t i)
{
    return node->wide ? ((const int64_t *)table)[i] : ((const int32_t *)table)[i];
}

/* These five are for any node but a run. */

static inline const struct pki_node *pki_item_node(const struct pki_node *node, int64_t i)
{
    return node->members ? node->members[i] : node->child;
}

static inline int64_t pki_item_offset(const struct pki_node *node, int64_t i)
{
    return node->kind == PK_NODE_LOOP ? i * node->stride : pki_node_entry(node, node->offsets, i);
}

/* `i` may be node->count. */
static inline int64_t pki_item_start(const struct pki_node *node, int64_t i)
{
    return node->starts ? pki_node_entry(node, node->starts, i) : i * node->child->size;
}

static inline int64_t pki_item_size(const struct pki_node *node, int64_t i)
{
    return pki_item_start(node, i + 1) - pki_item_start(node, i);
}

/* A binary search of more items than this would miss the cache at most of its steps. */
enum { PKI_LONG_SEARCH = 4096 };

/* Gives the first of some `*candidates` neighbours, among which is the item that holds `offset`. */
int64_t pki_narrow_search(const struct pki_node *node, int64_t offset, int64_t *candidates);

/* The item that holds byte `offset` of the node's stream; node->count at its end. */
static inline int64_t pki_item_at(const struct pki_node *node, int64_t offset)
{
    if (!node->starts)
        return offset / node->child->size;
    int64_t low = 0, candidates = node->count + 1;
    if (candidates > PKI_LONG_SEARCH)
        low = pki_narrow_search(node, offset, &candidates);
    for (; candidates > 1; candidates -= candidates / 2) {
        int64_t middle = low + candidates / 2;
        low = pki_node_entry(node, node->starts, middle) <= offset ? middle : low;
    }
    return low;
}

/* How many of a node's own items make up its first `bytes`, which end on one. */
static inline int64_t pki_items_in(const struct pki_node *node, int64_t bytes)
{
    if (bytes == node->size)
        return node->count;
    return node->kind == PK_NODE_RUN ? bytes : pki_item_at(node, bytes);
}

#endif
