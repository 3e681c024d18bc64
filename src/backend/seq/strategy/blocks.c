/* A node whose items are single runs: at a stride or from a list (blocks.c.in), or from a list with
 * their lengths (ragged.c.in). */
#include "strategy.h"

double pki_blocks_cost(const struct pki_problem *problem, double limit)
{
    const struct pki_node *node = problem->node;
    if (node->child->kind != PK_NODE_RUN)
        return HUGE_VAL;
    if (node->kind == PK_NODE_RAGGED)
        return PKI_COST_RAGGED_BLOCK;
    return pki_cost_of_run(node->child) + (node->kind == PK_NODE_LIST ? PKI_COST_LIST_ENTRY : 0);
}

static const struct pki_kernel_pair *kernels_for(const struct pki_node *node)
{
    if (node->kind == PK_NODE_LOOP)
        return &pki_kernels_for_run(node->child)->strided;
    if (node->kind == PK_NODE_LIST)
        return &pki_kernels_for_run(node->child)->list[node->wide];
    return &(pki_has_rows(node) ? pki_kernels.ragged_rows : pki_kernels.ragged)[node->wide];
}

const struct pki_binding *pki_blocks_bind(const struct pki_problem *problem)
{
    return &kernels_for(problem->node)->bindings[problem->direction];
}
