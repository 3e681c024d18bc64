/* A list of short runs that ascend closely. One compress or expand moves 64 bytes of memory,
 * however many runs those hold. */
#include <stdlib.h>
#include <string.h>

#include "strategy.h"

static int64_t word_count(const struct pki_node *list)
{
    return list->shape.high / 64 + 1;
}

double pki_bitmap_cost(const struct pki_problem *problem, double limit)
{
    const struct pki_node *list = problem->node;
    if (!pki_kernels.bitmap.bindings->kernel || list->child->kind != PK_NODE_RUN)
        return HUGE_VAL;
    double cost = (double)word_count(list) * PKI_COST_BITMAP_WORD / (double)list->count;
    for (int64_t i = 1; i < list->count && cost < limit; i++)
        if (pki_item_offset(list, i) < pki_item_offset(list, i - 1) + pki_item_size(list, i - 1))
            return HUGE_VAL;
    return cost;
}

const struct pki_binding *pki_bitmap_bind(const struct pki_problem *problem)
{
    const struct pki_node *list = problem->node;
    size_t bytes = (size_t)word_count(list) * sizeof(uint64_t);
    struct pki_bitmap *bitmap = malloc(sizeof *bitmap + bytes);
    if (!bitmap)
        return NULL;
    bitmap->binding = pki_kernels.bitmap.bindings[problem->direction];
    bitmap->binding.attachment.release = pki_free_binding;

    uint64_t *words = memset(bitmap->words, 0, bytes);
    for (int64_t i = 0; i < list->count; i++) {
        uint64_t at = (uint64_t)pki_item_offset(list, i),
                 top = at + (uint64_t)pki_item_size(list, i) - 1;
        for (; at / 64 < top / 64; at += 64 - at % 64)
            words[at / 64] |= ~(uint64_t)0 << at % 64;
        words[at / 64] |= ~(uint64_t)0 << at % 64 & ~(uint64_t)0 >> (63 - top % 64);
    }
    return &bitmap->binding;
}
