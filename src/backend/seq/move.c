/* Copies a window with the kernels that its nodes are bound to. */
#include "frontend/backend.h"

static void call_kernel(void *direction, const struct pki_node *node, uintptr_t user,
                        uintptr_t packed, int64_t first, int64_t count)
{
    node->cpu[*(enum pki_direction *)direction].kernel(node, user, packed, first, count);
}

void pki_seq_move(struct pki_window window, enum pki_direction direction)
{
    pki_cut_window(&window, call_kernel, &direction);
}
