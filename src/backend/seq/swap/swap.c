/* Packs or unpacks a window, and reverses the bytes of each number. It goes down the plan as a
 * plain copy would, and moves each node in the first of these ways that applies:
 *
 * 1. by a pattern's kernel, with a table in which the bytes are already exchanged;
 * 2. by the swapping twin of its kernel, if all numbers have one width;
 * 3. in two passes, through a bounce buffer that stays in the first-level cache. */
#include <string.h>

#include "backend/seq/seq.h"
#include "backend/seq/strategy/strategy.h"
#include "frontend/type/elements.h"
#include "numbers.h"

struct swapping {
    enum pki_direction direction;
    struct pki_numbers numbers;
};

/* Whether each item of a node is whole periods, so that it can be swapped by itself. */
static bool has_whole_items(const struct swapping *s, const struct pki_node *node)
{
    return !s->numbers.record || ((node->kind == PK_NODE_LOOP || node->kind == PK_NODE_LIST) &&
                                  node->child->size % s->numbers.period == 0);
}

/* ---- In two passes ---- */

PKI_OUT_OF_LINE void swap_through_buffer(struct swapping *s, struct pki_window window)
{
    _Alignas(PKI_CACHE_LINE) char buffer[PKI_STRIP_BYTES];
    const int64_t strip = PKI_STRIP_BYTES - PKI_STRIP_BYTES % s->numbers.period;
    for (int64_t done = 0; done < window.bytes; done += strip) {
        const struct pki_window part = {window.node, window.user, (uintptr_t)buffer,
                                        window.offset + done, pki_min(strip, window.bytes - done)};
        const uintptr_t packed = window.packed + (uintptr_t)done;
        if (s->direction == PKI_UNPACK)
            pki_swap_packed(&s->numbers, part.packed, packed, part.bytes);
        pki_seq_copy(&part, s->direction);
        if (s->direction == PKI_PACK)
            pki_swap_packed(&s->numbers, packed, part.packed, part.bytes);
    }
}

/* For a window of whole periods, whatever its node. */
static void swap_as_stream(struct swapping *s, struct pki_window window)
{
    const uintptr_t run = window.user + (uintptr_t)window.offset;
    if (window.node->kind != PK_NODE_RUN)
        swap_through_buffer(s, window);
    else if (s->direction == PKI_PACK)
        pki_swap_packed(&s->numbers, window.packed, run, window.bytes);
    else
        pki_swap_packed(&s->numbers, run, window.packed, window.bytes);
}

/* ---- By a twin ---- */

/* NULL if there is none. */
static pki_kernel *twin_of(const struct swapping *s, const struct pki_node *node,
                           const struct pki_binding *plain)
{
    const struct pki_swapping_kernels *twins = &pki_kernels.swapping;
    const struct pki_node *item = node->child;
    const struct pki_kernel_pair *twin = NULL;
    if (s->numbers.record || pki_is_aliased(node, s->direction))
        return NULL;
    if (plain->kind == PKI_BY_BITMAP && node->alignment >= s->numbers.period)
        twin = &twins->bitmap;
    else if (plain->kind == PKI_BY_FIELDS)
        twin = &twins->fields;
    else if (pki_is_of_runs(node, PK_NODE_LOOP))
        twin = &twins->blocks[pki_width_class(item->size)].strided;
    else if (pki_is_of_runs(node, PK_NODE_LIST))
        twin = &twins->blocks[pki_width_class(item->size)].list[node->wide];
    else if (pki_is_of_runs(node, PK_NODE_RAGGED))
        twin = &(pki_has_rows(node) ? twins->ragged_rows : twins->ragged)[node->wide];
    else if (node->kind == PK_NODE_LOOP && pki_is_of_runs(item, PK_NODE_LOOP))
        twin = &twins->blocks[pki_width_class(item->child->size)].nested;
    return twin ? twin->bindings[s->direction].kernel : NULL;
}

/* ---- By a table ---- */

static const struct pki_binding no_table;

/* NULL without memory. */
PKI_OUT_OF_LINE const struct pki_binding *choose_table(const struct swapping *s,
                                                       const struct pki_node *node, bool has_twin)
{
    struct pki_pattern pattern;
    const int64_t planes = pki_planes_in(node);
    if (planes)
        pki_pattern_of_planes(node->child, planes, s->direction, &pattern);
    else if (!pki_pattern_of_items(node, s->direction, &pattern))
        return &no_table;
    if (planes && node->stride % s->numbers.period != 0)
        return &no_table;

    uint8_t mirrors[PKI_SPAN_BYTES];
    pki_list_mirrors(&s->numbers, pattern.size, mirrors);
    pattern.mirrors = mirrors;
    const struct pki_problem problem = {planes ? node->child : node, s->direction,
                                        PKI_NEEDS_PATTERN, &pattern};
    double otherwise =
        planes     ? HUGE_VAL
        : has_twin ? pki_cost_of(&(struct pki_problem){node, s->direction, PKI_NEEDS_NOTHING})
                   : pki_lowest_cost(node, s->direction) +
                         (double)pattern.size / PKI_LANE_BYTES * PKI_COST_SWAP;
    return pki_cost_of(&problem) < otherwise ? pki_choose(&problem) : &no_table;
}

/* The table is kept on the node, which several types may share. They all see the same numbers in
 * it: types with one width share only nodes of that width, and a mixed type uses a table only for a
 * node that repeats its whole record. */
static bool swap_by_table(const struct swapping *s, const struct pki_node *node, uintptr_t user,
                          uintptr_t packed, int64_t first, int64_t count, bool has_twin)
{
    const pki_attachment_slot *slot = &node->swapping[s->direction];
    const struct pki_binding *table = pki_attached(slot);
    if (!table && (table = choose_table(s, node, has_twin)))
        table = pki_attach(slot, &table->attachment);
    if (!table || table == &no_table)
        return false;

    const int64_t planes = pki_planes_in(node);
    if (!planes)
        table->kernel(node, user, packed, first, count, table);
    else if (count == planes)
        table->kernel(node->child, user + (uintptr_t)(first * node->stride), packed, 0,
                      node->child->count, table);
    return !planes || count == planes;
}

/* ---- The walk ---- */

static bool swap_in_one_pass(struct swapping *s, const struct pki_binding *plain,
                             const struct pki_node *node, uintptr_t user, uintptr_t packed,
                             int64_t first, int64_t count)
{
    struct pki_swap *swap = &s->numbers.swap;
    pki_kernel *twin = twin_of(s, node, plain);
    swap->plain = plain;
    if (plain->kind == PKI_TRANSPOSES && !s->numbers.record &&
        pki_swap_by_tiles(swap, s->direction, node, user, packed, first, count))
        return true;
    /* A first use that is too short to repay the plain table gets none here either. */
    if (pki_ready_binding(node, s->direction) &&
        swap_by_table(s, node, user, packed, first, count, twin))
        return true;
    if (twin)
        twin(node, user, packed, first, count, &swap->binding);
    return twin;
}

static void swap_items(void *context, const struct pki_node *node, uintptr_t user, uintptr_t packed,
                       int64_t first, int64_t count)
{
    struct swapping *s = context;
    if (node->kind == PK_NODE_RUN) {
        swap_as_stream(s, (struct pki_window){node, user, packed, first, count});
        return;
    }
    if (has_whole_items(s, node)) {
        const struct pki_binding *plain = pki_binding_for(node, s->direction, count);
        if (plain->kind == PKI_CALLS_ITEMS) {
            pki_visit_items(swap_items, s, node, user, packed, first, count);
            return;
        }
        if (swap_in_one_pass(s, plain, node, user, packed, first, count))
            return;
    }
    const int64_t start = pki_item_start(node, first);
    swap_through_buffer(s, (struct pki_window){node, user, packed, start,
                                               pki_item_start(node, first + count) - start});
}

/* As pki_cut_window(), but it cuts no node whose items divide a record. */
static void cut_at_records(struct swapping *s, struct pki_window window)
{
    const struct pki_node *node = window.node;
    if (!has_whole_items(s, node)) {
        swap_as_stream(s, window);
        return;
    }
    const int64_t size = node->child->size;
    for (int64_t bytes; window.bytes > 0; window.bytes -= bytes) {
        const int64_t item = window.offset / size, inside = window.offset % size;
        if (inside == 0 && window.bytes >= size) {
            bytes = window.bytes - window.bytes % size;
            swap_items(s, node, window.user, window.packed, item, bytes / size);
        } else {
            bytes = pki_min(window.bytes, size - inside);
            cut_at_records(s, (struct pki_window){
                                  node->child, window.user + (uintptr_t)pki_item_offset(node, item),
                                  window.packed, inside, bytes});
        }
        window.offset += bytes, window.packed += (uintptr_t)bytes;
    }
}

int64_t pki_seq_swap_period(pk_type *type)
{
    int64_t width = pki_number_width(pki_object(type));
    int64_t period = width ? width : pki_object(pki_repeated_part(type))->size;
    return period <= PKI_SPAN_BYTES ? period : 0;
}

void pki_seq_swap(struct pki_window window, enum pki_direction direction, pk_type *type)
{
    if (pki_number_width(pki_object(type)) == 1) {
        pki_seq_copy(&window, direction);
        return;
    }
    struct swapping s; /* its shuffle is large, and is left as it is */
    s.direction = direction;
    pki_numbers_open(&s.numbers, type);
    if (s.numbers.record)
        cut_at_records(&s, window);
    else
        pki_cut_window(&window, swap_items, &s);
}

void pki_seq_swap_rows(struct pki_rows rows, pk_type *type)
{
    const int64_t width = pki_number_width(pki_object(type));
    if (width > 1) {
        const struct pki_swap swap = pki_swap_for(width);
        pki_kernels.swapping.rows(&rows, &swap);
        return;
    }
    struct pki_numbers numbers;
    if (width == 0)
        pki_numbers_open(&numbers, type);
    for (; rows.count > 0; rows.count--) {
        if (width == 0)
            pki_swap_packed(&numbers, rows.to, rows.from, rows.bytes);
        else
            memcpy((void *)rows.to, (const void *)rows.from, (size_t)rows.bytes);
        rows.to += (uintptr_t)rows.to_stride, rows.from += (uintptr_t)rows.from_stride;
    }
}
