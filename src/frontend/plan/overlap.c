#include "overlap.h"

#include <stdlib.h>
#include <string.h>

#include "frontend/base/arithmetic.h"
#include "frontend/base/error.h"
#include "shape.h"

enum {
    MAX_LOOPS = 64, /* each at least doubles the size, which fits in int64_t */

    /* Items may interleave without overlapping. To see that, their runs are sorted: once for a
     * list, but at every call for loops, whose count varies. */
    MAX_RUNS_OF_LIST = 1 << 22,
    MAX_RUNS_IN_LOOPS = 256,

    MAX_SEARCH_BYTES = 256 << 20,
};

/* What is sorted: bytes (the lowest, and how many) or a loop (its stride and its count). */
struct span {
    int64_t key, length;
};

static int by_key(const void *a, const void *b)
{
    int64_t left = ((const struct span *)a)->key, right = ((const struct span *)b)->key;
    return (left > right) - (left < right);
}

static bool are_disjoint(struct span *spans, int64_t count)
{
    bool ascending = true, disjoint = true;
    for (int64_t i = 1; i < count; i++)
        ascending &= spans[i].key >= spans[i - 1].key;
    if (!ascending)
        qsort(spans, (size_t)count, sizeof *spans, by_key);
    for (int64_t i = 1; i < count; i++)
        disjoint &= spans[i].key >= spans[i - 1].key + spans[i - 1].length;
    return disjoint;
}

static void append_run(void *context, uintptr_t user, uintptr_t packed, int64_t bytes)
{
    struct span **next = context;
    *(*next)++ = (struct span){(int64_t)user, bytes};
}

/* Stores up to node->runs spans, and returns their number. */
static int64_t list_runs(const struct pki_node *node, struct span *runs)
{
    struct span *next = runs;
    pki_visit_runs(pki_whole(node, 0), append_run, &next);
    return next - runs;
}

/* The bytes that loops span, sorted by stride, around an item that spans `covered`. Gives 0 if a
 * stride is shorter than what the loops inside it span. */
static int64_t cover(int64_t covered, const struct span *loops, size_t depth)
{
    for (size_t i = 0; i < depth; i++) {
        if (loops[i].key < covered)
            return 0;
        covered += (loops[i].length - 1) * loops[i].key;
    }
    return covered;
}

/* For a structure of arrays, whose copies interleave: the shortest loops stretch each run of the
 * core into an array. Those arrays must be disjoint, and the other loops must step over them all.
 */
static bool arrays_are_disjoint(const struct pki_node *core, const struct span *loops, size_t depth)
{
    struct span runs[MAX_RUNS_IN_LOOPS];
    int64_t count = list_runs(core, runs), covered = core->shape.high - core->shape.low;
    size_t inside = 0;
    for (; inside < depth && loops[inside].key < covered; inside++)
        covered += (loops[inside].length - 1) * loops[inside].key;

    for (int64_t i = 0; i < count; i++) {
        runs[i].length = cover(runs[i].length, loops, inside);
        if (runs[i].length == 0)
            return false;
    }
    return are_disjoint(runs, count) && cover(covered, loops + inside, depth - inside) > 0;
}

/* However the loops are nested, each stride must step over all that the shorter ones span. */
static enum pki_overlap check_loops(const struct pki_node *node, int64_t count)
{
    struct span loops[MAX_LOOPS];
    size_t depth = 0;
    for (; node->kind == PK_NODE_LOOP; node = node->child, count = node->count)
        if (count > 1)
            loops[depth++] = (struct span){pki_max(node->stride, -node->stride), count};
    qsort(loops, depth, sizeof *loops, by_key);

    if (cover(node->shape.high - node->shape.low, loops, depth) > 0)
        return pki_check_overlap(node, node->count);
    return node->runs <= MAX_RUNS_IN_LOOPS && arrays_are_disjoint(node, loops, depth)
               ? PKI_PROVED_DISJOINT
               : PKI_MAY_OVERLAP;
}

/* Sorts the runs, or else just each item's bounding interval. */
static enum pki_overlap check_items(const struct pki_node *node, bool by_runs)
{
    int64_t count = by_runs ? node->runs : node->count;
    struct span *spans = pki_allocate((size_t)count, sizeof *spans);
    if (!spans)
        return PKI_UNCHECKED;
    if (by_runs)
        count = list_runs(node, spans);
    for (int64_t i = 0; !by_runs && i < count; i++) {
        struct pki_shape shape = pki_item_shape(node, i);
        spans[i] = (struct span){pki_item_offset(node, i) + shape.low, shape.high - shape.low};
    }
    bool disjoint = are_disjoint(spans, count);
    free(spans);
    return disjoint ? PKI_PROVED_DISJOINT : PKI_MAY_OVERLAP;
}

static enum pki_overlap check_list(const struct pki_node *node)
{
    enum pki_overlap result = check_items(node, false);
    for (int64_t i = 0; result == PKI_PROVED_DISJOINT && i < (node->members ? node->count : 1); i++)
        result = pki_check_overlap(pki_item_node(node, i), pki_item_node(node, i)->count);
    bool may_interleave = node->runs > node->count && node->runs <= MAX_RUNS_OF_LIST;
    return result == PKI_MAY_OVERLAP && may_interleave ? check_items(node, true) : result;
}

enum pki_overlap pki_check_overlap(const struct pki_node *node, int64_t count)
{
    if (node->kind == PK_NODE_RUN)
        return PKI_PROVED_DISJOINT;
    if (node->kind == PK_NODE_LOOP)
        return check_loops(node, count);

    /* Threads that race reach the same result. */
    _Atomic uint8_t *kept = &((struct pki_node *)node)->overlap;
    enum pki_overlap result = atomic_load_explicit(kept, memory_order_relaxed);
    if (result == PKI_UNCHECKED && (result = check_list(node)) != PKI_UNCHECKED)
        atomic_store_explicit(kept, (uint8_t)result, memory_order_relaxed);
    return result;
}

/* ---- The exact search ---- */

struct census {
    int64_t runs, low, high;
};

static void count_run(void *context, uintptr_t user, uintptr_t packed, int64_t bytes)
{
    struct census *census = context;
    *census = (struct census){census->runs + 1, pki_min(census->low, (int64_t)user),
                              pki_max(census->high, (int64_t)user + bytes)};
}

/* A bit for each aligned word. */
struct bitmap {
    uint64_t *bits, clashes;
    int shift;
};

static void mark_run(void *context, uintptr_t user, uintptr_t packed, int64_t bytes)
{
    struct bitmap *map = context;
    uint64_t last = (user + (uintptr_t)bytes - 1) >> map->shift;
    for (uint64_t at = user >> map->shift; at <= last; at = (at | 63) + 1) {
        uint64_t bits = UINT64_MAX << at % 64;
        bits &= at / 64 == last / 64 ? UINT64_MAX >> (63 - last % 64) : UINT64_MAX;
        map->clashes |= map->bits[at / 64] & bits;
        map->bits[at / 64] |= bits;
    }
}

/* Marks the runs in a bitmap, or sorts them if that takes less memory. */
enum pki_overlap pki_search_overlap(struct pki_window window)
{
    struct census census = {0, INT64_MAX, INT64_MIN};
    window.user = 0;
    pki_visit_runs(window, count_run, &census);
    struct bitmap map = {.shift = __builtin_ctz(window.node->alignment)};
    census.low -= census.low & (window.node->alignment - 1);
    int64_t words = ((census.high - census.low) >> map.shift) / 64 + 1;
    int64_t bytes =
        pki_min(words * (int64_t)sizeof *map.bits, census.runs * (int64_t)sizeof(struct span));
    if (window.bytes > census.high - census.low || bytes > MAX_SEARCH_BYTES)
        return PKI_MAY_OVERLAP;

    void *memory = pki_allocate(1, (size_t)bytes);
    if (!memory)
        return PKI_UNCHECKED;
    if (bytes == words * (int64_t)sizeof *map.bits) {
        map.bits = memset(memory, 0, (size_t)bytes);
        window.user = -(uintptr_t)census.low;
        pki_visit_runs(window, mark_run, &map);
    } else {
        pki_visit_runs(window, append_run, &(struct span *){memory});
        map.clashes = !are_disjoint(memory, census.runs);
    }
    free(memory);
    return map.clashes ? PKI_MAY_OVERLAP : PKI_PROVED_DISJOINT;
}
