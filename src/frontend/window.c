#include "window.h"

#include "arithmetic.h"

/* The part of a window that lies in item `i`. */
static struct pki_window within_item(const struct pki_window *window, int64_t i)
{
    const struct pki_node *node = window->node;
    int64_t item_start = pki_item_start(node, i), start = pki_max(window->offset, item_start);
    int64_t end = pki_min(window->offset + window->bytes, pki_item_start(node, i + 1));
    return (struct pki_window){
        pki_item_node(node, i), window->user + (uintptr_t)pki_item_offset(node, i),
        window->packed + (uintptr_t)(start - window->offset), start - item_start, end - start};
}

void pki_cut_window(const struct pki_window *window, pki_items_visitor *visit, void *context)
{
    const struct pki_node *node = window->node;
    if (node->kind == PKI_RUN) {
        visit(context, node, window->user, window->packed, window->offset, window->bytes);
        return;
    }

    int64_t end = window->offset + window->bytes;
    int64_t first = window->offset > 0 ? pki_item_at(node, window->offset) : 0;
    if (window->offset > pki_item_start(node, first)) {
        struct pki_window head = within_item(window, first++);
        pki_cut_window(&head, visit, context);
        if (head.bytes == window->bytes)
            return;
    }

    int64_t last = end < node->size ? pki_item_at(node, end) : node->count;
    if (last > first)
        visit(context, node, window->user,
              window->packed + (uintptr_t)(pki_item_start(node, first) - window->offset), first,
              last - first);

    if (end > pki_item_start(node, last)) {
        struct pki_window tail = within_item(window, last);
        pki_cut_window(&tail, visit, context);
    }
}

struct run_walk {
    pki_run_visitor *visit;
    void *context;
};

static void down_to_runs(void *context, const struct pki_node *node, uintptr_t user,
                         uintptr_t packed, int64_t first, int64_t count)
{
    const struct run_walk *walk = context;
    if (node->kind == PKI_RUN)
        walk->visit(walk->context, user + (uintptr_t)first, packed, count);
    else
        pki_visit_items(down_to_runs, context, node, user, packed, first, count);
}

void pki_visit_runs(struct pki_window window, pki_run_visitor *visit, void *context)
{
    pki_cut_window(&window, down_to_runs, &(struct run_walk){visit, context});
}
