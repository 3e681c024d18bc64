/* Runs the competition among strategies, and decides when a node is worth it. */
#include "strategy.h"

enum {
    RUN = 1 << PK_NODE_RUN,
    LOOP = 1 << PK_NODE_LOOP,
    LIST = 1 << PK_NODE_LIST,
    RAGGED = 1 << PK_NODE_RAGGED,
    SEQUENCE = 1 << PK_NODE_SEQUENCE,
};

static const struct strategy {
    unsigned kinds, need;
    pki_cost_function *cost;
    pki_bind_function *bind;
} strategies[] = {
#define PKI_STRATEGY(name, kinds, need)                                                            \
    {kinds, PKI_NEEDS_##need, pki_##name##_cost, pki_##name##_bind},
#include "strategies.def"
};

/* NULL if none applies. */
PKI_INLINE const struct strategy *cheapest(const struct pki_problem *problem, unsigned needs,
                                           double *lowest)
{
    const struct strategy *best = NULL;
    *lowest = HUGE_VAL;
#pragma GCC unroll 32
    for (size_t i = 0; i < sizeof strategies / sizeof *strategies; i++) {
        const struct strategy *strategy = &strategies[i];
        if (!(strategy->need & needs) || !(strategy->kinds >> problem->node->kind & 1))
            continue;
        double cost = strategy->cost(problem, *lowest);
        if (cost < *lowest)
            best = strategy, *lowest = cost;
    }
    return best;
}

const struct pki_binding *pki_choose(const struct pki_problem *problem)
{
    const struct strategy *best = cheapest(problem, problem->needs, &(double){0});
    const struct pki_binding *binding = best ? best->bind(problem) : NULL;
    if (binding || !(problem->needs & PKI_NEEDS_NOTHING))
        return binding;
    return cheapest(problem, PKI_NEEDS_NOTHING, &(double){0})->bind(problem); /* out of memory */
}

/* A problem that is open to every strategy; to those that need a pattern, if the node has one. */
static struct pki_problem problem_of(const struct pki_node *node, enum pki_direction direction,
                                     struct pki_pattern *pattern)
{
    unsigned needs = PKI_NEEDS_NOTHING | PKI_NEEDS_TABLE;
    if (pki_pattern_of_items(node, direction, pattern))
        needs |= PKI_NEEDS_PATTERN;
    return (struct pki_problem){node, direction, needs, pattern};
}

double pki_cost_of(const struct pki_problem *problem)
{
    double lowest;
    cheapest(problem, problem->needs, &lowest);
    return lowest;
}

double pki_lowest_cost(const struct pki_node *node, enum pki_direction direction)
{
    struct pki_pattern pattern;
    struct pki_problem problem = problem_of(node, direction, &pattern);
    return pki_cost_of(&problem);
}

/* ---- Attaching ---- */

/* Out of line, so that the recursion does not hold a pattern at each level. */
PKI_OUT_OF_LINE const struct pki_binding *attach_best(const struct pki_node *node,
                                                      enum pki_direction direction)
{
    struct pki_pattern pattern;
    struct pki_problem problem = problem_of(node, direction, &pattern);
    return pki_attach(&node->backend[direction], &pki_choose(&problem)->attachment);
}

/* Children come first, so a node that is bound needs no visit, however often it is shared. */
const struct pki_binding *pki_bind(const struct pki_node *node, enum pki_direction direction)
{
    const struct pki_binding *binding = pki_ready_binding(node, direction);
    if (binding)
        return binding;
    for (int64_t i = 0; i < (node->members ? node->count : node->child != NULL); i++)
        pki_bind(pki_item_node(node, i), direction);
    return attach_best(node, direction);
}

/* Many types are used only once, and making a table can take longer than such a use. So a node's
 * first use does without, unless it is a loop long enough to repay the table at once. */
const struct pki_binding *pki_bind_lazily(const struct pki_node *node, enum pki_direction direction,
                                          int64_t items)
{
    _Atomic uint8_t *was_used = (_Atomic uint8_t *)&node->was_used;
    uint8_t uses = atomic_load_explicit(was_used, memory_order_relaxed);
    if (uses >> direction & 1)
        return pki_bind(node, direction);
    atomic_store_explicit(was_used, (uint8_t)(uses | 1 << direction), memory_order_relaxed);

    const struct pki_problem problem = {node, direction, PKI_NEEDS_NOTHING};
    double cost;
    const struct strategy *best = cheapest(&problem, PKI_NEEDS_NOTHING, &cost);
    bool repays = node->kind == PK_NODE_LOOP && cost * (double)items > PKI_COST_BINDING;
    return repays ? pki_bind(node, direction) : best->bind(&problem);
}
