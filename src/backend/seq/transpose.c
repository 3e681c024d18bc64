#include "transpose.h"

#include <math.h>

#include "frontend/base/arithmetic.h"
#include "general.h"
#include "program.h"
#include "tier.h"
#include "tuning.h"

struct transpose {
    pki_kernel *in_order;
    pki_transpose_kernel *tiles; /* NULL if this tier has none for the width */
    int64_t block;               /* rows and columns per cache block */
    int64_t disjoint_columns;    /* any more would overlap where they are written */
    int64_t planes;              /* the number of columns that `planar` moves, or 0 */
    struct pki_method planar;
};

struct matrix {
    uintptr_t start;
    int64_t stride;
};

static uintptr_t element_at(struct matrix matrix, int64_t row, int64_t column, int64_t width)
{
    return matrix.start + (uintptr_t)(row * matrix.stride + column * width);
}

/* The last block takes up the remainder, so that none is smaller than a tile. */
static int64_t block_length(int64_t left, int64_t block)
{
    return left < 2 * block ? left : block;
}

static void prefetch_block(struct matrix matrix, int64_t row, int64_t column, int64_t rows,
                           int64_t columns, int64_t width)
{
    for (int64_t i = 0; i < rows; i++)
        for (int64_t at = 0; at < columns * width; at += PKI_CACHE_LINE)
            __builtin_prefetch((void *)(element_at(matrix, row + i, column, width) + (uintptr_t)at),
                               0, 2);
}

static void move_tiles(const struct transpose *t, struct matrix to, struct matrix from,
                       int64_t rows, int64_t columns, int64_t width)
{
    for (int64_t column = 0, across; column < columns; column += across) {
        across = block_length(columns - column, t->block);
        for (int64_t row = 0, down; row < rows; row += down) {
            down = block_length(rows - row, t->block);
            if (rows * columns * width >= PKI_PREFETCHED_MATRIX_BYTES) {
                prefetch_block(from, row + down, column, down, across, width);
                prefetch_block(to, column, row + down, across, down, width);
            }
            t->tiles(element_at(to, column, row, width), to.stride,
                     element_at(from, row, column, width), from.stride, down, across);
        }
    }
}

/* For any width: moves a band of rows from each column in turn, with the column's own kernel. */
static void move_bands(const struct pki_node *node, enum pki_direction direction, uintptr_t user,
                       uintptr_t packed, int64_t columns)
{
    const struct pki_node *column = node->child;
    const struct matrix stream = {packed, column->size};
    for (int64_t row = 0, down; row < column->count; row += down) {
        down = block_length(column->count - row, PKI_BLOCK_ROWS);
        for (int64_t i = 0; i < columns; i++)
            column->cpu[direction].kernel(column, user + (uintptr_t)(i * node->stride),
                                          element_at(stream, i, row, node->stride), row, down);
    }
}

static bool has_tiles(const struct transpose *t, const struct pki_node *node, int64_t columns)
{
    return t->tiles && pki_min(node->child->count, columns) * node->stride >= PKI_TILE_BYTES;
}

static bool has_bands(const struct pki_node *node)
{
    return node->child->count >= 2 * (int64_t)PKI_BLOCK_ROWS;
}

static inline void transposed(enum pki_direction direction, const struct pki_node *node,
                              uintptr_t user, uintptr_t packed, int64_t first, int64_t count)
{
    const struct transpose *t = node->cpu[direction].table;
    const struct pki_node *column = node->child;
    const int64_t width = node->stride, rows = column->count;
    const struct matrix data = {user + (uintptr_t)(first * width), column->stride};
    const struct matrix stream = {packed, column->size};
    const struct matrix to = direction == PKI_PACK ? stream : data;
    const struct matrix from = direction == PKI_PACK ? data : stream;
    const bool any_order = count <= t->disjoint_columns;

    if (count == t->planes && t->planar.permutation)
        t->planar.permutation->kernels->several.run(t->planar.permutation, to.start, from.start,
                                                    rows);
    else if (count == t->planes)
        pki_run_program(t->planar.program, to.start, from.start, rows);
    else if (any_order && has_tiles(t, node, count))
        move_tiles(t, to, from, direction == PKI_PACK ? rows : count,
                   direction == PKI_PACK ? count : rows, width);
    else if (any_order && count > 1 && has_bands(node))
        move_bands(node, direction, data.start, packed, count);
    else
        t->in_order(node, user, packed, first, count);
}

PKI_BOTH_DIRECTIONS(transposed)

bool pki_is_transpose(const struct pki_node *node)
{
    const struct pki_node *column = node->child;
    return node->kind == PK_NODE_LOOP && column->kind == PK_NODE_LOOP &&
           column->child->kind == PK_NODE_RUN && node->stride == column->child->size &&
           node->stride < PKI_CACHE_LINE;
}

/* A few columns that fill the rows are too narrow for tiles, but make a short pattern. */
static bool compile_planar(struct transpose *t, const struct pki_node *node,
                           enum pki_direction direction, struct pki_arena *arena)
{
    const struct pki_node *column = node->child;
    int64_t planes = column->stride / node->stride;
    if (planes < 2 || planes > pki_min(PKI_MOST_PLANES, node->count) ||
        planes * node->stride != column->stride || column->count < PKI_SHORTEST_PROGRAM_LOOP)
        return true;

    struct pki_pattern pattern;
    pki_pattern_of_planes(column, planes, direction, &pattern);
    if (!pki_compile_pattern(arena, &pattern, HUGE_VAL, &t->planar))
        return false;
    t->planes = t->planar.program || t->planar.permutation ? planes : 0;
    return true;
}

bool pki_bind_transpose(struct pki_node *node, enum pki_direction direction,
                        struct pki_arena *arena)
{
    const int64_t width = node->stride;
    struct transpose *t = pki_arena_allocate(arena, sizeof *t);
    if (!t)
        return false;
    int64_t side_by_side = (int64_t)(pki_magnitude(node->child->stride) / (uint64_t)width);
    *t = (struct transpose){.in_order = node->cpu[direction].kernel,
                            .block = pki_min(PKI_BLOCK_BYTES / width, PKI_BLOCK_ROWS),
                            .disjoint_columns = direction == PKI_PACK ? INT64_MAX : side_by_side};
    if (!compile_planar(t, node, direction, arena))
        return false;

    struct pki_transpose_leaf tiles = {0};
    int log2 = pki_log2(width);
    if (width == 1 << log2 && log2 < PKI_TILE_WIDTHS)
        tiles = pki_seq_kernels()->transposes[log2];
    t->tiles = tiles.run;
    const char *name = t->planar.permutation ? t->planar.permutation->kernels->several.name
                       : t->planar.program   ? t->planar.program->passes->leaf.name
                       : has_tiles(t, node, node->count) ? tiles.name
                       : has_bands(node)                 ? "transpose_bands"
                                                         : NULL;
    if (!name)
        return true;
    node->cpu[direction] =
        (struct pki_binding){direction == PKI_PACK ? pack_transposed : unpack_transposed, t, name};
    return true;
}
