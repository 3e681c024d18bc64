/* A window is a range of bytes in a node's packed stream. These walk one, in stream order. */
#ifndef PKI_WINDOW_H
#define PKI_WINDOW_H

#include "frontend/base/arithmetic.h"
#include "frontend/base/compiler.h"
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

PKI_INLINE void pki_cut_item(const struct pki_node *node, int64_t i, uintptr_t user,
                             uintptr_t packed, int64_t offset, int64_t bytes,
                             pki_items_visitor *visit, void *context)
{
    const struct pki_node *item = pki_item_node(node, i);
    user += (uintptr_t)pki_item_offset(node, i);
    if (item->kind == PK_NODE_RUN)
        visit(context, item, user, packed, offset, bytes);
    else
        pki_cut_window(&(struct pki_window){item, user, packed, offset, bytes}, visit, context);
}

/* pki_cut_window(), for a caller whose visitor should be inlined at the top level. */
PKI_INLINE void pki_cut_inline(const struct pki_window *window, pki_items_visitor *visit,
                               void *context)
{
    const struct pki_node *node = window->node;
    const uintptr_t user = window->user, stream = window->packed - (uintptr_t)window->offset;
    const int64_t start = window->offset, end = start + window->bytes;
    if (node->kind == PK_NODE_RUN || window->bytes == node->size) {
        visit(context, node, user, window->packed, start, pki_items_in(node, window->bytes));
        return;
    }
    int64_t first = start > 0 ? pki_item_at(node, start) : 0;
    int64_t last = end < node->size ? pki_item_at(node, end) : node->count;
    const int64_t before = start - pki_item_start(node, first),
                  last_start = pki_item_start(node, last);
    if (before > 0) {
        int64_t bytes = pki_min(end, pki_item_start(node, first + 1)) - start;
        pki_cut_item(node, first, user, window->packed, before, bytes, visit, context);
        if (first++ == last)
            return;
    }
    if (last > first)
        visit(context, node, user, stream + (uintptr_t)pki_item_start(node, first), first,
              last - first);
    if (end > last_start)
        pki_cut_item(node, last, user, stream + (uintptr_t)last_start, 0, end - last_start, visit,
                     context);
}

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
