/* Chooses the kernels for a node. */
#include "general.h"
#include "permutation.h"
#include "program.h"
#include "seq.h"
#include "tables.h"
#include "tier.h"
#include "transpose.h"
#include "tuning.h"

static const struct pki_block_kernels *block_kernels(const struct pki_node *run)
{
    return &pki_seq_kernels()->blocks[pki_width_class(run->size)];
}

static bool is_loop_of_runs(const struct pki_node *node)
{
    return node->kind == PK_NODE_LOOP && node->child->kind == PK_NODE_RUN;
}

/* A nested kernel would bypass its rows' programs. */
static bool has_long_program(const struct pki_node *row, enum pki_direction direction)
{
    return row->cpu[direction].table && row->count >= PKI_SHORTEST_PROGRAM_ROW;
}

/* The best kernel that needs no table of its own and keeps stream order. */
static const struct pki_leaf *plain_kernels(const struct pki_node *node,
                                            enum pki_direction direction)
{
    const struct pki_node *child = node->child;
    if (child && child->kind == PK_NODE_RUN) {
        if (node->kind == PK_NODE_RAGGED)
            return &pki_ragged_kernels(node->size, node->count)[node->wide];
        return node->kind == PK_NODE_LOOP ? &block_kernels(child)->strided
                                          : &block_kernels(child)->list[node->wide];
    }
    if (child && node->kind == PK_NODE_LOOP && is_loop_of_runs(child) &&
        !has_long_program(child, direction))
        return &block_kernels(child->child)->nested;
    return pki_general_kernels(node->kind);
}

static int64_t block_cost(const struct pki_node *run)
{
    int64_t vector = block_kernels(run)->vector_bytes;
    int64_t odd_end = run->size < vector && run->size != (int64_t)1 << pki_log2(run->size);
    return ((run->size + vector - 1) / vector + odd_end) * PKI_COST_MOVE;
}

/* What a kernel without a pattern spends on one item of a loop or a list. */
static int64_t plain_cost(const struct pki_node *node)
{
    const struct pki_node *item = node->child;
    if (item->kind == PK_NODE_RUN)
        return block_cost(item);
    if (node->kind == PK_NODE_LOOP && is_loop_of_runs(item))
        return PKI_COST_INNER_LOOP + item->count * block_cost(item->child);
    return (item->runs > PKI_MOST_FIELDS ? PKI_COST_CALL : 0) + item->runs * PKI_COST_FIELD;
}

/* These bind a kernel if it is cheaper than the plain one. False if memory ran out. */

static bool try_pattern(struct pki_node *loop, enum pki_direction direction,
                        struct pki_arena *arena)
{
    struct pki_pattern pattern;
    struct pki_method method;
    if (loop->count < PKI_SHORTEST_PROGRAM_LOOP || !pki_pattern_of_items(loop, direction, &pattern))
        return true;
    if (!pki_compile_pattern(arena, &pattern, (double)plain_cost(loop), &method))
        return false;
    if (method.permutation)
        loop->cpu[direction] = pki_permutation_binding(method.permutation, PK_NODE_LOOP, direction);
    else if (method.program)
        loop->cpu[direction] = pki_program_binding(method.program, direction);
    return true;
}

static bool try_listed_permute(struct pki_node *list, enum pki_direction direction,
                               struct pki_arena *arena)
{
    struct pki_pattern pattern;
    const struct pki_permutation *permutation;
    double cost = (double)plain_cost(list);
    if (list->wide || list->child->kind == PK_NODE_RUN ||
        !pki_pattern_of_items(list, direction, &pattern))
        return true;
    if (!pki_compile_permutation(arena, &pattern, &cost, &permutation))
        return false;
    if (permutation && permutation->count == 1)
        list->cpu[direction] = pki_permutation_binding(permutation, PK_NODE_LIST, direction);
    return true;
}

static bool try_bitmap(struct pki_node *list, struct pki_arena *arena)
{
    int64_t cost = list->kind == PK_NODE_LIST ? block_cost(list->child) + PKI_COST_LIST_ENTRY
                                              : PKI_COST_RAGGED_BLOCK;
    bool pays = list->shape.high / PKI_WINDOW_BYTES + 1 < list->count * cost / PKI_COST_BITMAP_WORD;
    return !pki_seq_kernels()->bitmap.name || !pays || pki_bind_bitmap(list, arena);
}

static bool try_better(struct pki_node *node, enum pki_direction direction, struct pki_arena *arena)
{
    pki_kernel *plain = node->cpu[direction].kernel;
    if (node->kind != PK_NODE_LOOP)
        return node->kind != PK_NODE_LIST || try_listed_permute(node, direction, arena);
    if (pki_is_transpose(node) && !pki_bind_transpose(node, direction, arena))
        return false;
    return node->cpu[direction].kernel != plain || try_pattern(node, direction, arena);
}

static bool would_call_small_items(const struct pki_node *node)
{
    return (node->kind == PK_NODE_LOOP || node->kind == PK_NODE_LIST) &&
           node->child->runs <= PKI_MOST_FIELDS &&
           plain_kernels(node, PKI_PACK) == pki_general_kernels(node->kind);
}

bool pki_seq_bind(struct pki_node *node, struct pki_arena *arena)
{
    for (enum pki_direction direction = 0; direction < PKI_DIRECTIONS; direction++) {
        const struct pki_leaf *plain = plain_kernels(node, direction);
        node->cpu[direction] = (struct pki_binding){plain->run[direction], NULL, plain->name};
    }
    if (would_call_small_items(node) && !pki_bind_fields(node, arena))
        return false;
    if (node->offsets && node->child && node->child->kind == PK_NODE_RUN)
        return try_bitmap(node, arena);

    for (enum pki_direction direction = 0; node->child && direction < PKI_DIRECTIONS; direction++)
        if (!try_better(node, direction, arena))
            return false;
    return true;
}

bool pki_seq_calls_items(const struct pki_node *node, enum pki_direction direction)
{
    return node->cpu[direction].kernel == pki_general_kernels(node->kind)->run[direction];
}
