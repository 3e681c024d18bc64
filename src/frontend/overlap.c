#include "overlap.h"

#include <stdlib.h>

#include "arithmetic.h"
#include "error.h"
#include "shape.h"

/* Every loop at least doubles the size, which fits in int64_t. */
enum { MOST_LOOPS = 64 };

/* A loop by its stride, or an item by its lowest byte. */
struct stretch {
    int64_t key, length;
};

static int by_key(const void *a, const void *b)
{
    int64_t left = ((const struct stretch *)a)->key, right = ((const struct stretch *)b)->key;
    return (left > right) - (left < right);
}

/* In any order of nesting, each stride must clear all that the shorter strides cover. */
static enum pki_overlap examine_loops(const struct pki_node *node, int64_t count)
{
    struct stretch loops[MOST_LOOPS];
    size_t depth = 0;
    for (; node->kind == PKI_LOOP; node = node->child, count = node->count)
        if (count > 1)
            loops[depth++] = (struct stretch){pki_max(node->stride, -node->stride), count};
    qsort(loops, depth, sizeof *loops, by_key);

    int64_t covered = node->shape.high - node->shape.low;
    for (size_t i = 0; i < depth; i++) {
        if (loops[i].key < covered)
            return PKI_MAY_OVERLAP;
        covered += (loops[i].length - 1) * loops[i].key;
    }
    return pki_examine(node, node->count);
}

/* The items must keep clear of each other, gaps and all. */
static enum pki_overlap examine_places(const struct pki_node *node)
{
    struct stretch *items = pki_allocate((size_t)node->count, sizeof *items);
    if (!items)
        return PKI_UNEXAMINED;
    bool ascending = true;
    for (int64_t i = 0; i < node->count; i++) {
        struct pki_shape shape = pki_item_shape(node, i);
        items[i] = (struct stretch){pki_item_offset(node, i) + shape.low, shape.high - shape.low};
        ascending &= i == 0 || items[i].key >= items[i - 1].key;
    }
    if (!ascending)
        qsort(items, (size_t)node->count, sizeof *items, by_key);

    bool clear = true;
    for (int64_t i = 1; i < node->count; i++)
        clear &= items[i].key >= items[i - 1].key + items[i - 1].length;
    free(items);
    return clear ? PKI_PROVED_DISJOINT : PKI_MAY_OVERLAP;
}

static enum pki_overlap examine_list(const struct pki_node *node)
{
    enum pki_overlap verdict = PKI_PROVED_DISJOINT;
    for (int64_t i = 0; verdict == PKI_PROVED_DISJOINT && i < (node->members ? node->count : 1);
         i++)
        verdict = pki_examine(pki_item_node(node, i), pki_item_node(node, i)->count);
    return verdict == PKI_PROVED_DISJOINT ? examine_places(node) : verdict;
}

enum pki_overlap pki_examine(const struct pki_node *node, int64_t count)
{
    if (node->kind == PKI_RUN)
        return PKI_PROVED_DISJOINT;
    if (node->kind == PKI_LOOP)
        return examine_loops(node, count);

    /* Threads that race reach the same verdict. */
    _Atomic enum pki_overlap *kept = &((struct pki_node *)node)->overlap;
    enum pki_overlap verdict = atomic_load_explicit(kept, memory_order_relaxed);
    if (verdict == PKI_UNEXAMINED && (verdict = examine_list(node)) != PKI_UNEXAMINED)
        atomic_store_explicit(kept, verdict, memory_order_relaxed);
    return verdict;
}
