/* Contiguous bytes. */
#include <string.h>

#include "strategy.h"

static inline pk_status bytes(enum pki_direction direction, const struct pki_node *node,
                              uintptr_t user, uintptr_t packed, int64_t first, int64_t count,
                              const struct pki_binding *binding)
{
    assert(node->kind == PK_NODE_RUN && pki_has_items(node, first, count));
    void *data = (void *)(user + (uintptr_t)first), *stream = (void *)packed;
    memcpy(direction == PKI_PACK ? stream : data, direction == PKI_PACK ? data : stream,
           (size_t)count);
    return PK_OK;
}

PKI_BOTH_DIRECTIONS(bytes)

double pki_run_cost(const struct pki_problem *problem, double limit)
{
    return 0;
}

const struct pki_binding *pki_run_bind(const struct pki_problem *problem)
{
    static const struct pki_binding bindings[] = {{{NULL}, pack_bytes, "memcpy"},
                                                  {{NULL}, unpack_bytes, "memcpy"}};
    return &bindings[problem->direction];
}
