/* Short runs that ascend closely. One compress or expand moves 64 bytes of memory, however many
 * runs those hold. */
#include <stdlib.h>
#include <string.h>

#include "frontend/plan/window.h"
#include "strategy.h"

/* A larger sequence leaves its members to their own kernels, and needs no bitmap of them all. */
enum { MAX_RUNS_IN_SEQUENCE = 256 };

static int64_t word_count(const struct pki_node *node)
{
    return node->shape.high / 64 + 1;
}

/* Keeps the end of the runs so far; INT64_MAX once one has started before it. */
static void note_end(void *context, uintptr_t user, uintptr_t packed, int64_t bytes)
{
    int64_t *end = context;
    *end = (int64_t)user < *end ? INT64_MAX : (int64_t)user + bytes;
}

double pki_bitmap_cost(const struct pki_problem *problem, double limit)
{
    const struct pki_node *node = problem->node;
    /* Starting the kernel costs about as much as one word. */
    double cost = (double)(word_count(node) + 1) * PKI_COST_BITMAP_WORD / (double)node->count;
    if (!pki_kernels.bitmap.bindings->kernel || cost >= limit || node->shape.low < 0 ||
        (node->child ? node->child->kind != PK_NODE_RUN : node->runs > MAX_RUNS_IN_SEQUENCE))
        return HUGE_VAL;
    int64_t end = 0;
    pki_visit_runs(pki_whole(node, 0), note_end, &end);
    return end == INT64_MAX ? HUGE_VAL : cost;
}

static void set_bits(void *context, uintptr_t at, uintptr_t packed, int64_t bytes)
{
    uint64_t *words = context, top = at + (uint64_t)bytes - 1;
    for (; at / 64 < top / 64; at += 64 - at % 64)
        words[at / 64] |= ~(uint64_t)0 << at % 64;
    words[at / 64] |= ~(uint64_t)0 << at % 64 & ~(uint64_t)0 >> (63 - top % 64);
}

const struct pki_binding *pki_bitmap_bind(const struct pki_problem *problem)
{
    size_t bytes = (size_t)word_count(problem->node) * sizeof(uint64_t);
    struct pki_bitmap *bitmap = malloc(sizeof *bitmap + bytes);
    if (!bitmap)
        return NULL;
    bitmap->binding = pki_kernels.bitmap.bindings[problem->direction];
    bitmap->binding.kind = PKI_BY_BITMAP;
    bitmap->binding.attachment.release = pki_free_binding;
    pki_visit_runs(pki_whole(problem->node, 0), set_bits, memset(bitmap->words, 0, bytes));
    return &bitmap->binding;
}
