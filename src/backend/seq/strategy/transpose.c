/* A matrix that is packed column by column. Stream order would fetch each cache line once for each
 * column, so this goes by cache blocks, and within those by tiles that fit in registers. */
#include "backend/seq/isa/copy.h"
#include "strategy.h"

struct transpose {
    struct pki_binding binding;
    pki_transpose_kernel *tiles; /* NULL if this tier has none for the width */
    int64_t block;               /* rows and columns per cache block */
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
        pki_prefetch_far(element_at(matrix, row + i, column, width), (size_t)(columns * width));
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
    const struct pki_binding *own = pki_bind(column, direction);
    for (int64_t row = 0, down; row < column->count; row += down) {
        down = block_length(column->count - row, PKI_CACHE_BLOCK_ROWS);
        for (int64_t i = 0; i < columns; i++)
            own->kernel(column, user + (uintptr_t)(i * node->stride),
                        element_at(stream, i, row, node->stride), row, down, own);
    }
}

static struct pki_transpose_entry tiles_for(int64_t width)
{
    int log2 = pki_log2(width);
    return width == 1 << log2 && log2 < PKI_TILE_WIDTHS ? pki_kernels.transposes[log2]
                                                        : (struct pki_transpose_entry){0};
}

static bool fills_a_tile(const struct pki_node *node, int64_t columns)
{
    return pki_min(node->child->count, columns) * node->stride >= PKI_TILE_BYTES;
}

static bool has_bands(const struct pki_node *node)
{
    return node->child->count >= 2 * (int64_t)PKI_CACHE_BLOCK_ROWS;
}

static inline pk_status transposed(enum pki_direction direction, const struct pki_node *node,
                                   uintptr_t user, uintptr_t packed, int64_t first, int64_t count,
                                   const struct pki_binding *binding)
{
    assert(pki_is_transposed(node) && pki_has_items(node, first, count));
    const struct transpose *t = (const struct transpose *)binding;
    const struct pki_node *column = node->child;
    const int64_t width = node->stride, rows = column->count;
    const struct matrix data = {user + (uintptr_t)(first * width), column->stride};
    const struct matrix stream = {packed, column->size};

    /* Columns that overlap where they are written must keep their order. */
    const bool any_order =
        direction == PKI_PACK || (uint64_t)(count * width) <= pki_magnitude(column->stride);
    if (any_order && t->tiles && fills_a_tile(node, count)) {
        if (direction == PKI_PACK)
            move_tiles(t, stream, data, rows, count, width);
        else
            move_tiles(t, data, stream, count, rows, width);
    } else if (any_order && count > 1 && has_bands(node)) {
        move_bands(node, direction, data.start, packed, count);
    } else {
        const struct pki_problem problem = {node, direction};
        const struct pki_binding *in_order =
            rows < PKI_MIN_PATTERN_INNER ? pki_nested_bind(&problem) : pki_each_item_bind(&problem);
        in_order->kernel(node, user, packed, first, count, in_order);
    }
    return PK_OK;
}

PKI_BOTH_DIRECTIONS(transposed)

static bool has_tiles(const struct pki_node *node)
{
    return tiles_for(node->stride).kernel && fills_a_tile(node, node->count);
}

double pki_transpose_cost(const struct pki_problem *problem, double limit)
{
    const struct pki_node *node = problem->node;
    if (!pki_is_transposed(node) || !(has_tiles(node) || has_bands(node)))
        return HUGE_VAL;
    return (double)node->child->size / PKI_TILE_BYTES * PKI_COST_TILE_ROW;
}

const struct pki_binding *pki_transpose_bind(const struct pki_problem *problem)
{
    const struct pki_node *node = problem->node;
    const struct pki_transpose_entry tiles = tiles_for(node->stride);
    const struct transpose draft = {
        {{NULL},
         PKI_IN_DIRECTION(problem->direction, transposed),
         has_tiles(node) ? tiles.name : "transpose_bands"},
        tiles.kernel,
        pki_min(PKI_CACHE_BLOCK_BYTES / node->stride, PKI_CACHE_BLOCK_ROWS)};
    return pki_share_binding(&draft.binding, sizeof draft);
}
