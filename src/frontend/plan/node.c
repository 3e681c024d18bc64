#include "node.h"

#include <stdlib.h>
#include <string.h>

#include "frontend/base/arithmetic.h"
#include "frontend/base/compiler.h"
#include "frontend/base/error.h"
#include "frontend/base/static_pool.h"
#include "shape.h"

/* The builder's first allocation also holds the plan, at its start. */
static void *allocate(struct pki_builder *builder, size_t bytes)
{
    size_t before = builder->plan ? 0 : sizeof *builder->plan;
    char *memory = builder->is_static ? pki_allocate_static(before + bytes) : NULL;
    if (!memory && !(memory = pki_allocate(1, before + bytes)))
        return NULL;
    if (!builder->plan)
        builder->plan = (struct pki_plan *)memory;
    return memory + before;
}

/* Returns the next older node. The oldest one's memory goes with the plan. */
static struct pki_node *free_node(struct pki_node *node)
{
    struct pki_node *older = node->older;
    for (enum pki_direction direction = 0; direction < PKI_DIRECTIONS; direction++) {
        pki_release(pki_attached(&node->backend[direction]));
        pki_release(pki_attached(&node->swapping[direction]));
    }
    if (older)
        free(node);
    return older;
}

static void free_all(struct pki_plan *plan, struct pki_node *newest)
{
    while (newest)
        newest = free_node(newest);
    free(plan);
}

static void release_plan(const struct pki_attachment *plan)
{
    free_all((struct pki_plan *)plan, ((const struct pki_plan *)plan)->nodes);
}

void pki_builder_clear(struct pki_builder *builder)
{
    if (!builder->is_static)
        free_all(builder->plan, builder->newest);
    builder->plan = NULL, builder->newest = NULL;
}

void pki_builder_undo(struct pki_builder *builder, const struct pki_node *newest)
{
    if (!newest)
        pki_builder_clear(builder);
    while (builder->newest != newest)
        builder->newest = free_node(builder->newest);
}

struct pki_plan *pki_builder_finish(struct pki_builder *builder)
{
    if (builder->plan || allocate(builder, 0))
        *builder->plan =
            (struct pki_plan){{builder->is_static ? NULL : release_plan}, .nodes = builder->newest};
    return builder->plan;
}

/* A node of `count` copies of `child`, if there is one, with room for tables behind it. */
static struct pki_node *new_node(struct pki_builder *builder, pk_node_kind kind, int64_t count,
                                 const struct pki_node *child, size_t table_bytes)
{
    struct pki_node *node = allocate(builder, sizeof *node + table_bytes);
    if (!node)
        return NULL;
    *node = (struct pki_node){.kind = kind,
                              .count = count,
                              .size = child ? count * child->size : 0,
                              .runs = child ? count * child->runs : 0,
                              .child = child,
                              .older = builder->newest};
    return builder->newest = node;
}

/* ---- Runs and loops ---- */

#define RUN(n)                                                                                     \
    {                                                                                              \
        .kind = PK_NODE_RUN, .count = (n), .size = (n), .runs = 1, .shape = {0, n, n, 1},          \
        .alignment = ((n) | PKI_MAX_ALIGNMENT) & -((n) | PKI_MAX_ALIGNMENT)                        \
    }
#define RUNS_4(n)  RUN(n), RUN((n) + 1), RUN((n) + 2), RUN((n) + 3)
#define RUNS_16(n) RUNS_4(n), RUNS_4((n) + 4), RUNS_4((n) + 8), RUNS_4((n) + 12)

/* Nearly every plan ends in a short run, so all plans share these. */
static struct pki_node short_runs[] = {RUNS_16(1), RUNS_16(17), RUNS_16(33), RUNS_16(49)};

const struct pki_node *pki_node_run(struct pki_builder *builder, int64_t bytes)
{
    if (bytes <= (int64_t)(sizeof short_runs / sizeof *short_runs))
        return &short_runs[bytes - 1];
    struct pki_node *run = new_node(builder, PK_NODE_RUN, bytes, NULL, 0);
    if (!run)
        return NULL;
    run->size = bytes;
    run->runs = 1;
    return pki_compute_shape(run);
}

const struct pki_node *pki_node_loop(struct pki_builder *builder, int64_t count, int64_t stride,
                                     const struct pki_node *child)
{
    if (!child || count == 1)
        return child;
    if (child->kind == PK_NODE_RUN && stride == child->size)
        return pki_node_run(builder, count * child->size);
    if (child->kind == PK_NODE_LOOP) {
        bool overflow = false;
        if (stride == pki_multiply(child->count, child->stride, &overflow) && !overflow)
            return pki_node_loop(builder, count * child->count, child->stride, child->child);
    }
    struct pki_node *loop = new_node(builder, PK_NODE_LOOP, count, child, 0);
    if (!loop)
        return NULL;
    loop->stride = stride;
    return pki_compute_shape(loop);
}

/* ---- Nodes with tables ---- */

static size_t table_bytes(bool wide, int64_t entries)
{
    return (size_t)entries * (wide ? sizeof(int64_t) : sizeof(int32_t));
}

/* Makes room for the tables that its kind has. The caller fills all but the marks. */
static struct pki_node *new_table_node(struct pki_builder *builder, pk_node_kind kind,
                                       int64_t count, const struct pki_node *child, bool wide)
{
    size_t marks = pki_mark_count(count) * sizeof(int64_t);
    size_t members = kind == PK_NODE_SEQUENCE ? (size_t)count * sizeof(void *) : 0;
    size_t offsets = table_bytes(wide, count);
    size_t starts = kind == PK_NODE_LIST ? 0 : table_bytes(wide, count + 1);
    struct pki_node *node = new_node(builder, kind, count, kind == PK_NODE_LIST ? child : NULL,
                                     marks + members + offsets + starts);
    if (!node)
        return NULL;
    const char *tables = (const char *)(node + 1);
    node->wide = wide;
    node->child = child;
    node->marks = (const void *)tables;
    node->members = members ? (const void *)(tables + marks) : NULL;
    node->offsets = tables + marks + members;
    node->starts = kind == PK_NODE_LIST ? NULL : tables + marks + members + offsets;
    return node;
}

static void set_entry(bool wide, const void *table, int64_t i, int64_t value)
{
    if (wide)
        ((int64_t *)table)[i] = value;
    else
        ((int32_t *)table)[i] = (int32_t)value;
}

static bool are_far_apart(const struct pki_offsets *offsets)
{
    int64_t low = INT64_MAX, high = INT64_MIN;
    if (offsets->is_narrow)
        return false;
    for (int64_t i = 0; i < offsets->length; i++) {
        int64_t first = offsets->progressions[i].first;
        int64_t last = pki_last_offset(offsets->progressions[i], offsets->step);
        low = pki_min(low, offsets->step < 0 ? last : first);
        high = pki_max(high, offsets->step < 0 ? first : last);
    }
    return high - low > INT32_MAX;
}

const struct pki_node *pki_node_list(struct pki_builder *builder, const struct pki_offsets *offsets,
                                     const struct pki_node *child)
{
    const bool wide = are_far_apart(offsets);
    struct pki_node *list =
        child ? new_table_node(builder, PK_NODE_LIST, offsets->total, child, wide) : NULL;
    if (!list)
        return NULL;
    const struct pki_progression *all = offsets->progressions;
    for (int64_t i = 0, filled = 0; i < offsets->length; i++)
        for (int64_t j = 0; j < all[i].count; j++)
            set_entry(wide, list->offsets, filled++, all[i].first - all->first + j * offsets->step);
    return pki_compute_shape(list);
}

/* The results fit in 32 bits, so arithmetic modulo 2^32 gives them. */
PKI_INLINE uint32_t *narrow_loop(uint32_t *offsets, const int64_t *displacements, int64_t count,
                                 uint32_t unit)
{
    const uint32_t first = (uint32_t)displacements[0];
    for (int64_t i = 0; i < count; i++)
        offsets[i] = ((uint32_t)displacements[i] - first) * unit;
    return offsets;
}

PKI_VECTORISED(uint32_t *, narrow, (offsets, displacements, count, unit), uint32_t *offsets,
               const int64_t *displacements, int64_t count, uint32_t unit)

const struct pki_node *pki_node_narrow_list(struct pki_builder *builder, int64_t count,
                                            const int64_t *displacements, int64_t unit,
                                            const struct pki_node *child)
{
    struct pki_node *list =
        child ? new_table_node(builder, PK_NODE_LIST, count, child, false) : NULL;
    if (!list)
        return NULL;
    list->offsets = narrow((uint32_t *)list->offsets, displacements, count, (uint32_t)unit);
    return pki_compute_shape(list);
}

const struct pki_node *pki_node_ragged(struct pki_builder *builder,
                                       const struct pki_offsets *offsets,
                                       const struct pki_node *child)
{
    if (!child)
        return NULL;
    const struct pki_progression *all = offsets->progressions;
    const int64_t count = offsets->length, unit = child->size;
    const bool wide = are_far_apart(offsets) || offsets->total * unit > INT32_MAX;
    struct pki_node *ragged = new_table_node(builder, PK_NODE_RAGGED, count, NULL, wide);
    if (!ragged)
        return NULL;

    int64_t longest = 0, start = 0;
    for (int64_t i = 0; i < count; start += all[i++].count * unit) {
        set_entry(wide, ragged->offsets, i, all[i].first - all->first);
        set_entry(wide, ragged->starts, i, start);
        longest = pki_max(longest, all[i].count);
    }
    set_entry(wide, ragged->starts, count, start);
    ragged->size = start;
    ragged->child = pki_node_loop(builder, longest, offsets->step, child);
    if (!ragged->child)
        return NULL;
    ragged->runs = ragged->child->kind == PK_NODE_RUN ? count : offsets->total * child->runs;
    return pki_compute_shape(ragged);
}

const struct pki_node *pki_node_sequence(struct pki_builder *builder,
                                         const struct pki_placed *members, int64_t count)
{
    int64_t size = 0, low = INT64_MAX, high = INT64_MIN;
    for (int64_t i = 0; i < count; i++) {
        size += members[i].node->size;
        low = pki_min(low, members[i].offset);
        high = pki_max(high, members[i].offset);
    }
    const bool wide = pki_max(size, high - low) > INT32_MAX;
    struct pki_node *sequence = new_table_node(builder, PK_NODE_SEQUENCE, count, NULL, wide);
    if (!sequence)
        return NULL;
    for (int64_t i = 0; i < count; i++) {
        ((const struct pki_node **)sequence->members)[i] = members[i].node;
        set_entry(wide, sequence->offsets, i, members[i].offset - members->offset);
        set_entry(wide, sequence->starts, i, sequence->size);
        sequence->size += members[i].node->size;
        sequence->runs += members[i].node->runs;
    }
    set_entry(wide, sequence->starts, count, size);
    return pki_compute_shape(sequence);
}

/* ---- Comparison ---- */

static bool equal_within(const struct pki_node *a, const struct pki_node *b, int64_t *budget)
{
    enum { NODE_WORDS = 16 };
    if (a == b)
        return true;
    *budget -= NODE_WORDS + (a->offsets ? a->count : 0);
    if (*budget < 0 || a->kind != b->kind || a->size != b->size || a->count != b->count ||
        a->stride != b->stride || a->wide != b->wide)
        return false;
    if (a->offsets && memcmp(a->offsets, b->offsets, table_bytes(a->wide, a->count)) != 0)
        return false;
    if (a->starts && memcmp(a->starts, b->starts, table_bytes(a->wide, a->count)) != 0)
        return false;
    for (int64_t i = 0; a->members && i < a->count; i++)
        if (!equal_within(a->members[i], b->members[i], budget))
            return false;
    return !a->child || equal_within(a->child, b->child, budget);
}

bool pki_node_equal(const struct pki_node *a, const struct pki_node *b, int64_t budget)
{
    return equal_within(a, b, &budget);
}
