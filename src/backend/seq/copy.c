/* Copies a window: cuts it into whole items, and hands those to their nodes' kernels. */
#include "backend/seq/strategy/strategy.h"
#include "seq.h"

static void call_kernel(void *context, const struct pki_node *node, uintptr_t user,
                        uintptr_t packed, int64_t first, int64_t count)
{
    const struct pki_binding *binding =
        pki_binding_for(node, *(enum pki_direction *)context, count);
    binding->kernel(node, user, packed, first, count, binding);
}

void pki_seq_copy(const struct pki_window *window, enum pki_direction direction)
{
    pki_cut_window(window, call_kernel, &direction);
}

const struct pki_binding *pki_seq_bind(const struct pki_node *node, enum pki_direction direction)
{
    return pki_bind(node, direction);
}

const char *pki_seq_init(void)
{
    return pki_select_tier();
}
