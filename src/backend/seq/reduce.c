/* Reduces a window: goes down its plan to the nodes that a reducer takes whole. */
#include "backend/seq/strategy/strategy.h"
#include "seq.h"

struct reduction {
    const struct pki_reducer *reducer;
    enum pki_direction direction;
};

static const struct pki_reducer *reducer_for(pk_type *element, pk_op op)
{
    return &pki_kernels.reducers[(uintptr_t)element][op];
}

static void reduce_runs(const struct reduction *reduction, uintptr_t user, int64_t stride,
                        uintptr_t packed, int64_t bytes, int64_t count)
{
    struct pki_rows rows = reduction->direction == PKI_PACK
                               ? (struct pki_rows){packed, user, bytes, stride, bytes, count}
                               : (struct pki_rows){user, packed, stride, bytes, bytes, count};
    reduction->reducer->rows(&rows);
}

/* Where a permute would copy a loop, its tables serve the reduction too. */
static bool try_permute(const struct reduction *reduction, const struct pki_node *loop,
                        uintptr_t user, uintptr_t packed, int64_t count)
{
    const struct pki_binding *binding = pki_binding_for(loop, reduction->direction, count);
    const struct pki_permutation *permutation = (const struct pki_permutation *)binding;
    if (binding->kind != PKI_SINGLE_PERMUTE || permutation->loads > 2 ||
        permutation->granule < reduction->reducer->width)
        return false;
    pki_permutation_kernel *kernel = reduction->reducer->permuted[permutation->loads - 1];
    if (!kernel)
        return false;
    bool packs = reduction->direction == PKI_PACK;
    kernel(permutation, packs ? packed : user, packs ? user : packed, count);
    return true;
}

static void reduce_items(void *context, const struct pki_node *node, uintptr_t user,
                         uintptr_t packed, int64_t first, int64_t count)
{
    const struct reduction *reduction = context;
    bool repeats = node->kind == PK_NODE_LOOP || node->kind == PK_NODE_LIST;
    bool of_runs = repeats && node->child->kind == PK_NODE_RUN;
    uintptr_t first_item = user + (uintptr_t)(first * node->stride);

    if (node->kind == PK_NODE_RUN)
        reduce_runs(reduction, user + (uintptr_t)first, 0, packed, count, 1);
    else if (node->kind == PK_NODE_LOOP && try_permute(reduction, node, first_item, packed, count))
        return;
    else if (node->kind == PK_NODE_LOOP && of_runs)
        reduce_runs(reduction, first_item, node->stride, packed, node->child->size, count);
    else if (node->kind == PK_NODE_LIST && of_runs && !node->wide)
        reduction->reducer->list[reduction->direction](node, user, packed, first, count, NULL);
    else
        pki_visit_items(reduce_items, context, node, user, packed, first, count);
}

void pki_seq_reduce(struct pki_window window, enum pki_direction direction, pk_type *element,
                    pk_op op)
{
    pki_cut_window(&window, reduce_items, &(struct reduction){reducer_for(element, op), direction});
}

void pki_seq_reduce_rows(struct pki_rows rows, pk_type *element, pk_op op)
{
    reducer_for(element, op)->rows(&rows);
}
