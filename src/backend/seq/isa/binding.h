/* A binding is the kernel that moves one node of a plan in one direction. It is immutable, and is
 * attached to the node once strategy/choose.c has chosen it. Most kernels are in kernels.h. */
#ifndef PKI_BINDING_H
#define PKI_BINDING_H

#include <assert.h>

#include "frontend/plan/plan.h"

struct pki_binding;

/* Moves `count` > 0 whole items from item `first` on. `user` is the address of the node's offset 0,
 * and `packed` that of item `first` in the packed buffer. Addresses are integers because a layout
 * may span separate objects, and a loop may step outside them when it ends.
 *
 * It cannot fail. It returns PK_OK only so that pk_ipack() can end in a jump to it. */
typedef pk_status pki_kernel(const struct pki_node *node, uintptr_t user, uintptr_t packed,
                             int64_t first, int64_t count, const struct pki_binding *binding);

enum pki_binding_kind {
    PKI_OTHER_BINDING,
    PKI_CALLS_ITEMS,    /* the kernel leaves the items to their own bindings */
    PKI_SINGLE_PERMUTE, /* it is a pki_permutation of one permute, which reductions reuse */

    /* Swaps reuse the tables of these strategies. */
    PKI_BY_BITMAP,
    PKI_BY_FIELDS,
    PKI_TRANSPOSES
};

/* A kernel that needs a table has a larger struct that starts with this one, so the two are never
 * apart. */
struct pki_binding {
    struct pki_attachment attachment;
    pki_kernel *kernel;
    const char *name;
    int64_t kind; /* an enum pki_binding_kind, in a width that leaves no padding */
};

/* One kernel without a table, for both directions. */
struct pki_kernel_pair {
    struct pki_binding bindings[PKI_DIRECTIONS];
};

/* NULL if none has been chosen yet. */
static inline const struct pki_binding *pki_ready_binding(const struct pki_node *node,
                                                          enum pki_direction direction)
{
    return pki_attached(&node->backend[direction]);
}

/* What a reduction's kernel takes: `count` > 0 rows of `bytes` each, in order. */
struct pki_rows {
    uintptr_t to, from;
    int64_t to_stride, from_stride, bytes, count;
};

/* The part of the contract that all kernels share; each asserts it with its own. */
static inline bool pki_has_items(const struct pki_node *node, int64_t first, int64_t count)
{
    return first >= 0 && count > 0 && count <= node->count - first;
}

static inline bool pki_is_of_runs(const struct pki_node *node, pk_node_kind kind)
{
    return node->kind == kind && node->child->kind == PK_NODE_RUN;
}

#endif
