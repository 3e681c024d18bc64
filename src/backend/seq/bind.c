/* Chooses the kernels for a node. */
#include "frontend/backend.h"
#include "general.h"
#include "program.h"
#include "tier.h"
#include "transpose.h"
#include "tuning.h"

static const struct pki_block_kernels *block_kernels(const struct pki_node *run)
{
    return &pki_seq_kernels()->blocks[pki_width_class(run->size)];
}

static bool is_loop_of_runs(const struct pki_node *node)
{
    return node->kind == PKI_LOOP && node->child->kind == PKI_RUN;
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
    if (child && child->kind == PKI_RUN) {
        if (node->kind == PKI_RAGGED)
            return &pki_seq_kernels()->ragged[node->wide];
        return node->kind == PKI_LOOP ? &block_kernels(child)->strided
                                      : &block_kernels(child)->list[node->wide];
    }
    if (child && node->kind == PKI_LOOP && is_loop_of_runs(child) &&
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

/* What the plain kernel spends on one item of a loop. */
static int64_t plain_cost(const struct pki_node *item)
{
    if (item->kind == PKI_RUN)
        return block_cost(item);
    if (is_loop_of_runs(item))
        return PKI_COST_INNER_LOOP + item->count * block_cost(item->child);
    return PKI_COST_CALL + item->runs * PKI_COST_RAGGED_BLOCK;
}

/* Binds a program if one is cheaper than the plain kernel. False if memory ran out. */
static bool try_program(struct pki_node *loop, enum pki_direction direction,
                        struct pki_arena *arena)
{
    struct pki_pattern pattern;
    const struct pki_program *program;
    if (loop->count < PKI_SHORTEST_PROGRAM_LOOP || !pki_pattern_of_items(loop, direction, &pattern))
        return true;
    if (!pki_compile_program(arena, &pattern, (double)plain_cost(loop->child), &program))
        return false;
    if (program)
        loop->cpu[direction] = pki_program_binding(program, direction);
    return true;
}

bool pki_seq_bind(struct pki_node *node, struct pki_arena *arena)
{
    for (enum pki_direction direction = 0; direction < PKI_DIRECTIONS; direction++) {
        const struct pki_leaf *plain = plain_kernels(node, direction);
        node->cpu[direction] = (struct pki_binding){plain->run[direction], NULL, plain->name};
        if (node->kind != PKI_LOOP)
            continue;
        if (!(pki_is_transpose(node) ? pki_bind_transpose(node, direction, arena)
                                     : try_program(node, direction, arena)))
            return false;
    }
    return true;
}
