/* A pattern, by AVX-512 permutes: one for each 64 bytes of a step's destination. Masks select just
 * the payload, so they read and write exactly. */
#include <string.h>

#include "strategy.h"

enum { MAX_PERMUTES = 8, MAX_GROUPS = 256, WIDEST_GROUP = 4 };

/* The largest aligned group, of up to 8 bytes, that no field and no stride splits. */
static int granule_of(const struct pki_pattern *pattern)
{
    int64_t bits = pattern->to.stride | pattern->from.stride | (pattern->mirrors ? 1 : 8);
    for (int i = 0; i < pattern->field_count; i++)
        bits |= (pattern->fields[i].to - pattern->to.low) |
                (pattern->fields[i].from - pattern->from.low) | pattern->fields[i].bytes;
    return (int)pki_lowest_bit((uint64_t)bits);
}

static const struct pki_permute_kernels *kernels_for(int loads, int group_log2)
{
    return &pki_kernels.permutes[loads - 1][group_log2];
}

static double cost_of_permute(int loads, int group_log2)
{
    int kind = kernels_for(loads, group_log2)->is_emulated ? 0 : group_log2 < 2 ? 1 : 2;
    return pki_permute_costs[loads - 1][kind];
}

/* The step that is cheapest for a single permute, with its cost per item; or 0. */
static int64_t single_step(const struct pki_pattern *pattern, int group_log2, double *cost)
{
    int64_t best = 0,
            most = pki_min(pki_items_within(pattern->to, PKI_PERMUTE_BYTES), pattern->items);
    *cost = HUGE_VAL;
    for (int64_t loads = 1, step = 0; loads <= PKI_MAX_LOADS && step < most; loads++) {
        step = pki_min(most, pki_items_within(pattern->from, loads * PKI_PERMUTE_BYTES));
        double whole = cost_of_permute((int)loads, group_log2) +
                       (step * pattern->to.stride % PKI_PERMUTE_BYTES ? PKI_COST_SPLIT_STORE : 0);
        if (whole < *cost * (double)step)
            best = step, *cost = whole / (double)step;
    }
    return best;
}

/* If one side is pixels of a few equal fields, and the other has a plane for each, the width of a
 * field. Otherwise 0. */
static int64_t width_of_planes(const struct pki_pattern *pattern)
{
    int64_t width = pki_min(pattern->to.stride, pattern->from.stride);
    bool fits = pattern->field_count > 1 && pattern->field_count <= PKI_MAX_PLANES &&
                width <= PKI_PERMUTE_BYTES &&
                pki_max(pattern->to.stride, pattern->from.stride) == pattern->size;
    bool reads_pixels = pattern->from.stride > width;
    for (int i = 0; i < pattern->field_count; i++) {
        const struct pki_field *f = &pattern->fields[i];
        fits &= f->bytes == width && (reads_pixels ? f->from : f->to) == i * width;
    }
    return fits ? width : 0;
}

/* ---- Covering a step with permutes ---- */

struct group {
    int64_t to, from;
    uint8_t owner;
};

struct groups {
    int log2, count;
    struct group all[MAX_GROUPS];
};

static void list_groups(const struct pki_pattern *pattern, int64_t step, struct groups *groups)
{
    struct group *next = groups->all;
    for (int64_t item = 0, before = 0; item < step; item++, before = 0)
        for (const struct pki_field *f = pattern->fields;
             f < pattern->fields + pattern->field_count; before += f++->bytes)
            for (int64_t at = 0; at < f->bytes; at += 1 << groups->log2)
                *next++ = (struct group){item * pattern->to.stride + f->to + at,
                                         item * pattern->from.stride + f->from + at +
                                             pki_swap_distance(pattern, before + at),
                                         (uint8_t)item};
    groups->count = (int)(next - groups->all);
}

/* The lowest source of the groups that go to the permute's destination; INT64_MAX if none does. */
static int64_t lowest_source(const struct pki_permute *p, const struct groups *groups)
{
    int64_t start = INT64_MAX;
    for (int i = 0; i < groups->count; i++)
        if (groups->all[i].to - p->to < PKI_PERMUTE_BYTES)
            start = pki_min(start, groups->all[i].from);
    return start;
}

/* Adds a load from `start`, and takes the groups that it supplies off the list. */
static void add_load(struct pki_permute *p, int load, int64_t start, struct groups *groups)
{
    const int log2 = groups->log2;
    int kept = 0;
    uint64_t to_mask = 0, from_mask = 0;
    for (int i = 0, count = groups->count; i < count; i++) {
        struct group group = groups->all[i];
        int64_t to = (group.to - p->to) >> log2, from = (group.from - start) >> log2;
        if (from < 0 || (to | from) >= PKI_PERMUTE_BYTES >> log2) {
            groups->all[kept++] = group;
            continue;
        }
        p->picks[to << log2] = (uint8_t)(from + (load % 2 ? PKI_PERMUTE_BYTES >> log2 : 0));
        p->to_owners[to] = group.owner;
        if (!(from_mask >> from & 1)) /* a source that items share belongs to the first */
            p->from_owners[load][from] = group.owner;
        to_mask |= (uint64_t)1 << to, from_mask |= (uint64_t)1 << from;
    }
    groups->count = kept;
    p->from[load] = start;
    p->from_masks[load] = from_mask;
    p->to_mask |= to_mask;
    p->upper_mask |= load >= 2 ? to_mask : 0;
}

/* Takes the groups with the lowest destinations off the list, and returns the number of loads. All
 * permutes of a `square` pattern have the same loads: the pixels, or the start of each plane. */
static int fill_permute(struct pki_permute *p, struct groups *groups,
                        const struct pki_pattern *square)
{
    *p = (struct pki_permute){.to = INT64_MAX};
    memset(p->to_owners, PKI_NO_OWNER, sizeof p->to_owners);
    memset(p->from_owners, PKI_NO_OWNER, sizeof p->from_owners);
    for (int i = 0; i < groups->count; i++)
        p->to = pki_min(p->to, groups->all[i].to);
    int loads = 0;
    for (; loads < (square ? square->field_count : PKI_MAX_LOADS); loads++) {
        int64_t start = !square                               ? lowest_source(p, groups)
                        : square->from.stride == square->size ? (int64_t)loads * PKI_PERMUTE_BYTES
                                                              : square->fields[loads].from;
        if (start == INT64_MAX)
            break;
        add_load(p, loads, start, groups);
    }
    for (int i = loads; i < PKI_MAX_LOADS; i++)
        p->from[i] = p->from[0]; /* an empty load from an unmapped page is slow */
    return loads;
}

/* ---- The strategy ---- */

/* How a pattern is cut into steps. */
struct steps {
    int granule, group_log2;
    int64_t items;
    bool is_square;
    double cost; /* per item; 0 if only the permutes themselves can tell */
};

static struct steps steps_of(const struct pki_pattern *pattern)
{
    struct steps steps = {granule_of(pattern)};
    steps.group_log2 = pki_log2(pki_min(steps.granule, WIDEST_GROUP));
    steps.items = single_step(pattern, steps.group_log2, &steps.cost);
    if (steps.items > 0)
        return steps;

    /* One permute is not enough. A step is then one wide item, or one vector of each plane. */
    int64_t width = width_of_planes(pattern);
    steps.items = width ? pki_min(PKI_PERMUTE_BYTES / width, pattern->items) : 1;
    steps.is_square = steps.items * width == PKI_PERMUTE_BYTES;
    steps.cost = 0;
    if (steps.is_square) /* its permutes share their loads */
        steps.cost = pattern->field_count *
                     cost_of_permute(pattern->field_count - 1, steps.group_log2) /
                     (double)steps.items;
    return steps;
}

/* Fills in the permutes, their count and their loads. False if they would be too many. */
static bool cover_step(const struct pki_pattern *pattern, struct steps steps,
                       struct pki_permutation *p)
{
    struct groups groups;
    groups.log2 = steps.group_log2;
    if ((steps.items * pattern->size) >> groups.log2 > MAX_GROUPS)
        return false;
    list_groups(pattern, steps.items, &groups);
    for (p->count = 0, p->loads = 1; groups.count > 0 && p->count < MAX_PERMUTES; p->count++)
        p->loads = (int)pki_max(p->loads, fill_permute(&p->permutes[p->count], &groups,
                                                       steps.is_square ? pattern : NULL));
    return groups.count == 0;
}

double pki_permutes_cost(const struct pki_problem *problem, double limit)
{
    if (!kernels_for(1, 0)->several.kernel)
        return HUGE_VAL;
    struct steps steps = steps_of(problem->pattern);
    if (steps.cost > 0)
        return steps.cost;
    double fewest = (double)problem->pattern->size / PKI_PERMUTE_BYTES; /* per item */
    if (fewest * cost_of_permute(1, steps.group_log2) >= limit)
        return HUGE_VAL;

    PKI_DRAFT(struct pki_permutation, struct pki_permute, MAX_PERMUTES) draft;
    struct pki_permutation *p = &draft.table;
    if (!cover_step(problem->pattern, steps, p) ||
        (problem->node->kind == PK_NODE_LIST && p->count > 1))
        return HUGE_VAL;
    double each =
        cost_of_permute(p->loads, steps.group_log2) + (p->count > 1 ? PKI_COST_PERMUTE_TABLES : 0);
    return p->count * each / (double)steps.items;
}

static inline pk_status several(enum pki_direction direction, const struct pki_node *node,
                                uintptr_t user, uintptr_t packed, int64_t first, int64_t count,
                                const struct pki_binding *binding)
{
    assert(node->kind == PK_NODE_LOOP && pki_has_items(node, first, count));
    const struct pki_permutation *p = (const struct pki_permutation *)binding;
    user += (uintptr_t)(first * node->stride);
    return direction == PKI_PACK ? p->kernel(p, packed, user, count)
                                 : p->kernel(p, user, packed, count);
}

PKI_BOTH_DIRECTIONS(several)

const struct pki_binding *pki_permutes_bind(const struct pki_problem *problem)
{
    const struct pki_pattern *pattern = problem->pattern;
    const struct steps steps = steps_of(pattern);
    PKI_DRAFT(struct pki_permutation, struct pki_permute, MAX_PERMUTES) draft;
    struct pki_permutation *p = &draft.table;
    *p = (struct pki_permutation){.step = steps.items,
                                  .beyond_cache = PKI_BEYOND_CACHE_BYTES / pki_footprint(pattern),
                                  .to_step = steps.items * pattern->to.stride,
                                  .from_step = steps.items * pattern->from.stride,
                                  .granule = steps.granule,
                                  .is_square = steps.is_square};
    bool is_listed = problem->node->kind == PK_NODE_LIST;
    if (!cover_step(pattern, steps, p) || (is_listed && p->count > 1))
        return NULL;

    const struct pki_permute_kernels *kernels = kernels_for(p->loads, steps.group_log2);
    p->kernel = kernels->several.kernel;
    if (p->count > 1) {
        p->binding.kernel = PKI_IN_DIRECTION(problem->direction, several);
        p->binding.name = kernels->several.name;
    } else {
        p->binding =
            (is_listed ? &kernels->listed : &kernels->single)->bindings[problem->direction];
        p->binding.kind = PKI_SINGLE_PERMUTE;
    }
    return pki_share_binding(&p->binding, sizeof *p + (size_t)p->count * sizeof *p->permutes);
}
