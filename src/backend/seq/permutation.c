#include "permutation.h"

#include <math.h>
#include <string.h>

#include "general.h"
#include "tier.h"
#include "tuning.h"

enum { MOST_PERMUTES = 8, MOST_GROUPS = 256, WIDEST_GROUP = 4 };

/* The largest aligned group, of up to 8 bytes, that no field and no stride splits. */
static int grain_of(const struct pki_pattern *pattern)
{
    int64_t bits = pattern->to.stride | pattern->from.stride | 8;
    for (int i = 0; i < pattern->field_count; i++)
        bits |= (pattern->fields[i].to - pattern->to.low) |
                (pattern->fields[i].from - pattern->from.low) | pattern->fields[i].bytes;
    return (int)(bits & -bits);
}

static const struct pki_permute_kernels *kernels_for(int windows, int group_log2)
{
    return &pki_seq_kernels()->permutes[windows - 1][group_log2];
}

static double cost_of_permute(int windows, int group_log2)
{
    int kind = kernels_for(windows, group_log2)->is_emulated ? 0 : group_log2 < 2 ? 1 : 2;
    return pki_permute_costs[pki_max(windows, 1) - 1][kind];
}

/* The step that is cheapest for a single permute, with its cost per element; or 0. */
static int64_t single_step(const struct pki_pattern *pattern, int group_log2, double *cost)
{
    int64_t best = 0,
            most = pki_min(pki_elements_within(pattern->to, PKI_WINDOW_BYTES), pattern->elements);
    *cost = HUGE_VAL;
    for (int64_t windows = 1, step = 0; windows <= PKI_MOST_WINDOWS && step < most; windows++) {
        step = pki_min(most, pki_elements_within(pattern->from, windows * PKI_WINDOW_BYTES));
        double whole = cost_of_permute((int)windows, group_log2) +
                       (step * pattern->to.stride % PKI_WINDOW_BYTES ? PKI_COST_SPLIT_STORE : 0);
        if (whole < *cost * (double)step)
            best = step, *cost = whole / (double)step;
    }
    return best;
}

/* If one side is pixels of a few equal fields, and the other a plane for each, their width; or 0.
 */
static int64_t width_of_planes(const struct pki_pattern *pattern)
{
    int64_t width = pki_min(pattern->to.stride, pattern->from.stride);
    bool fits = pattern->field_count > 1 && pattern->field_count <= PKI_MOST_PLANES &&
                width <= PKI_WINDOW_BYTES &&
                pki_max(pattern->to.stride, pattern->from.stride) == pattern->size;
    bool reads_pixels = pattern->from.stride > width;
    for (int i = 0; i < pattern->field_count; i++) {
        const struct pki_field *f = &pattern->fields[i];
        fits &= f->bytes == width && (reads_pixels ? f->from : f->to) == i * width;
    }
    return fits ? width : 0;
}

/* ---- Covering a step with windows ---- */

struct group {
    int64_t to, from;
    uint8_t owner;
};

struct groups {
    int log2, count;
    struct group all[MOST_GROUPS];
};

static void list_groups(const struct pki_pattern *pattern, int64_t step, struct groups *groups)
{
    struct group *next = groups->all;
    for (int64_t element = 0; element < step; element++)
        for (const struct pki_field *f = pattern->fields;
             f < pattern->fields + pattern->field_count; f++)
            for (int64_t at = 0; at < f->bytes; at += 1 << groups->log2)
                *next++ =
                    (struct group){element * pattern->to.stride + f->to + at,
                                   element * pattern->from.stride + f->from + at, (uint8_t)element};
    groups->count = (int)(next - groups->all);
}

/* The lowest source of the groups that go to the permute's destination; INT64_MAX if none does. */
static int64_t lowest_source(const struct pki_permute *p, const struct groups *groups)
{
    int64_t start = INT64_MAX;
    for (int i = 0; i < groups->count; i++)
        if (groups->all[i].to - p->to < PKI_WINDOW_BYTES)
            start = pki_min(start, groups->all[i].from);
    return start;
}

/* Takes the groups that the window serves off the list. */
static void add_window(struct pki_permute *p, int window, int64_t start, struct groups *groups)
{
    const int log2 = groups->log2;
    int kept = 0;
    uint64_t to_mask = 0, from_mask = 0;
    for (int i = 0, count = groups->count; i < count; i++) {
        struct group group = groups->all[i];
        int64_t to = (group.to - p->to) >> log2, from = (group.from - start) >> log2;
        if (from < 0 || (to | from) >= PKI_WINDOW_BYTES >> log2) {
            groups->all[kept++] = group;
            continue;
        }
        p->picks[to << log2] = (uint8_t)(from + (window % 2 ? PKI_WINDOW_BYTES >> log2 : 0));
        p->to_owners[to] = group.owner;
        if (!(from_mask >> from & 1)) /* a source that elements share belongs to the first */
            p->from_owners[window][from] = group.owner;
        to_mask |= (uint64_t)1 << to, from_mask |= (uint64_t)1 << from;
    }
    groups->count = kept;
    p->from[window] = start;
    p->from_masks[window] = from_mask;
    p->to_mask |= to_mask;
    p->late_mask |= window >= 2 ? to_mask : 0;
}

/* Serves the lowest destinations that are left, and returns the number of source windows. Those of
 * a square are the same each time: the pixels, or the start of each plane. */
static int fill_permute(struct pki_permute *p, struct groups *groups,
                        const struct pki_pattern *square)
{
    *p = (struct pki_permute){.to = INT64_MAX};
    memset(p->to_owners, PKI_NO_OWNER, sizeof p->to_owners);
    memset(p->from_owners, PKI_NO_OWNER, sizeof p->from_owners);
    for (int i = 0; i < groups->count; i++)
        p->to = pki_min(p->to, groups->all[i].to);
    int windows = 0;
    for (; windows < (square ? square->field_count : PKI_MOST_WINDOWS); windows++) {
        int64_t start = !square                               ? lowest_source(p, groups)
                        : square->from.stride == square->size ? (int64_t)windows * PKI_WINDOW_BYTES
                                                              : square->fields[windows].from;
        if (start == INT64_MAX)
            break;
        add_window(p, windows, start, groups);
    }
    for (int i = windows; i < PKI_MOST_WINDOWS; i++)
        p->from[i] = p->from[0]; /* an empty load from an unmapped page is slow */
    return windows;
}

bool pki_compile_permutation(struct pki_arena *arena, const struct pki_pattern *pattern,
                             double *cost, const struct pki_permutation **made)
{
    *made = NULL;
    struct groups groups;
    int grain = grain_of(pattern), count = 0, windows = 0;
    groups.log2 = pki_log2(pki_min(grain, WIDEST_GROUP));
    if (!kernels_for(1, groups.log2)->several.run)
        return true;

    double own_cost;
    int64_t step = single_step(pattern, groups.log2, &own_cost);
    int64_t width = step == 0 ? width_of_planes(pattern) : 0;
    if (step == 0) { /* a wide element goes alone, and planes by a window of each */
        step = width ? pki_min(PKI_WINDOW_BYTES / width, pattern->elements) : 1;
        own_cost = 0;
    }
    bool is_square = step * width == PKI_WINDOW_BYTES;
    if (own_cost >= *cost || (step * pattern->size) >> groups.log2 > MOST_GROUPS)
        return true;

    struct pki_permute permutes[MOST_PERMUTES];
    list_groups(pattern, step, &groups);
    while (groups.count > 0 && count < MOST_PERMUTES)
        windows = (int)pki_max(
            windows, fill_permute(&permutes[count++], &groups, is_square ? pattern : NULL));
    if (is_square) /* which loads each window once */
        own_cost = count * cost_of_permute(windows - 1, groups.log2);
    else
        own_cost = count * (cost_of_permute(windows, groups.log2) +
                            (count > 1 ? PKI_COST_PERMUTE_TABLES : 0));
    if (groups.count > 0 || own_cost >= *cost * (double)step)
        return true;

    size_t bytes = (size_t)count * sizeof *permutes;
    struct pki_permutation *p = pki_arena_allocate(arena, sizeof *p + bytes);
    if (!p)
        return false;
    *p = (struct pki_permutation){.kernels = kernels_for(windows, groups.log2),
                                  .step = step,
                                  .streamed = PKI_STREAMED_BYTES / pki_footprint(pattern),
                                  .to_step = step * pattern->to.stride,
                                  .from_step = step * pattern->from.stride,
                                  .count = count,
                                  .windows = windows,
                                  .grain = grain,
                                  .is_square = is_square};
    memcpy(p->permutes, permutes, bytes);
    *cost = own_cost / (double)step;
    *made = p;
    return true;
}

/* ---- Binding ---- */

static inline void in_turn(enum pki_direction direction, const struct pki_node *node,
                           uintptr_t user, uintptr_t packed, int64_t first, int64_t count)
{
    const struct pki_permutation *p = node->cpu[direction].table;
    user += (uintptr_t)(first * node->stride);
    p->kernels->several.run(p, direction == PKI_PACK ? packed : user,
                            direction == PKI_PACK ? user : packed, count);
}

PKI_BOTH_DIRECTIONS(in_turn)

struct pki_binding pki_permutation_binding(const struct pki_permutation *permutation,
                                           pk_node_kind kind, enum pki_direction direction)
{
    const struct pki_permute_kernels *kernels = permutation->kernels;
    if (permutation->count > 1)
        return (struct pki_binding){direction == PKI_PACK ? pack_in_turn : unpack_in_turn,
                                    permutation, kernels->several.name};
    const struct pki_leaf *leaf = kind == PK_NODE_LIST ? &kernels->listed : &kernels->single;
    return (struct pki_binding){leaf->run[direction], permutation, leaf->name, .is_permute = true};
}
