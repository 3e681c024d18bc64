#include "select.h"

#include <string.h>

#include "backend/seq/strategy/strategy.h"

enum { MOST_RUNS = 1024, FURTHEST = 1 << 30 };

struct run {
    int32_t to, from, bytes;
};

/* The runs in the order of their destinations, and how far they have been written. */
struct selection {
    struct pki_assembler *assembler;
    enum pki_direction direction;
    int32_t bytes;
    int widest_move, vector, group; /* bytes */

    bool is_possible;
    int count, next;
    int32_t done; /* of the next run */
    struct run runs[MOST_RUNS];
};

/* ---- Listing the runs ---- */

static void add_run(void *context, uintptr_t user, uintptr_t packed, int64_t bytes)
{
    struct selection *s = context;
    bool packs = s->direction == PKI_PACK;
    struct run run = {(int32_t)(packs ? packed : user), (int32_t)(packs ? user : packed),
                      (int32_t)bytes};
    s->is_possible &= s->count < MOST_RUNS && pki_magnitude((int64_t)user) < FURTHEST;
    if (!s->is_possible)
        return;
    int slot = s->count++;
    for (; slot > 0 && s->runs[slot - 1].to > run.to; slot--)
        s->runs[slot] = s->runs[slot - 1];
    s->runs[slot] = run;
}

/* Also gives up on runs whose destinations overlap, since sorting has lost their order; and finds
 * the widest group that splits no run. */
static void join_neighbours(struct selection *s)
{
    int32_t bits = 4;
    struct run *last = s->runs;
    for (const struct run *run = s->runs + 1; run < s->runs + s->count; run++) {
        s->is_possible &= run->to >= last->to + last->bytes;
        if (run->to == last->to + last->bytes && run->from == last->from + last->bytes)
            last->bytes += run->bytes;
        else
            *++last = *run;
    }
    s->count = (int)(last - s->runs) + 1;
    for (const struct run *run = s->runs; run <= last; run++)
        bits |= run->to | run->from | run->bytes;
    s->group = bits & -bits;
}

/* What is left of a run. */
static struct run run_at(const struct selection *s, int i)
{
    struct run run = s->runs[i];
    int32_t done = i == s->next ? s->done : 0;
    return (struct run){run.to + done, run.from + done, run.bytes - done};
}

static void skip_to(struct selection *s, int32_t to)
{
    while (s->next < s->count && s->runs[s->next].to + s->runs[s->next].bytes <= to)
        s->next++;
    s->done = s->next < s->count ? (int32_t)pki_max(to - s->runs[s->next].to, 0) : 0;
}

/* Whether some source bytes lie between two that are data, and less than a page apart. It looks
 * only at the runs around the next. */
static bool may_read(const struct selection *s, int32_t from, int32_t bytes)
{
    enum { NEARBY = 2 * PKI_PERMUTE_BYTES };
    if (s->direction == PKI_UNPACK)
        return from >= 0 && from + bytes <= s->bytes;
    int64_t below = -(int64_t)FURTHEST * 2, above = (int64_t)FURTHEST * 2, last = from + bytes - 1;
    for (int64_t i = pki_max(s->next - NEARBY, 0); i < pki_min(s->next + NEARBY, s->count); i++) {
        int64_t low = s->runs[i].from, high = low + s->runs[i].bytes - 1;
        below = low <= from ? pki_max(below, pki_min(high, from)) : below;
        above = high >= last ? pki_min(above, pki_max(low, last)) : above;
    }
    return !PKI_READS_EXACTLY && above - below < PKI_SMALLEST_PAGE;
}

/* ---- Plain moves ---- */

static int power_above(int32_t bytes)
{
    return bytes == 1 ? 1 : 2 << pki_log2(bytes - 1);
}

/* An odd end is one move that overlaps the one before. In a packed buffer, it may instead spill
 * into what is written next. Returns the number of moves. */
static int move_run(const struct selection *s, struct run run, bool emits)
{
    int moves = 0;
    for (int32_t done = 0, width; done < run.bytes; done += width, moves++) {
        int32_t left = run.bytes - done;
        width = (int32_t)pki_min(power_above(left), s->widest_move);
        if (width > left && done > 0)
            done = run.bytes - width;
        else if (width > left && !(s->direction == PKI_PACK && run.to + width <= s->bytes &&
                                   width <= PKI_LANE_BYTES && may_read(s, run.from, width)))
            width /= 2;
        if (emits)
            pki_x86_move(s->assembler, run.to + done, run.from + done, width);
    }
    return moves;
}

static bool joins_next(const struct selection *s, int i)
{
    return s->direction == PKI_PACK && i + 1 < s->count && run_at(s, i).bytes == 8 &&
           s->runs[i + 1].bytes == 8;
}

static double emit_moves(struct selection *s)
{
    struct run run = run_at(s, s->next);
    bool joins = joins_next(s, s->next);
    if (joins)
        pki_x86_join(s->assembler, run.to, run.from, s->runs[s->next + 1].from);
    double cost = joins ? PKI_COST_JOIN : move_run(s, run, true) * PKI_COST_ROUTINE_MOVE;
    s->next += 1 + joins;
    s->done = 0;
    return cost;
}

/* Of the runs that start in the next vector, for as much of each as lies in it. */
static double cost_of_moves(const struct selection *s)
{
    double cost = 0;
    int32_t end = run_at(s, s->next).to + s->vector;
    for (int i = s->next; i < s->count && s->runs[i].to < end; i++) {
        struct run run = run_at(s, i);
        double share = (double)pki_min(run.bytes, end - run.to) / run.bytes;
        cost += share * (joins_next(s, i) ? PKI_COST_JOIN / 2.0
                                          : move_run(s, run, false) * PKI_COST_ROUTINE_MOVE);
    }
    return cost;
}

/* ---- Gathers ---- */

/* Adds a source vector that starts at the lowest of the `missing` groups. If that would read past
 * the data, the vector moves down, to end with its last group. Returns whether it may be read
 * whole. */
static bool add_source(const struct selection *s, const int32_t *from, uint64_t missing,
                       struct pki_vector_gather *gather)
{
    int32_t start = INT32_MAX, end = INT32_MIN;
    struct pki_vector_source *source = &gather->sources[gather->source_count++];
    *source = (struct pki_vector_source){0};
    for (uint64_t left = missing; left; left &= left - 1)
        start = (int32_t)pki_min(start, from[__builtin_ctzll(left)]);
    for (uint64_t left = missing; left; left &= left - 1) {
        int32_t its = from[__builtin_ctzll(left)];
        source->to_mask |= its - s->vector < start ? pki_lowest_bit(left) : 0;
        end = its - s->vector < start ? (int32_t)pki_max(end, its + gather->group) : end;
    }
    bool is_whole = may_read(s, start, s->vector);
    if (!is_whole && (is_whole = may_read(s, end - s->vector, s->vector)))
        start = end - s->vector;

    source->from = start;
    source->from_mask = is_whole ? UINT64_MAX >> (64 - s->vector / gather->group) : 0;
    for (uint64_t left = source->to_mask; left; left &= left - 1) {
        int i = __builtin_ctzll(left), pick = (from[i] - start) / gather->group;
        gather->picks[(ptrdiff_t)i * gather->group] = (uint8_t)pick;
        source->from_mask |= (uint64_t)1 << pick;
    }
    return is_whole;
}

/* For the next vector of the destination. Gives its cost, which may stop growing at `limit`. */
static double plan_gather(const struct selection *s, double limit, struct pki_vector_gather *gather)
{
    const bool has_masks = s->vector == PKI_PERMUTE_BYTES;
    const int group = gather->group = s->vector > PKI_LANE_BYTES ? s->group : 1;
    int32_t from[PKI_PERMUTE_BYTES];
    gather->to = run_at(s, s->next).to;
    gather->to_mask = 0;
    gather->source_count = 0;
    memset(gather->picks, 0, sizeof gather->picks);
    for (int i = s->next; i < s->count && s->runs[i].to - s->vector < gather->to; i++) {
        struct run run = run_at(s, i);
        for (int32_t at = 0, to = run.to - gather->to; at < run.bytes && to + at < s->vector;
             at += group) {
            from[(to + at) / group] = run.from + at;
            gather->to_mask |= (uint64_t)1 << (to + at) / group;
        }
    }

    bool is_full = __builtin_popcountll(gather->to_mask) * group == s->vector;
    double cost = !has_masks ? (is_full ? PKI_COST_ROUTINE_SHUFFLE : HUGE_VAL)
                  : is_full  ? PKI_COST_VECTOR_STORE
                             : PKI_COST_MASKED_STORE;
    for (uint64_t missing = gather->to_mask; missing && cost < limit;
         missing &= ~gather->sources[gather->source_count - 1].to_mask) {
        bool is_whole = add_source(s, from, missing, gather);
        cost += !has_masks ? (is_whole ? PKI_COST_ROUTINE_SHUFFLE : HUGE_VAL)
                : is_whole ? PKI_COST_VECTOR_SOURCE
                           : PKI_COST_MASKED_SOURCE;
    }
    return cost;
}

/* ---- The choice ---- */

static double emit_next(struct selection *s)
{
    struct pki_vector_gather gather;
    double by_moves = cost_of_moves(s), by_gather = plan_gather(s, by_moves, &gather);
    if (by_gather >= by_moves)
        return emit_moves(s);
    pki_x86_gather(s->assembler, &gather, s->vector);
    skip_to(s, gather.to + s->vector);
    return by_gather;
}

double pki_select_instructions(struct pki_assembler *assembler, struct pki_window window,
                               enum pki_direction direction)
{
    struct selection s; /* large, so it is not cleared */
    s.assembler = assembler, s.direction = direction, s.bytes = (int32_t)window.bytes;
    s.is_possible = true, s.count = s.next = s.done = 0;
    pki_x86_begin(assembler, direction, (int64_t)window.user, s.bytes);
    window.user = 0;
    pki_visit_runs(window, add_run, &s);
    if (s.is_possible)
        join_neighbours(&s);
    if (!s.is_possible)
        return HUGE_VAL;

    const struct pki_permute_kernels *permutes = &pki_kernels.permutes[0][pki_log2(s.group)];
    s.vector = permutes->several.kernel && !permutes->is_emulated ? PKI_PERMUTE_BYTES
               : s.group == 4                                     ? 2 * PKI_LANE_BYTES
                                                                  : PKI_LANE_BYTES;
    s.widest_move = pki_kernels.blocks[PKI_ROW_CLASS].vector_bytes;
    double cost = 0;
    while (s.next < s.count && !assembler->is_full)
        cost += emit_next(&s);
    pki_x86_end(assembler);
    return assembler->is_full ? HUGE_VAL : cost;
}
