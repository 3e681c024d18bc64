#include "window.h"

void pki_cut_window(const struct pki_window *window, pki_items_visitor *visit, void *context)
{
    pki_cut_inline(window, visit, context);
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

/* Guesses from the mean size of an item, and corrects that twice. Then it widens the range around
 * the guess until it holds the item, so a wrong guess costs no more than a second search. */
int64_t pki_narrow_search(const struct pki_node *node, int64_t offset, int64_t *candidates)
{
    const double items_per_byte = (double)node->count / (double)node->size;
    int64_t guess = 0;
    for (int round = 0; round < 3; round++) {
        double further = (double)(offset - pki_item_start(node, guess)) * items_per_byte;
        guess = pki_max(0, pki_min(guess + (int64_t)further, node->count));
    }
    int64_t low = guess, high = guess + 1;
    for (int64_t step = 8; pki_item_start(node, low) > offset; step *= 2)
        high = low, low = pki_max(low - step, 0);
    for (int64_t step = 8; high <= node->count && pki_item_start(node, high) <= offset; step *= 2)
        low = high, high = pki_min(high + step, node->count + 1);
    *candidates = high - low;
    return low;
}
