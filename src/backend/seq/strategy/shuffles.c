/* A pattern, by a program that builds each 16 bytes of the destination from up to four 16-byte
 * loads and a byte shuffle of each.
 *
 * The loads lie between the step's lowest and highest source bytes. If those are less than 16 bytes
 * apart, a load reaches into the items that follow, as does the store of a short step into the
 * packed stream. So a pass stops `reserve` items early, and plain moves do the remainder. */
#include <string.h>

#include "program.h"

enum { NO_BYTE = 0x80, MAX_BYTES = PKI_MAX_PLANES * PKI_LANE_BYTES };

struct byte {
    int64_t to, from;
};

/* Where loads may start. */
struct load_range {
    int64_t lowest, highest;
};

static int64_t items_to_cover(int64_t bytes, int64_t stride)
{
    return (bytes + pki_max(stride, -stride) - 1) / pki_max(stride, -stride);
}

/* As many items as fill a store. Packing may store past a step's end, since the next overwrites
 * that; so it takes fewer items if that saves a load. */
static int64_t choose_step(const struct pki_pattern *pattern)
{
    int64_t full = PKI_LANE_BYTES / pattern->packed_stride;
    int64_t per_load = pki_min(pki_items_within(pattern->from, PKI_LANE_BYTES), full);
    if (!pattern->to_stream || per_load == 0 ||
        (full * pattern->size == PKI_LANE_BYTES && full <= per_load * PKI_PASS_MOVES))
        return full;
    return pki_min(full / per_load, PKI_PASS_MOVES) * per_load;
}

/* Lists a step's bytes by ascending destination: an insertion sort, as most come in order. */
static void list_bytes(const struct pki_pattern *pattern, int64_t step, struct byte *bytes)
{
    int64_t count = 0;
    for (int64_t item = 0; item < step; item++)
        for (int f = 0; f < pattern->field_count; f++)
            for (int64_t i = 0; i < pattern->fields[f].bytes; i++) {
                struct byte byte = {item * pattern->to.stride + pattern->fields[f].to + i,
                                    item * pattern->from.stride + pattern->fields[f].from + i +
                                        pki_swap_distance(pattern, count - item * pattern->size)};
                int64_t slot = count++;
                for (; slot > 0 && bytes[slot - 1].to > byte.to; slot--)
                    bytes[slot] = bytes[slot - 1];
                bytes[slot] = byte;
            }
}

/* Finds where 16-byte loads may start, and how many later items they reach into. */
static bool find_load_range(struct pki_stepping from, struct load_range *range, int64_t *reserve)
{
    *range = (struct load_range){from.low, from.high - PKI_LANE_BYTES};
    *reserve = 0;
    if (range->highest >= range->lowest)
        return true;
    if (from.stride == 0)
        return false;

    *reserve = items_to_cover(range->lowest - range->highest, from.stride);
    range->lowest = range->highest = from.stride > 0 ? range->lowest : range->highest;
    return true;
}

/* Fills a pass for `count` bytes that are neighbours in the destination. Returns the number of
 * loads, or 0 if they need too many. */
static int fill_pass(struct pki_pass *pass, const struct byte *bytes, int64_t count,
                     struct load_range range)
{
    *pass = (struct pki_pass){.to = {bytes[0].to}};
    memset(pass->picks, NO_BYTE, sizeof pass->picks);
    uint32_t missing = (1U << count) - 1;

    for (int load = 0; load < PKI_PASS_MOVES; load++) {
        int64_t start = range.highest;
        for (int i = 0; i < count; i++)
            if (missing >> i & 1)
                start = pki_min(start, bytes[i].from);
        start = pki_max(start, range.lowest);

        pass->from[load] = start;
        for (int i = 0; i < count; i++)
            if (missing >> i & 1 && bytes[i].from - start < PKI_LANE_BYTES) {
                pass->picks[load * PKI_LANE_BYTES + i] = (uint8_t)(bytes[i].from - start);
                missing &= ~(1U << i);
            }
        if (!missing) {
            pass->kernel = pki_kernels.shuffles[load].kernel;
            return load + 1;
        }
    }
    return 0;
}

/* Returns the cost, as a strategy does. */
static double draft(const struct pki_pattern *pattern, double limit, struct pki_passes *passes)
{
    int64_t step = choose_step(pattern), count = step * pattern->size, reserve;
    bool spills = pattern->to_stream && count < PKI_LANE_BYTES;
    bool share_loads = pki_magnitude(pattern->from.stride) <
                       (uint64_t)(pattern->from.high - pattern->from.low) + PKI_LANE_BYTES;
    int64_t least = PKI_COST_SHUFFLE_STORE + (share_loads ? 1 : step) * PKI_COST_SHUFFLE_LOAD;
    struct load_range range;
    if (!pattern->may_read_gaps || step == 0 || step > pattern->items ||
        (!spills && count % PKI_LANE_BYTES != 0) || (double)least >= limit * (double)step ||
        !find_load_range(pki_widen(pattern->from, step), &range, &reserve))
        return HUGE_VAL;
    if (spills)
        reserve = pki_max(reserve, items_to_cover(PKI_LANE_BYTES - count, pattern->size));

    struct byte bytes[MAX_BYTES] = {{0}};
    list_bytes(pattern, step, bytes);
    int64_t stored = pki_min(count, PKI_LANE_BYTES), cost = 0;
    passes->count = 0;
    for (const struct byte *first = bytes; first < bytes + count; first += stored) {
        struct pki_pass *pass = &passes->all[passes->count++];
        bool has_gap = first[stored - 1].to - first->to >= stored;
        int loads = has_gap ? 0 : fill_pass(pass, first, stored, range);
        if (loads == 0)
            return HUGE_VAL;
        if (first == bytes)
            passes->name = pki_kernels.shuffles[loads - 1].name;
        pass->step = step;
        pass->reserve = reserve;
        pass->to_step = step * pattern->to.stride;
        pass->from_step = step * pattern->from.stride;
        cost += PKI_COST_SHUFFLE_STORE + loads * PKI_COST_SHUFFLE_LOAD;
    }
    return (double)cost / (double)step;
}

double pki_shuffles_cost(const struct pki_problem *problem, double limit)
{
    if (!pki_kernels.shuffles->kernel)
        return HUGE_VAL;
    struct pki_passes passes;
    double cost = draft(problem->pattern, limit, &passes);
    /* The cost leaves out the remainder, so a permute that pays at all is faster. */
    if (cost >= limit || (limit < HUGE_VAL && pki_permutes_cost(problem, HUGE_VAL) <= limit))
        return HUGE_VAL;
    return pki_moves_cost(problem, HUGE_VAL) < HUGE_VAL ? cost : HUGE_VAL;
}

const struct pki_binding *pki_shuffles_bind(const struct pki_problem *problem)
{
    struct pki_passes passes, remainder;
    draft(problem->pattern, HUGE_VAL, &passes);
    pki_draft_moves(problem->pattern, &remainder);
    return pki_bind_program(problem, &passes, &remainder);
}
