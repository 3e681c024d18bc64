/* Copies between two nests of loops in a single pass, in stream order. The two are *zipped* into
 * one nest whose loops each have a stride for either side, as a hand-written copy would have. */
#include "backend/seq/isa/copy.h"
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
    struct axis {
        int64_t count, to, from; /* the last two are strides */
        int64_t bytes;           /* of the stream, for each step */
    } axes[2 * MAX_LOOPS];
};

/* The window ends the outermost loop, so that has no count which the other side must divide. */
#define ENDLESS INT64_MAX

static bool find_nest(const struct pki_node *root, struct nest *nest)
{
    const struct pki_node *node = root;
    for (nest->depth = 1; node->kind == PK_NODE_LOOP && nest->depth < MAX_LOOPS; node = node->child)
        nest->depth++;
    if (node->kind != PK_NODE_RUN)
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

/* Splits each loop where the other side's ends. False if their counts do not divide. */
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

/* Moves the bytes from `start` to `end` of one axis's stream. */
static void move_axis(const struct zipped *zipped, int level, uintptr_t to, uintptr_t from,
                      int64_t start, int64_t end)
{
    if (level == 0) {
        pki_move_any(to + (uintptr_t)start, from + (uintptr_t)start, (size_t)(end - start));
        return;
    }
    struct axis axis = zipped->axes[level];
    const size_t width = (size_t)zipped->axes[0].count;
    for (int64_t step = start / axis.bytes; start < end; step += axis.count) {
        const uintptr_t target = to + (uintptr_t)step * (uintptr_t)axis.to;
        const uintptr_t source = from + (uintptr_t)step * (uintptr_t)axis.from;
        const int64_t inside = start - step * axis.bytes;
        if (level > 2 || inside > 0 || end - start < axis.bytes) {
            const int64_t bytes = pki_min(end - start, axis.bytes - inside);
            move_axis(zipped, level - 1, target, source, inside, inside + bytes);
            axis.count = 1, start += bytes;
            continue;
        }
        axis.count = (end - start) / axis.bytes;
        const struct axis inner = level == 2 ? zipped->axes[1] : axis;
        const struct axis outer = level == 2 ? axis : (struct axis){1};
        PKI_BY_WIDTH(width, move_rows, target, source, inner, outer);
        start += axis.count * axis.bytes;
    }
}

/* Two passes win where vector kernels take many short runs at once, or a loop is very short. */
static bool pays(const struct zipped *zipped)
{
    const struct axis inner = zipped->axes[1];
    const int64_t run = zipped->axes[0].count;
    const bool is_sparse = pki_magnitude(inner.to) + pki_magnitude(inner.from) >= PKI_ZIP_PITCH;
    return run >= PKI_ZIP_WIDE_RUN ||
           ((run >= PKI_ZIP_RUN || is_sparse) && inner.count >= PKI_ZIP_INNER);
}

bool pki_seq_zip(const struct pki_window *from, const struct pki_window *to, bool has_tiles)
{
    struct nest source, target;
    struct zipped zipped;
    if (from->offset != to->offset || !find_nest(from->node, &source) ||
        !find_nest(to->node, &target) || !zip(&target, &source, &zipped) || zipped.depth < 2 ||
        !pays(&zipped) || (has_tiles && zipped.axes[0].count < PKI_ZIP_WIDE_RUN))
        return false;
    move_axis(&zipped, zipped.depth - 1, to->user, from->user, to->offset, to->offset + to->bytes);
    return true;
}
