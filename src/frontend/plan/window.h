/* A window is a range of bytes in a node's packed stream. These walk one, in stream order. */
#ifndef PKI_WINDOW_H
#define PKI_WINDOW_H

#include "frontend/base/arithmetic.h"
#include "plan.h"

struct pki_window {
    const struct pki_node *node;
    uintptr_t user;        /* the address of the node's offset 0 */
    uintptr_t packed;      /* the address of the window's first byte in a packed buffer */
    int64_t offset, bytes; /* at least one byte */
};

static inline struct pki_window pki_whole(const struct pki_node *node, uintptr_t user)
{
    return (struct pki_window){node, user, 0, 0, node->size};
}

/* Takes `count` whole items of a node from item `first` on, which is at `packed`. */
typedef void pki_items_visitor(void *context, const struct pki_node *node, uintptr_t user,
                               uintptr_t packed, int64_t first, int64_t count);

/* Cuts a window into series of whole items: at most two for each level of the plan. */
void pki_cut_window(const struct pki_window *window, pki_items_visitor *visit, void *context);

/* Goes one level down from any node but a run: visits each of the items with its own items. */
static inline void pki_visit_items(pki_items_visitor *visit, void *context,
                                   const struct pki_node *node, uintptr_t user, uintptr_t packed,
                                   int64_t first, int64_t count)
{
    for (int64_t i = first; i < first + count; i++) {
        const struct pki_node *item = pki_item_node(node, i);
        int64_t bytes = node->kind == PK_NODE_RAGGED ? pki_item_size(node, i) : item->size;
        visit(context, item, user + (uintptr_t)pki_item_offset(node, i), packed, 0,
              pki_items_in(item, bytes));
        packed += (uintptr_t)bytes;
    }
}

/* Neighbours that happen to touch come as two runs, which may divide an element. */
typedef void pki_run_visitor(void *context, uintptr_t user, uintptr_t packed, int64_t bytes);
void pki_visit_runs(struct pki_window window, pki_run_visitor *visit, void *context);

#endif
