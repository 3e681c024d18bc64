/* The fallback for any node but a run: calls each item's own kernel, in stream order. */
#include "frontend/plan/window.h"
#include "strategy.h"

static inline pk_status items(enum pki_direction direction, const struct pki_node *node,
                              uintptr_t user, uintptr_t packed, int64_t first, int64_t count,
                              const struct pki_binding *binding)
{
    assert(node->kind != PK_NODE_RUN && pki_has_items(node, first, count));
    pki_visit_items(pki_call_kernel, &direction, node, user, packed, first, count);
    return PK_OK;
}

PKI_BOTH_DIRECTIONS(items)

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
    static const struct pki_binding bindings[] = {
        {{NULL}, pack_items, "each_item", PKI_CALLS_ITEMS},
        {{NULL}, unpack_items, "each_item", PKI_CALLS_ITEMS}};
    return &bindings[problem->direction];
}
