/* Runs at two strides, such as the face of a box, in one kernel with both loops (blocks.c.in). */
#include "strategy.h"

double pki_nested_cost(const struct pki_problem *problem, double limit)
{
    const struct pki_node *inner = problem->node->child;
    if (!pki_is_of_runs(inner, PK_NODE_LOOP))
        return HUGE_VAL;
    return PKI_COST_INNER_LOOP + (double)inner->count * pki_cost_of_run(inner->child);
}

const struct pki_binding *pki_nested_bind(const struct pki_problem *problem)
{
    return &pki_kernels_for_run(problem->node->child->child)->nested.bindings[problem->direction];
}
