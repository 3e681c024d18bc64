#include "window.h"

void pki_cut_window(const struct pki_window *window, pki_items_visitor *visit, void *context)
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
        pki_cut_window(&(struct pki_window){pki_item_node(node, first),
                                            user + (uintptr_t)pki_item_offset(node, first),
                                            window->packed, before, bytes},
                       visit, context);
        if (first++ == last)
            return;
    }
    if (last > first)
        visit(context, node, user, stream + (uintptr_t)pki_item_start(node, first), first,
              last - first);
    if (end > last_start)
        pki_cut_window(&(struct pki_window){pki_item_node(node, last),
                                            user + (uintptr_t)pki_item_offset(node, last),
                                            stream + (uintptr_t)last_start, 0, end - last_start},
                       visit, context);
}

struct run_walk {
    pki_run_visitor *visit;
    void *context;
};

static void down_to_runs(void *context, const struct pki_node *node, uintptr_t user,
                         uintptr_t packed, int64_t first, int64_t count)
{
    const struct run_walk *walk = context;
    if (node->kind == PK_NODE_RUN)
        walk->visit(walk->context, user + (uintptr_t)first, packed, count);
    else
        pki_visit_items(down_to_runs, context, node, user, packed, first, count);
}

void pki_visit_runs(struct pki_window window, pki_run_visitor *visit, void *context)
{
    pki_cut_window(&window, down_to_runs, &(struct run_walk){visit, context});
}
