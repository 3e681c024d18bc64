/* The engine packs the source and unpacks into the target, and skips either pass if that side is
 * packed already. So an order costs the sum of two passes, each of which is estimated from the kind
 * of kernel that it would get; unless the engine would zip the two into one. No estimate affects
 * which bytes are moved. */
#include "order.h"

#include <math.h>

/* Costs are in about hundredths of a nanosecond. They were fitted, on AMD Zen 5, to timings of each
 * order of the benchmark's named views and of its random ones with seeds from 1000. */
enum {
    COST_VECTOR_BYTE = 1, /* of memory that a vector kernel goes over, gaps and all */
    COST_MOVE = 20,       /* a run by itself */
    COST_NEW_LINE = 6,    /* extra, if each run is in another cache line */
    COST_LOST_LINE = 45,  /* instead, if the line is evicted before its next run is due */
    COST_CALL = 320,      /* for each nest of the two inner loops */
    COST_MATRIX = 1800,   /* for each matrix of a transpose */
    COST_TILED_RUN = 4,
    COST_TILED_BYTE = 3,
    COST_UNTILED_RUN = 70,
    COST_ZIPPED_RUN = 33,
    COST_ZIPPED_CALL = 660,
    COST_BLOCKED_LINE = 20, /* instead of a lost one, since a zipped transpose goes by blocks */
};

/* Where the engine changes kernels, and what the first-level cache holds. */
enum {
    LINE_BYTES = 64,
    LINES_KEPT = 256,
    CACHE_WAYS = 8,
    ALIASED_STRIDE = 2048,
    TILE_BYTES = 32,
    MOST_PLANES = 4,
    FEWEST_ROWS = 8,
    LONG_COLUMN = 128,
    LONGEST_BOUNCED_COLUMN = 256 << 10, /* in bytes, between two typed sides */
    SHORT_LOOP = 16,
    LONG_LOOP = 32,
    ZIPPED_WIDE_RUN = 16,
    ZIPPED_RUN = 8,
    ZIPPED_PITCH = 32,
};

/* One side as the engine sees it: loops around a run of contiguous bytes. */
struct nest {
    int64_t run;
    bool is_solid;
    int depth;
    struct loop {
        int64_t count, stride;
    } loops[PKP_MOST_AXES]; /* from the innermost */
};

static void find_nest(const struct pkp_axes *axes, enum pkp_side side, struct pkp_item item,
                      struct nest *nest)
{
    nest->run = item.size;
    nest->is_solid = item.is_solid;
    nest->depth = 0;
    for (int i = axes->ndim - 1; i >= 0; i--) {
        const struct loop next = {axes->axis[i].count, axes->axis[i].strides[side]};
        struct loop *inner = nest->depth > 0 ? &nest->loops[nest->depth - 1] : NULL;
        if (!inner && item.is_solid && next.stride == nest->run)
            nest->run *= next.count;
        else if (inner && next.stride == inner->count * inner->stride)
            inner->count *= next.count;
        else
            nest->loops[nest->depth++] = next;
    }
}

/* ---- The cost of one run ---- */

/* If an outer loop goes from each run to its neighbour in memory, that is a transpose, and may get
 * kernels that leave stream order. Gives the loop's level, or 0; and the runs of a column. */
static int find_columns(const struct nest *nest, int64_t longest_column, int64_t *column)
{
    int level = 1;
    *column = nest->loops[0].count;
    for (; level < nest->depth && nest->loops[level].stride != nest->run; level++)
        *column *= nest->loops[level].count;
    return level < nest->depth && nest->is_solid && nest->run < LINE_BYTES &&
                   *column <= longest_column / nest->run
               ? level
               : 0;
}

/* Negative if it would get no such kernel. */
static double cost_as_transpose(const struct nest *nest, int64_t longest_column)
{
    const int64_t run = nest->run, rows = nest->loops[0].count;
    int64_t column;
    const int level = find_columns(nest, longest_column, &column);
    if (level == 0)
        return -1;

    const int64_t columns = nest->loops[level].count;
    const double set_up = COST_MATRIX / ((double)rows * (double)columns);
    const bool has_tiles = run < TILE_BYTES && (run & (run - 1)) == 0;
    if (level == 1 && columns <= MOST_PLANES && rows >= FEWEST_ROWS &&
        llabs(nest->loops[0].stride) == columns * run)
        return (double)(COST_TILED_BYTE * run);
    if (has_tiles && pkp_min(rows, columns) * run >= TILE_BYTES)
        return set_up + (double)(COST_TILED_RUN + COST_TILED_BYTE * run);
    return rows >= FEWEST_ROWS && (column >= LONG_COLUMN || !has_tiles) ? set_up + COST_UNTILED_RUN
                                                                        : -1;
}

static double cost_of_lines(const struct nest *nest)
{
    const struct loop inner = nest->loops[0];
    if (llabs(inner.stride) < LINE_BYTES)
        return 0;
    if (inner.stride % ALIASED_STRIDE == 0 && inner.count > CACHE_WAYS)
        return COST_LOST_LINE;
    int64_t lines = inner.count;
    for (int level = 1; level < nest->depth; lines *= nest->loops[level++].count)
        if (llabs(nest->loops[level].stride) < LINE_BYTES)
            return lines > LINES_KEPT ? COST_LOST_LINE : COST_NEW_LINE;
    return COST_NEW_LINE;
}

/* Vector kernels take a long inner loop, or else a short one as the item of the next. */
static double cost_in_order(const struct nest *nest)
{
    const struct loop inner = nest->loops[0];
    const struct loop outer = nest->depth > 1 ? nest->loops[1] : (struct loop){INT32_MAX, 0};
    const double run = (double)nest->run, pitch = fmax(fabs((double)inner.stride), run);
    double cost = COST_MOVE + COST_VECTOR_BYTE * run / 2;
    if (nest->depth == 1 || inner.count >= LONG_LOOP)
        cost = fmin(cost, COST_VECTOR_BYTE * pitch);
    else if (inner.count <= SHORT_LOOP && outer.count >= FEWEST_ROWS)
        cost = fmin(cost, COST_VECTOR_BYTE *
                              fmax(pitch, fabs((double)outer.stride) / (double)inner.count));
    return cost + cost_of_lines(nest) + COST_CALL / ((double)inner.count * (double)outer.count);
}

/* ---- The cost of an order, for each item ---- */

static bool suits_tiles(const struct nest *nest)
{
    int64_t column;
    const int level = find_columns(nest, LONGEST_BOUNCED_COLUMN, &column);
    return level > 0 && nest->run < ZIPPED_RUN &&
           pkp_min(nest->loops[0].count, nest->loops[level].count) * nest->run >= TILE_BYTES;
}

/* The two loops that a zipped copy has around its runs. */
static void find_zipped_loops(const struct pkp_axes *axes, int64_t *run, struct pkp_axis loops[2])
{
    int level = axes->ndim - 1;
    const struct pkp_axis *last = &axes->axis[level];
    if (last->strides[PKP_TO] == *run && last->strides[PKP_FROM] == *run)
        *run *= axes->axis[level--].count;
    for (int i = 0; i < 2; i++, level--)
        loops[i] = level >= 0 ? axes->axis[level] : (struct pkp_axis){INT32_MAX};
}

/* For one byte, in a single pass. Negative if the engine would make two. */
static double cost_if_zipped(const struct pkp_axes *axes, int64_t run,
                             const struct nest nests[PKP_SIDES])
{
    struct pkp_axis loops[2];
    find_zipped_loops(axes, &run, loops);
    const int64_t pitch = llabs(loops[0].strides[PKP_TO]) + llabs(loops[0].strides[PKP_FROM]);
    if (run < ZIPPED_WIDE_RUN &&
        (loops[0].count < FEWEST_ROWS || (run < ZIPPED_RUN && pitch < ZIPPED_PITCH)))
        return -1;

    double cost =
        COST_ZIPPED_RUN + COST_ZIPPED_CALL / ((double)loops[0].count * (double)loops[1].count);
    for (int side = 0; side < PKP_SIDES; side++) {
        if (!nests[side].is_solid || suits_tiles(&nests[side]))
            return -1;
        cost += fmin(cost_of_lines(&nests[side]), COST_BLOCKED_LINE);
    }
    return cost / (double)run + COST_VECTOR_BYTE / 2.0;
}

static double cost_of(const struct pkp_axes *axes, const struct pkp_item items[PKP_SIDES])
{
    struct nest nests[PKP_SIDES];
    for (enum pkp_side side = 0; side < PKP_SIDES; side++)
        find_nest(axes, side, items[side], &nests[side]);
    const bool are_both_typed = nests[PKP_TO].depth > 0 && nests[PKP_FROM].depth > 0;
    const double zipped = are_both_typed ? cost_if_zipped(axes, items[PKP_TO].size, nests) : -1;
    if (zipped >= 0)
        return zipped * (double)items[PKP_TO].size;

    double total = 0;
    for (int side = 0; side < PKP_SIDES; side++) {
        const struct nest *nest = &nests[side];
        if (nest->depth == 0)
            continue;
        double cost = cost_as_transpose(nest, are_both_typed ? LONGEST_BOUNCED_COLUMN : INT64_MAX);
        cost = (cost < 0 ? cost_in_order(nest) : cost) / (double)nest->run;
        total += (cost + COST_VECTOR_BYTE / 2.0) * (double)items[side].size;
    }
    return total;
}

static void move_inwards(struct pkp_axes *axes, int place)
{
    const struct pkp_axis moved = axes->axis[place];
    for (; place < axes->ndim - 1; place++)
        axes->axis[place] = axes->axis[place + 1];
    axes->axis[place] = moved;
}

/* Tries each way to sort the axes, and in that each axis as the innermost. */
void pkp_choose_order(struct pkp_axes *axes, const struct pkp_item items[PKP_SIDES])
{
    /* A target that overlaps itself must keep this order, which is also NumPy's. */
    pkp_axes_sort(axes, PKP_BY_TARGET);
    if (!pkp_axes_ascend(axes, PKP_TO, items[PKP_TO].size) || pkp_axes_are_parallel(axes))
        return;

    struct pkp_axes sorted, candidate;
    pkp_axes_copy(&sorted, axes);
    double least = HUGE_VAL;
    for (enum pkp_sorting sorting = 0; sorting < PKP_SORTINGS; sorting++) {
        pkp_axes_sort(&sorted, sorting);
        for (int inner = sorted.ndim - 1; inner >= 0; inner--) {
            pkp_axes_copy(&candidate, &sorted);
            move_inwards(&candidate, inner);
            const double cost = cost_of(&candidate, items);
            if (cost < least) {
                least = cost;
                pkp_axes_copy(axes, &candidate);
            }
        }
    }
}
