/* A matrix that is packed column by column, or an array whose axes are permuted: it has such a
 * matrix for each index of its other axes. Stream order would fetch each cache line once for each
 * column, so this goes by cache blocks, and within those by tiles that fit in registers. */
#include "backend/seq/isa/copy.h"
#include "frontend/plan/overlap.h"
#include "strategy.h"

struct transpose {
    struct pki_binding binding;
    pki_transpose_kernel *tiles; /* NULL if this tier has none for the width */
    int64_t block;               /* rows and columns per cache block */
    int64_t most_columns;        /* that may be written in any order */
    const struct pki_swap *swap; /* NULL, except in the copy that a swap makes */
};

struct matrix {
    uintptr_t start;
    int64_t stride;
};

struct size {
    int64_t rows, columns, width; /* of the source, and of an element */
};

static struct matrix part_of(struct matrix matrix, int64_t row, int64_t column, int64_t width)
{
    return (struct matrix){matrix.start + (uintptr_t)(row * matrix.stride + column * width),
                           matrix.stride};
}

/* ---- One cache block ---- */

/* `move` is a constant from the width to twice that, or 0. So what a move reads or writes too much
 * lies in the next element, which is written later. The last row and column go exactly. */
PKI_INLINE void move_elements(struct matrix to, struct matrix from, struct size size, size_t move)
{
    const size_t width = (size_t)size.width;
    for (int64_t column = 0; column < size.columns; column++) {
        uintptr_t target = part_of(to, column, 0, 0).start;
        uintptr_t source = part_of(from, 0, column, size.width).start;
        int64_t wide = move == width                           ? size.rows
                       : move > 0 && column + 1 < size.columns ? size.rows - 1
                                                               : 0;
#pragma GCC unroll 4
        for (int64_t row = 0; row < wide; row++, target += width, source += (uintptr_t)from.stride)
            if (move == 24)
                pki_move_ends(target, source, move, 16, 8);
            else
                pki_move(target, source, move);
        for (int64_t row = wide; row < size.rows;
             row++, target += width, source += (uintptr_t)from.stride)
            pki_move_any(target, source, width);
    }
}

static void move_by_elements(struct matrix to, struct matrix from, struct size size)
{
    const size_t width = (size_t)size.width;
    if (width == 1)
        move_elements(to, from, size, 1);
    else if (width == 2)
        move_elements(to, from, size, 2);
    else if (width <= 4)
        move_elements(to, from, size, 4);
    else if (width <= 8)
        move_elements(to, from, size, 8);
    else if (width <= 16)
        move_elements(to, from, size, 16);
    else if (width <= 24)
        move_elements(to, from, size, 24);
    else if (width <= 32)
        move_elements(to, from, size, 32);
    else
        move_elements(to, from, size, 0);
}

static void swap_by_elements(const struct pki_swap *swap, struct matrix to, struct matrix from,
                             struct size size)
{
    for (int64_t column = 0; column < size.columns; column++)
        pki_kernels.swapping.rows(&(struct pki_rows){part_of(to, column, 0, 0).start,
                                                     part_of(from, 0, column, size.width).start,
                                                     size.width, from.stride, size.width,
                                                     size.rows},
                                  swap);
}

static bool fills_a_tile(struct size size)
{
    return pki_min(size.rows, size.columns) * size.width >= PKI_TILE_BYTES;
}

static void move_block(const struct transpose *t, struct matrix to, struct matrix from,
                       struct size size)
{
    if (t->tiles && fills_a_tile(size))
        t->tiles(to.start, to.stride, from.start, from.stride, size.rows, size.columns,
                 (const struct pki_binding *)t->swap);
    else if (t->swap)
        swap_by_elements(t->swap, to, from, size);
    else
        move_by_elements(to, from, size);
}

/* Rows whose stride is a multiple of a large power of two share a few cache sets, and would be
 * fetched again for each column. So they are first copied side by side. */
PKI_OUT_OF_LINE void move_aliased_block(const struct transpose *t, struct matrix to,
                                        struct matrix from, struct size size)
{
    _Alignas(PKI_CACHE_LINE) char copy[2 * PKI_ALIASED_BLOCK_ROWS][PKI_ALIASED_BLOCK_BYTES];
    const struct matrix staged = {(uintptr_t)copy, size.columns * size.width};
    for (int64_t row = 0; row < size.rows; row++)
        pki_move_any(part_of(staged, row, 0, 0).start, part_of(from, row, 0, 0).start,
                     (size_t)staged.stride);
    move_block(t, to, staged, size);
}

/* ---- One matrix ---- */

static void prefetch_block(struct matrix matrix, int64_t rows, int64_t bytes)
{
    for (int64_t i = 0; i < rows; i++)
        pki_prefetch_far(part_of(matrix, i, 0, 0).start, (size_t)bytes);
}

static void move_matrix(const struct transpose *t, struct matrix to, struct matrix from,
                        struct size size, bool is_large)
{
    const int64_t width = size.width;
    const bool is_aliased = from.stride % PKI_ALIASED_STRIDE == 0 && size.rows > PKI_CACHE_WAYS &&
                            width < PKI_LANE_BYTES && size.columns * width > PKI_LANE_BYTES;
    const int64_t height = is_aliased ? PKI_ALIASED_BLOCK_ROWS : t->block;
    const int64_t length = is_aliased ? PKI_ALIASED_BLOCK_BYTES / width : t->block;
    for (int64_t column = 0, across; column < size.columns; column += across) {
        across = pki_cache_block_length(size.columns - column, length);
        if (is_aliased && across > length) /* its copy must fit on the stack */
            across = (across + 1) / 2;
        for (int64_t row = 0, down; row < size.rows; row += down) {
            down = pki_cache_block_length(size.rows - row, height);
            if (is_large && row + down < size.rows) {
                prefetch_block(part_of(from, row + down, column, width), down, across * width);
                prefetch_block(part_of(to, column, row + down, width), across, down * width);
            }
            (is_aliased ? move_aliased_block : move_block)(t, part_of(to, column, row, width),
                                                           part_of(from, row, column, width),
                                                           (struct size){down, across, width});
        }
    }
}

/* ---- A node ---- */

struct task {
    const struct transpose *transpose;
    enum pki_direction direction;
    int64_t columns, width, column_bytes; /* the last is in the stream */
};

/* `axis` is a loop within the first column. The innermost goes down the rows of a matrix. */
static void move_axis(const struct task *task, const struct pki_node *axis, uintptr_t user,
                      uintptr_t packed)
{
    const struct pki_node *inner = axis->child;
    if (inner->kind != PK_NODE_RUN) {
        for (int64_t i = 0; i < axis->count; i++)
            move_axis(task, inner, user + (uintptr_t)(i * axis->stride),
                      packed + (uintptr_t)(i * inner->size));
        return;
    }
    const struct matrix data = {user, axis->stride}, stream = {packed, task->column_bytes};
    const bool is_large = task->columns * task->column_bytes >= PKI_PREFETCHED_MATRIX_BYTES;
    if (task->direction == PKI_PACK)
        move_matrix(task->transpose, stream, data,
                    (struct size){axis->count, task->columns, task->width}, is_large);
    else
        move_matrix(task->transpose, data, stream,
                    (struct size){task->columns, axis->count, task->width}, is_large);
}

/* The loop down the rows, if a loop's items are the columns of a matrix; and otherwise NULL. */
static const struct pki_node *rows_of(const struct pki_node *loop)
{
    const struct pki_node *axis = loop->child;
    while (axis->kind == PK_NODE_LOOP && axis->child->kind == PK_NODE_LOOP)
        axis = axis->child;
    return pki_is_of_runs(axis, PK_NODE_LOOP) && loop->stride == axis->child->size &&
                   loop->stride < PKI_CACHE_LINE
               ? axis
               : NULL;
}

/* A narrow matrix that stays in the cache goes faster column by column. */
static bool pays(const struct pki_node *node, int64_t columns, bool has_tiles)
{
    const int64_t rows = rows_of(node)->count, width = node->stride;
    if (has_tiles && fills_a_tile((struct size){rows, columns, width}))
        return true;
    return columns > 1 && rows >= PKI_FEWEST_UNTILED_ROWS &&
           (width & (width - 1) || node->child->runs >= PKI_LONG_COLUMN);
}

/* False, with nothing moved, if the columns must go in order or go faster so. */
PKI_INLINE bool move_by_blocks(const struct transpose *t, enum pki_direction direction,
                               const struct pki_node *node, uintptr_t user, uintptr_t packed,
                               int64_t first, int64_t count)
{
    assert(rows_of(node) && pki_has_items(node, first, count));
    if (count > t->most_columns || !pays(node, count, t->tiles))
        return false;
    move_axis(&(struct task){t, direction, count, node->stride, node->child->size}, node->child,
              user + (uintptr_t)(first * node->stride), packed);
    return true;
}

static inline pk_status transposed(enum pki_direction direction, const struct pki_node *node,
                                   uintptr_t user, uintptr_t packed, int64_t first, int64_t count,
                                   const struct pki_binding *binding)
{
    const struct pki_node *column = node->child;
    if (move_by_blocks((const struct transpose *)binding, direction, node, user, packed, first,
                       count))
        return PK_OK;
    const struct pki_problem problem = {node, direction};
    const struct pki_binding *in_order =
        column->child->kind == PK_NODE_RUN && column->count < PKI_MIN_PATTERN_INNER
            ? pki_nested_bind(&problem)
            : pki_each_item_bind(&problem);
    return in_order->kernel(node, user, packed, first, count, in_order);
}

PKI_BOTH_DIRECTIONS(transposed)

static struct pki_transpose_entry entry_among(const struct pki_transpose_entry *all, int64_t width)
{
    int log2 = pki_log2(width);
    return width == 1 << log2 && log2 < PKI_TILE_WIDTHS ? all[log2]
                                                        : (struct pki_transpose_entry){0};
}

static struct pki_transpose_entry tiles_for(int64_t width)
{
    return entry_among(pki_kernels.transposes, width);
}

bool pki_swap_by_tiles(const struct pki_swap *swap, enum pki_direction direction,
                       const struct pki_node *node, uintptr_t user, uintptr_t packed, int64_t first,
                       int64_t count)
{
    struct transpose t = *(const struct transpose *)swap->plain;
    t.tiles = entry_among(pki_kernels.swapping.transposes, node->stride).kernel;
    t.swap = swap;
    return move_by_blocks(&t, direction, node, user, packed, first, count);
}

double pki_transpose_cost(const struct pki_problem *problem, double limit)
{
    const struct pki_node *node = problem->node;
    if (!rows_of(node) || !pays(node, node->count, tiles_for(node->stride).kernel))
        return HUGE_VAL;
    return (double)node->child->size / PKI_TILE_BYTES * PKI_COST_TILE_ROW;
}

/* Columns that overlap where they are written must keep their order. */
static int64_t most_disjoint_columns(const struct pki_node *node)
{
    int64_t most = node->count;
    for (const struct pki_node *axis = node->child; axis->child; axis = axis->child)
        most = pki_min(most, (int64_t)(pki_magnitude(axis->stride) / (uint64_t)node->stride));
    return pki_check_overlap(node, most) == PKI_PROVED_DISJOINT ? most : 0;
}

const struct pki_binding *pki_transpose_bind(const struct pki_problem *problem)
{
    const struct pki_node *node = problem->node;
    const struct pki_transpose_entry tiles = tiles_for(node->stride);
    const bool is_tiled = tiles.kernel && fills_a_tile((struct size){rows_of(node)->count,
                                                                     node->count, node->stride});
    const struct transpose draft = {
        {{NULL},
         PKI_IN_DIRECTION(problem->direction, transposed),
         is_tiled ? tiles.name : "transpose_elements",
         PKI_TRANSPOSES},
        tiles.kernel,
        pki_min(PKI_CACHE_BLOCK_BYTES / node->stride, PKI_CACHE_BLOCK_ROWS),
        problem->direction == PKI_PACK ? INT64_MAX : most_disjoint_columns(node)};
    return pki_share_binding(&draft.binding, sizeof draft);
}
