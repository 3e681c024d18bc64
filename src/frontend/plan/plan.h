/* A plan says where a type's bytes are, and nothing about what they mean.
 *
 * It is an immutable graph of nodes without cycles. A node is a series of *items* in stream order.
 * Its first byte is at offset 0 and it holds at least one byte, so two nodes that move the same
 * bytes can be compared field by field. Any distance between two of its bytes fits in int64_t. */
#ifndef PKI_PLAN_H
#define PKI_PLAN_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

#include "frontend/base/arena.h"
#include "frontend/base/attachment.h"
#include "libpack.h"

enum { PKI_MAX_ALIGNMENT = 16 };

enum pki_direction { PKI_PACK, PKI_UNPACK, PKI_DIRECTIONS };

struct pki_node;

/* Moves `count` > 0 whole items from item `first` on. `user` is the address of the node's offset 0,
 * and `packed` that of item `first` in the packed buffer. Addresses are integers because a layout
 * may span separate objects, and a loop may step outside them when it ends. */
typedef void pki_kernel(const struct pki_node *node, uintptr_t user, uintptr_t packed,
                        int64_t first, int64_t count);

/* How the CPU back end moves a node in one direction. */
struct pki_binding {
    pki_kernel *kernel;
    const void *table; /* the kernel's own */
    const char *name;
    bool is_permute; /* the table is a permutation of a single permute */
};

/* What follows from the places of some bytes. An *entry* is a longest series of them that is
 * contiguous in memory too. */
struct pki_shape {
    int64_t low, high; /* they lie in [low, high) */
    int64_t end;       /* just past the last of them in the stream */
    int64_t entries;
};

enum pki_overlap { PKI_UNCHECKED, PKI_PROVED_DISJOINT, PKI_MAY_OVERLAP };

struct pki_node {
    struct pki_binding cpu[PKI_DIRECTIONS];
    pk_node_kind kind;
    bool wide;    /* offsets and starts are int64_t, not int32_t */
    int64_t size; /* packed bytes */
    int64_t runs; /* runs of bytes, counting neighbours that happen to touch as two */
    int64_t count, stride;
    /* A ragged node's child is a run or a loop, as long as the longest item. */
    const struct pki_node *child;
    const void *offsets, *starts; /* `starts` has one more entry: the size */
    const struct pki_node *const *members;

    struct pki_shape shape;
    uint8_t alignment;    /* the greatest power of two, up to 16, that divides each run's place and
                             length */
    const int64_t *marks; /* for a node with offsets; see shape.h */
    _Atomic enum pki_overlap overlap; /* a cache, and the only field that changes */
};

/* A type's plan for one copy, or for any count from 2 to max_count. */
struct pki_plan {
    struct pki_attachment attachment;
    const struct pki_node *root; /* all max_count copies; fewer are a prefix of it */
    int64_t origin;              /* from the base address to the first packed byte */
    int64_t items_per_copy, max_count;
    struct pki_arena arena; /* nodes may also come from the plans of the type's elements */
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

/* The item that holds byte `offset` of the node's stream; node->count at its end. */
static inline int64_t pki_item_at(const struct pki_node *node, int64_t offset)
{
    if (!node->starts)
        return offset / node->child->size;
    int64_t low = 0;
    for (int64_t candidates = node->count + 1; candidates > 1; candidates -= candidates / 2) {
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
