/* Unpacks short blocks whose stride is a multiple of a large power of two. They share a few cache
 * sets, so each store misses. On AMD Zen 4 such stores take two to three times as long in a tight
 * loop as with a call of memcpy() for each. Elsewhere the misses should hide the call. */
#include <string.h>

#include "strategy.h"

bool pki_is_aliased(const struct pki_node *node, enum pki_direction direction)
{
    return direction == PKI_UNPACK && pki_is_of_runs(node, PK_NODE_LOOP) && node->stride != 0 &&
           node->stride % PKI_ALIASED_STRIDE == 0 && node->count > 2 * (int64_t)PKI_CACHE_WAYS &&
           node->child->size <= PKI_CACHE_LINE;
}

static pk_status unpack_aliased(const struct pki_node *node, uintptr_t user, uintptr_t packed,
                                int64_t first, int64_t count, const struct pki_binding *binding)
{
    assert(pki_is_aliased(node, PKI_UNPACK) && pki_has_items(node, first, count));
    const size_t width = (size_t)node->child->size;
    user += (uintptr_t)(first * node->stride);
    for (; count > 0; count--, user += (uintptr_t)node->stride, packed += width)
        memcpy((void *)user, (const void *)packed, width);
    return PK_OK;
}

/* Other costs leave out the misses, so this one is given as a share of the plain loop's. */
double pki_aliased_cost(const struct pki_problem *problem, double limit)
{
    const struct pki_node *node = problem->node;
    return pki_is_aliased(node, problem->direction) ? pki_cost_of_run(node->child) / 2 : HUGE_VAL;
}

const struct pki_binding *pki_aliased_bind(const struct pki_problem *problem)
{
    static const struct pki_binding binding = {{NULL}, unpack_aliased, "aliased"};
    return &binding;
}
