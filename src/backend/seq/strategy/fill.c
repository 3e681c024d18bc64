/* Packs one byte many times over, as a broadcast array of bytes or flags has it. */
#include <string.h>

#include "strategy.h"

static pk_status pack_fill(const struct pki_node *node, uintptr_t user, uintptr_t packed,
                           int64_t first, int64_t count, const struct pki_binding *binding)
{
    assert(node->stride == 0 && node->child->size == 1 && pki_has_items(node, first, count));
    memset((void *)packed, *(const unsigned char *)user, (size_t)count);
    return PK_OK;
}

double pki_fill_cost(const struct pki_problem *problem, double limit)
{
    const struct pki_node *node = problem->node;
    return problem->direction == PKI_PACK && node->stride == 0 && node->child->size == 1
               ? (double)PKI_COST_MOVE / PKI_CACHE_LINE
               : HUGE_VAL;
}

const struct pki_binding *pki_fill_bind(const struct pki_problem *problem)
{
    static const struct pki_binding binding = {{NULL}, pack_fill, "memset"};
    return &binding;
}
