#include "window.h"

void pki_cut_window(const struct pki_window *window, pki_items_visitor *visit, void *context)
{
    pki_cut_level(window, visit, pki_cut_window, context);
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
