/* Items of a few runs each, such as structs, moved run by run from a table and with no call. */
#include "frontend/plan/window.h"
#include "strategy.h"

double pki_fields_cost(const struct pki_problem *problem, double limit)
{
    const struct pki_node *node = problem->node, *item = node->child;
    bool has_own_kernel = item->kind == PK_NODE_RUN ||
                          (node->kind == PK_NODE_LOOP && pki_is_of_runs(item, PK_NODE_LOOP));
    return has_own_kernel || item->runs > PKI_MAX_FIELDS ? HUGE_VAL
                                                         : (double)item->runs * PKI_COST_FIELD;
}

static void add_span(void *context, uintptr_t user, uintptr_t packed, int64_t bytes)
{
    struct pki_fields *fields = context;
    fields->spans[fields->count++] = (struct pki_span){(int64_t)user, bytes};
}

const struct pki_binding *pki_fields_bind(const struct pki_problem *problem)
{
    PKI_DRAFT(struct pki_fields, struct pki_span, PKI_MAX_FIELDS) draft;
    struct pki_fields *fields = &draft.table;
    *fields = (struct pki_fields){pki_kernels.fields.bindings[problem->direction]};
    fields->binding.kind = PKI_BY_FIELDS;
    pki_visit_runs(pki_whole(problem->node->child, 0), add_span, fields);
    return pki_share_binding(&fields->binding,
                             sizeof *fields + (size_t)fields->count * sizeof *fields->spans);
}
