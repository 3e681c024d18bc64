/* Copies between two nests of loops in a single pass. The two are *zipped* into one nest whose
 * loops each have a stride for either side, as a hand-written copy would have. */
#include "backend/seq/isa/copy.h"
#include "frontend/plan/overlap.h"
#include "seq.h"

enum { MAX_LOOPS = 12 };

struct loop {
    int64_t count, stride;
};

/* From the innermost loop, which goes over the bytes of a run. */
struct nest {
    int depth;
    struct loop loops[MAX_LOOPS];
};

struct zipped {
    int depth;
    int columns; /* the level whose steps go by cache blocks; 0 keeps stream order */
    struct axis {
        int64_t count, to, from; /* the last two are strides */
        int64_t bytes;           /* of the stream, for each step */
    } axes[2 * MAX_LOOPS];
};

/* The window ends the outermost loop, so that has no count which the other side must divide. */
#define ENDLESS INT64_MAX

/* ---- Zipping ---- */

static bool find_nest(const struct pki_node *root, struct nest *nest)
{
    const struct pki_node *node = root;
    for (nest->depth = 1; node->kind == PK_NODE_LOOP && nest->depth < MAX_LOOPS; node = node->child)
        nest->depth++;
    if (node->kind != PK_NODE_RUN || nest->depth == 1)
        return false;

    node = root;
    for (int i = nest->depth - 1; i > 0; i--, node = node->child)
        nest->loops[i] = (struct loop){node->count, node->stride};
    nest->loops[0] = (struct loop){node->count, 1};
    nest->loops[nest->depth - 1].count = ENDLESS;
    return true;
}

/* Takes so many steps out of a loop, which leaves one of longer steps. Gives whether that ends it.
 * A step may overflow only if the window ends before it. */
static bool take_steps(struct loop *loop, int64_t steps)
{
    if (loop->count == steps)
        return true;
    loop->count = loop->count == ENDLESS ? ENDLESS : loop->count / steps;
    loop->stride = (int64_t)((uint64_t)loop->stride * (uint64_t)steps);
    return false;
}

/* Splits each loop where the other side's ends, which uses up both nests. False if their counts do
 * not divide. */
static bool zip(struct nest *to, struct nest *from, struct zipped *zipped)
{
    zipped->depth = 0;
    for (int64_t i = 0, j = 0, bytes = 1;;) {
        struct loop *a = &to->loops[i], *b = &from->loops[j];
        const int64_t count = pki_min(a->count, b->count), longer = pki_max(a->count, b->count);
        if (longer != count && longer != ENDLESS && longer % count != 0)
            return false;
        zipped->axes[zipped->depth++] = (struct axis){count, a->stride, b->stride, bytes};
        if (count == ENDLESS)
            return true;
        bytes *= count;
        i += take_steps(a, count);
        j += take_steps(b, count);
    }
}

/* ---- Moving ---- */

/* A `head` of 0 stands for any width. */
PKI_INLINE void move_rows(uintptr_t to, uintptr_t from, struct axis inner, struct axis outer,
                          size_t width, size_t head)
{
    for (; outer.count > 0;
         outer.count--, to += (uintptr_t)outer.to, from += (uintptr_t)outer.from) {
        uintptr_t target = to, source = from;
#pragma GCC unroll 4
        for (int64_t i = 0; i < inner.count; i++) {
            pki_move_block(target, source, width, head);
            target += (uintptr_t)inner.to, source += (uintptr_t)inner.from;
        }
    }
}

/* Each step of `inner` is one run. */
static void move_matrix(uintptr_t to, uintptr_t from, struct axis inner, struct axis outer)
{
    const size_t width = (size_t)inner.bytes;
    PKI_BY_WIDTH(width, move_rows, to, from, inner, outer);
}

/* Moves a few columns, of which this axis is a part, by blocks of rows. */
static void move_blocks(const struct zipped *zipped, int level, uintptr_t to, uintptr_t from,
                        struct axis columns)
{
    struct axis axis = zipped->axes[level];
    for (int64_t left = axis.count; left > 0; left -= axis.count) {
        axis.count = level > 1 ? 1 : pki_cache_block_length(left, PKI_ZIP_BLOCK_ROWS);
        if (level > 1)
            move_blocks(zipped, level - 1, to, from, columns);
        else
            move_matrix(to, from, axis, columns);
        to += (uintptr_t)axis.count * (uintptr_t)axis.to;
        from += (uintptr_t)axis.count * (uintptr_t)axis.from;
    }
}

/* Moves the bytes from `start` to `end` of one axis's stream. */
static void move_axis(const struct zipped *zipped, int level, uintptr_t to, uintptr_t from,
                      int64_t start, int64_t end)
{
    if (level == 0) {
        pki_move_any(to + (uintptr_t)start, from + (uintptr_t)start, (size_t)(end - start));
        return;
    }
    struct axis axis = zipped->axes[level];
    for (int64_t step = start / axis.bytes; start < end; step += axis.count) {
        const uintptr_t target = to + (uintptr_t)step * (uintptr_t)axis.to;
        const uintptr_t source = from + (uintptr_t)step * (uintptr_t)axis.from;
        const int64_t inside = start - step * axis.bytes;
        const bool by_blocks = level == zipped->columns;
        if ((level > 2 && !by_blocks) || inside > 0 || end - start < axis.bytes) {
            const int64_t bytes = pki_min(end - start, axis.bytes - inside);
            move_axis(zipped, level - 1, target, source, inside, inside + bytes);
            axis.count = 1, start += bytes;
            continue;
        }
        axis.count = (end - start) / axis.bytes;
        if (by_blocks) {
            axis.count = pki_min(axis.count, PKI_ZIP_BLOCK_COLUMNS);
            move_blocks(zipped, level - 1, target, source, axis);
        } else if (level == 2) {
            move_matrix(target, source, zipped->axes[1], axis);
        } else {
            move_matrix(target, source, axis, (struct axis){1});
        }
        start += axis.count * axis.bytes;
    }
}

/* ---- Choosing ---- */

/* Two passes win where vector kernels take many short runs at once, or a loop is very short. */
static bool pays(const struct zipped *zipped)
{
    const struct axis inner = zipped->axes[1];
    const int64_t run = zipped->axes[0].count;
    const bool is_sparse = pki_magnitude(inner.to) + pki_magnitude(inner.from) >= PKI_ZIP_PITCH;
    return run >= PKI_ZIP_WIDE_RUN ||
           ((run >= PKI_ZIP_RUN || is_sparse) && inner.count >= PKI_ZIP_INNER);
}

/* They also win if one side is a transpose whose runs are narrow enough to gain much from tiles. */
static bool suits_tiles(const struct nest *nest, const struct pki_window *window)
{
    const int64_t run = nest->loops[0].count, rows = nest->loops[1].count;
    for (int i = 2; i < nest->depth && run < PKI_ZIP_RUN; i++) {
        if (nest->loops[i].stride != run)
            continue;
        const int64_t count = nest->loops[i].count;
        const int64_t columns =
            count == ENDLESS ? window->bytes / window->node->child->size : count;
        return pki_min(rows, columns) * run >= PKI_TILE_BYTES;
    }
    return false;
}

/* In a transpose, each step of the inner loop is in another cache line, and an outer loop comes
 * back to those lines. Gives that loop's level if they would be evicted by then, or else 0. */
static int find_columns(const struct zipped *zipped)
{
    const struct axis rows = zipped->axes[1];
    const bool by_target = pki_magnitude(rows.to) > pki_magnitude(rows.from);
    const uint64_t pitch = pki_magnitude(by_target ? rows.to : rows.from);
    const int64_t kept =
        pitch % PKI_ZIP_ALIASED_STRIDE ? PKI_ZIP_LONG_COLUMN : 2 * PKI_ZIP_BLOCK_ROWS;
    for (int level = 2; level < zipped->depth && pitch >= PKI_CACHE_LINE; level++) {
        const struct axis axis = zipped->axes[level];
        if (pki_magnitude(by_target ? axis.to : axis.from) < PKI_CACHE_LINE)
            return axis.bytes / rows.bytes >= kept ? level : 0;
    }
    return 0;
}

/* Where the target overlaps itself, the later run must be the one that stays. */
static bool may_leave_stream_order(const struct pki_window *to)
{
    const int64_t items = (to->offset + to->bytes - 1) / to->node->child->size + 1;
    return pki_check_overlap(to->node, items) == PKI_PROVED_DISJOINT;
}

bool pki_seq_zip(const struct pki_window *from, const struct pki_window *to, bool holds_columns)
{
    struct nest source, target;
    struct zipped zipped;
    if (from->offset != to->offset || !find_nest(from->node, &source) ||
        !find_nest(to->node, &target) ||
        (holds_columns && (suits_tiles(&source, from) || suits_tiles(&target, to))) ||
        !zip(&target, &source, &zipped) || !pays(&zipped))
        return false;
    const int columns = find_columns(&zipped);
    zipped.columns = columns && may_leave_stream_order(to) ? columns : 0;
    move_axis(&zipped, zipped.depth - 1, to->user, from->user, to->offset, to->offset + to->bytes);
    return true;
}
