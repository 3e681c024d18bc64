/* The fallback for any node but a run: calls each item's own kernel, in stream order. */
#include "strategy.h"

static inline pk_status items(enum pki_direction direction, const struct pki_node *node,
                              uintptr_t user, uintptr_t packed, int64_t first, int64_t count,
                              const struct pki_binding *binding)
{
    assert(node->kind != PK_NODE_RAGGED && pki_has_items(node, first, count));
    for (int64_t i = first; i < first + count; i++) {
        const struct pki_node *item = pki_item_node(node, i);
        const struct pki_binding *own = pki_binding_for(item, direction, item->count);
        own->kernel(item, user + (uintptr_t)pki_item_offset(node, i), packed, 0, item->count, own);
        packed += (uintptr_t)item->size;
    }
    return PK_OK;
}

static inline pk_status prefixes(enum pki_direction direction, const struct pki_node *node,
                                 uintptr_t user, uintptr_t packed, int64_t first, int64_t count,
                                 const struct pki_binding *binding)
{
    const struct pki_node *loop = node->child;
    assert(node->kind == PK_NODE_RAGGED && loop->kind == PK_NODE_LOOP &&
           pki_has_items(node, first, count));
    const struct pki_binding *own = pki_bind(loop, direction);
    for (int64_t i = first; i < first + count; i++) {
        int64_t size = pki_item_size(node, i);
        own->kernel(loop, user + (uintptr_t)pki_item_offset(node, i), packed, 0,
                    size / loop->child->size, own);
        packed += (uintptr_t)size;
    }
    return PK_OK;
}

PKI_BOTH_DIRECTIONS(items)
PKI_BOTH_DIRECTIONS(prefixes)

double pki_each_item_cost(const struct pki_problem *problem, double limit)
{
    const struct pki_node *node = problem->node, *item = node->child;
    if (!item) /* a sequence; its members' kernels take about two moves for a run */
        return PKI_COST_CALL + (double)node->runs / (double)node->count * 2 * PKI_COST_MOVE;
    if (item->kind == PK_NODE_RUN)
        return HUGE_VAL;
    if (node->kind != PK_NODE_LOOP || !pki_is_of_runs(item, PK_NODE_LOOP))
        return PKI_COST_CALL + (double)item->runs * PKI_COST_FIELD;

    /* A long inner loop may have a kernel of its own that beats the nested one. */
    bool may_have_pattern =
        problem->needs & PKI_NEEDS_TABLE && item->count >= PKI_MIN_PATTERN_INNER;
    double per_run =
        may_have_pattern ? pki_lowest_cost(item, problem->direction) : pki_cost_of_run(item->child);
    return PKI_COST_CALL + (double)item->count * per_run;
}

const struct pki_binding *pki_each_item_bind(const struct pki_problem *problem)
{
    static const struct pki_binding bindings[2][PKI_DIRECTIONS] = {
        {{{NULL}, pack_items, "each_item", PKI_CALLS_ITEMS},
         {{NULL}, unpack_items, "each_item", PKI_CALLS_ITEMS}},
        {{{NULL}, pack_prefixes, "each_prefix", PKI_CALLS_ITEMS},
         {{NULL}, unpack_prefixes, "each_prefix", PKI_CALLS_ITEMS}}};
    return &bindings[problem->node->kind == PK_NODE_RAGGED][problem->direction];
}
