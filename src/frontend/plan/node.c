#include "node.h"

#include <string.h>

#include "backend/seq/seq.h"
#include "frontend/base/arithmetic.h"
#include "shape.h"

static const struct pki_node *publish(struct pki_arena *arena, const struct pki_node *draft)
{
    struct pki_node *node = pki_arena_allocate(arena, sizeof *node);
    if (!node)
        return NULL;
    *node = *draft;
    return pki_compute_shape(node, arena) && pki_seq_bind(node, arena) ? node : NULL;
}

const struct pki_node *pki_node_run(struct pki_arena *arena, int64_t bytes)
{
    return publish(
        arena, &(struct pki_node){.kind = PK_NODE_RUN, .size = bytes, .runs = 1, .count = bytes});
}

static struct pki_node copies_of(pk_node_kind kind, int64_t count, const struct pki_node *child)
{
    return (struct pki_node){.kind = kind,
                             .size = count * child->size,
                             .runs = count * child->runs,
                             .count = count,
                             .child = child};
}

const struct pki_node *pki_node_loop(struct pki_arena *arena, int64_t count, int64_t stride,
                                     const struct pki_node *child)
{
    if (!child || count == 1)
        return child;
    if (child->kind == PK_NODE_RUN && stride == child->size)
        return pki_node_run(arena, count * child->size);
    if (child->kind == PK_NODE_LOOP) {
        bool overflow = false;
        if (stride == pki_multiply(child->count, child->stride, &overflow) && !overflow)
            return pki_node_loop(arena, count * child->count, child->stride, child->child);
    }
    struct pki_node loop = copies_of(PK_NODE_LOOP, count, child);
    loop.stride = stride;
    return publish(arena, &loop);
}

/* ---- Nodes with tables ---- */

static bool needs_64_bits(int64_t value)
{
    return value < INT32_MIN || value > INT32_MAX;
}

static size_t table_bytes(const struct pki_node *node, int64_t entries)
{
    return (size_t)entries * (node->wide ? sizeof(int64_t) : sizeof(int32_t));
}

static void set_entry(const struct pki_node *node, void *table, int64_t i, int64_t value)
{
    if (node->wide)
        ((int64_t *)table)[i] = value;
    else
        ((int32_t *)table)[i] = (int32_t)value;
}

static bool places_need_64_bits(const struct pki_places *places)
{
    int64_t origin = places->stretches[0].offset;
    bool wide = false;
    for (int64_t i = 0; i < places->length; i++)
        wide |= needs_64_bits(places->stretches[i].offset - origin) ||
                needs_64_bits(pki_last_place(places->stretches[i], places->step) - origin);
    return wide;
}

const struct pki_node *pki_node_list(struct pki_arena *arena, const struct pki_places *places,
                                     const struct pki_node *child)
{
    if (!child)
        return NULL;
    struct pki_node list = copies_of(PK_NODE_LIST, places->total, child);
    list.wide = places_need_64_bits(places);
    void *offsets = pki_arena_allocate(arena, table_bytes(&list, list.count));
    if (!offsets)
        return NULL;

    int64_t origin = places->stretches[0].offset, filled = 0;
    for (int64_t i = 0; i < places->length; i++) {
        struct pki_stretch stretch = places->stretches[i];
        for (int64_t j = 0; j < stretch.count; j++)
            set_entry(&list, offsets, filled++, stretch.offset - origin + j * places->step);
    }
    list.offsets = offsets;
    return publish(arena, &list);
}

/* The tables of a node whose items differ in size. */
struct item_tables {
    void *offsets, *starts;
    int64_t filled, bytes;
};

static bool open_tables(struct item_tables *tables, struct pki_node *node, struct pki_arena *arena)
{
    node->wide |= needs_64_bits(node->size);
    char *memory = pki_arena_allocate(arena, table_bytes(node, 2 * node->count + 1));
    if (!memory)
        return false;
    *tables = (struct item_tables){memory, memory + table_bytes(node, node->count), 0, 0};
    node->offsets = tables->offsets;
    node->starts = tables->starts;
    set_entry(node, tables->starts, 0, 0);
    return true;
}

static void add_item(struct item_tables *tables, const struct pki_node *node, int64_t offset,
                     int64_t bytes)
{
    tables->bytes += bytes;
    set_entry(node, tables->offsets, tables->filled++, offset);
    set_entry(node, tables->starts, tables->filled, tables->bytes);
}

const struct pki_node *pki_node_ragged(struct pki_arena *arena, const struct pki_places *places,
                                       const struct pki_node *child)
{
    if (!child)
        return NULL;
    struct pki_node ragged = copies_of(PK_NODE_RAGGED, places->total, child);
    ragged.count = places->length;
    ragged.wide = places_need_64_bits(places);
    struct item_tables tables;
    if (!open_tables(&tables, &ragged, arena))
        return NULL;

    int64_t longest = 0;
    for (int64_t i = 0; i < places->length; i++) {
        struct pki_stretch stretch = places->stretches[i];
        add_item(&tables, &ragged, stretch.offset - places->stretches[0].offset,
                 stretch.count * child->size);
        longest = pki_max(longest, stretch.count);
    }

    ragged.child = pki_node_loop(arena, longest, places->step, child);
    if (!ragged.child)
        return NULL;
    if (ragged.child->kind == PK_NODE_RUN)
        ragged.runs = ragged.count;
    return publish(arena, &ragged);
}

const struct pki_node *pki_node_sequence(struct pki_arena *arena, const struct pki_placed *members,
                                         int64_t count)
{
    const struct pki_node **nodes = pki_arena_allocate(arena, (size_t)count * sizeof(void *));
    if (!nodes)
        return NULL;
    struct pki_node sequence = {.kind = PK_NODE_SEQUENCE, .count = count, .members = nodes};
    for (int64_t i = 0; i < count; i++) {
        nodes[i] = members[i].node;
        sequence.size += nodes[i]->size;
        sequence.runs += nodes[i]->runs;
        sequence.wide |= needs_64_bits(members[i].offset - members[0].offset);
    }

    struct item_tables tables;
    if (!open_tables(&tables, &sequence, arena))
        return NULL;
    for (int64_t i = 0; i < count; i++)
        add_item(&tables, &sequence, members[i].offset - members[0].offset, nodes[i]->size);
    return publish(arena, &sequence);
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
    if (a->offsets && memcmp(a->offsets, b->offsets, table_bytes(a, a->count)) != 0)
        return false;
    if (a->starts && memcmp(a->starts, b->starts, table_bytes(a, a->count)) != 0)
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
