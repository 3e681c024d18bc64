#include "overlap.h"

#include <stdlib.h>

#include "frontend/base/arithmetic.h"
#include "frontend/base/error.h"
#include "shape.h"
#include "window.h"

enum {
    MOST_LOOPS = 64, /* each at least doubles the size, which fits in int64_t */

    /* Where hulls prove nothing, the runs themselves are sorted: once for a node with offsets, but
     * at every call for loops, whose count varies. */
    MOST_RUNS_OF_LIST = 1 << 22,
    MOST_RUNS_IN_LOOPS = 256,
};

/* A loop by its stride, or some bytes by the lowest of them. */
struct stretch {
    int64_t key, length;
};

static int by_key(const void *a, const void *b)
{
    int64_t left = ((const struct stretch *)a)->key, right = ((const struct stretch *)b)->key;
    return (left > right) - (left < right);
}

static bool keep_clear(struct stretch *stretches, int64_t count)
{
    bool ascending = true, clear = true;
    for (int64_t i = 1; i < count; i++)
        ascending &= stretches[i].key >= stretches[i - 1].key;
    if (!ascending)
        qsort(stretches, (size_t)count, sizeof *stretches, by_key);
    for (int64_t i = 1; i < count; i++)
        clear &= stretches[i].key >= stretches[i - 1].key + stretches[i - 1].length;
    return clear;
}

static void note_run(void *context, uintptr_t user, uintptr_t packed, int64_t bytes)
{
    (void)packed;
    struct stretch **next = context;
    *(*next)++ = (struct stretch){(int64_t)user, bytes};
}

/* Stores up to node->runs stretches, and returns their number. */
static int64_t list_runs(const struct pki_node *node, struct stretch *runs)
{
    struct stretch *next = runs;
    pki_visit_runs(pki_whole(node, 0), note_run, &next);
    return next - runs;
}

/* What `covered` bytes grow to in loops whose strides ascend; 0 if one steps inside its item. */
static int64_t sweep(int64_t covered, const struct stretch *loops, size_t depth)
{
    for (size_t i = 0; i < depth; i++) {
        if (loops[i].key < covered)
            return 0;
        covered += (loops[i].length - 1) * loops[i].key;
    }
    return covered;
}

/* A structure of arrays: the shortest loops step inside the core, and sweep each of its runs along
 * an array of its own. The others must clear all of that. */
static bool sweeps_keep_clear(const struct pki_node *core, const struct stretch *loops,
                              size_t depth)
{
    struct stretch runs[MOST_RUNS_IN_LOOPS];
    int64_t count = list_runs(core, runs), covered = core->shape.high - core->shape.low;
    size_t inside = 0;
    for (; inside < depth && loops[inside].key < covered; inside++)
        covered += (loops[inside].length - 1) * loops[inside].key;

    for (int64_t i = 0; i < count; i++) {
        runs[i].length = sweep(runs[i].length, loops, inside);
        if (runs[i].length == 0)
            return false;
    }
    return keep_clear(runs, count) && sweep(covered, loops + inside, depth - inside) > 0;
}

/* In any order of nesting, each stride must clear all that the shorter strides cover. */
static enum pki_overlap examine_loops(const struct pki_node *node, int64_t count)
{
    struct stretch loops[MOST_LOOPS];
    size_t depth = 0;
    for (; node->kind == PK_NODE_LOOP; node = node->child, count = node->count)
        if (count > 1)
            loops[depth++] = (struct stretch){pki_max(node->stride, -node->stride), count};
    qsort(loops, depth, sizeof *loops, by_key);

    if (sweep(node->shape.high - node->shape.low, loops, depth) > 0)
        return pki_check_overlap(node, node->count);
    return node->runs <= MOST_RUNS_IN_LOOPS && sweeps_keep_clear(node, loops, depth)
               ? PKI_PROVED_DISJOINT
               : PKI_MAY_OVERLAP;
}

/* Lists the items' hulls, gaps and all, or else the runs. */
static enum pki_overlap examine_places(const struct pki_node *node, bool by_runs)
{
    int64_t count = by_runs ? node->runs : node->count;
    struct stretch *places = pki_allocate((size_t)count, sizeof *places);
    if (!places)
        return PKI_UNCHECKED;
    if (by_runs)
        count = list_runs(node, places);
    for (int64_t i = 0; !by_runs && i < count; i++) {
        struct pki_shape shape = pki_item_shape(node, i);
        places[i] = (struct stretch){pki_item_offset(node, i) + shape.low, shape.high - shape.low};
    }
    bool clear = keep_clear(places, count);
    free(places);
    return clear ? PKI_PROVED_DISJOINT : PKI_MAY_OVERLAP;
}

static enum pki_overlap examine_list(const struct pki_node *node)
{
    for (int64_t i = 0; i < (node->members ? node->count : 1); i++) {
        const struct pki_node *item = pki_item_node(node, i);
        enum pki_overlap verdict = pki_check_overlap(item, item->count);
        if (verdict != PKI_PROVED_DISJOINT)
            return verdict;
    }
    enum pki_overlap verdict = examine_places(node, false);
    bool may_interleave = node->runs > node->count && node->runs <= MOST_RUNS_OF_LIST;
    return verdict == PKI_MAY_OVERLAP && may_interleave ? examine_places(node, true) : verdict;
}

enum pki_overlap pki_check_overlap(const struct pki_node *node, int64_t count)
{
    if (node->kind == PK_NODE_RUN)
        return PKI_PROVED_DISJOINT;
    if (node->kind == PK_NODE_LOOP)
        return examine_loops(node, count);

    /* Threads that race reach the same verdict. */
    _Atomic enum pki_overlap *kept = &((struct pki_node *)node)->overlap;
    enum pki_overlap verdict = atomic_load_explicit(kept, memory_order_relaxed);
    if (verdict == PKI_UNCHECKED && (verdict = examine_list(node)) != PKI_UNCHECKED)
        atomic_store_explicit(kept, verdict, memory_order_relaxed);
    return verdict;
}
