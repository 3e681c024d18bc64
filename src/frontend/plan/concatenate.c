#include "concatenate.h"

#include <stdlib.h>

#include "factor.h"
#include "frontend/base/error.h"
#include "window.h"

/* A member may be shared by any number of types, so only small ones are copied into a plan. These
 * budgets keep the plan linear in the size of the type's description. */
enum {
    RUNS_FACTORED = 256,
    RUNS_LISTED = 96,   /* entries to keep; a longer table would outgrow the type */
    RUNS_PER_BLOCK = 4, /* raises both limits for a struct of many blocks */
    MEMBERS_SPLICED = 16,
    WORDS_COMPARED = 4096, /* per member */
    BLOCKS_SEARCHED = 8,   /* for an equal one, whose node is then shared */
};

/* ---- Few runs: write them out, and let factoring find whatever structure they have. It may
 * split them: {short; int} becomes a list of three 2-byte runs, which a pattern joins again. ----
 */

static bool is_one_run(struct pki_block block)
{
    return block.node->kind == PK_NODE_RUN &&
           (block.count == 1 || block.stride == block.node->size);
}

static void add_run(void *offsets, uintptr_t offset, uintptr_t packed, int64_t bytes)
{
    pki_offsets_add(offsets, (int64_t)offset, bytes);
}

static struct pki_placed from_runs(struct pki_builder *builder, const struct pki_block *blocks,
                                   int64_t count, int64_t runs)
{
    struct pki_offsets bytes = pki_offsets_new(runs, 1);
    if (!bytes.progressions)
        return (struct pki_placed){0};
    for (const struct pki_block *block = blocks; block < blocks + count; block++) {
        if (is_one_run(*block))
            pki_offsets_add(&bytes, block->offset, block->count * block->node->size);
        else
            for (int64_t i = 0; i < block->count; i++)
                pki_visit_runs(
                    pki_whole(block->node, (uintptr_t)(block->offset + i * block->stride)), add_run,
                    &bytes);
    }
    return pki_factor(builder, bytes, pki_node_run(builder, 1));
}

static int64_t listed_items(const struct pki_node *node)
{
    return node ? (node->offsets ? node->count : 0) + listed_items(node->child) : 0;
}

/* ---- Many runs: keep the members' nodes ---- */

/* A short sequence gives its members to the new one, which then has a level less. */
static bool is_spliced(struct pki_block block)
{
    return block.count == 1 && block.node->kind == PK_NODE_SEQUENCE &&
           block.node->count <= MEMBERS_SPLICED;
}

static const struct pki_node *node_of_block(struct pki_builder *builder, struct pki_block block)
{
    const struct pki_node *recent = builder->newest;
    for (int i = 0; i < BLOCKS_SEARCHED && recent; i++, recent = recent->older)
        if (recent->kind == PK_NODE_LOOP && recent->child == block.node &&
            recent->count == block.count && recent->stride == block.stride)
            return recent;
    return pki_node_loop(builder, block.count, block.stride, block.node);
}

/* Returns false if memory ran out. */
static bool list_members(struct pki_builder *builder, const struct pki_block *blocks, int64_t count,
                         struct pki_placed *members)
{
    for (const struct pki_block *block = blocks; block < blocks + count; block++) {
        const struct pki_node *node = node_of_block(builder, *block);
        if (!node)
            return false;
        if (is_spliced(*block))
            for (int64_t i = 0; i < node->count; i++)
                *members++ =
                    (struct pki_placed){node->members[i], block->offset + pki_item_offset(node, i)};
        else
            *members++ = (struct pki_placed){node, block->offset};
    }
    return true;
}

/* Whether each member is `element` or a loop over it, with one stride for all such loops. */
static bool share_element(const struct pki_placed *members, int64_t count,
                          const struct pki_node *element, int64_t *stride)
{
    bool any_loop = false;
    for (int64_t i = 0; i < count; i++) {
        const struct pki_node *node = members[i].node;
        if (pki_node_equal(node, element, WORDS_COMPARED))
            continue;
        if (node->kind != PK_NODE_LOOP || (any_loop && node->stride != *stride) ||
            !pki_node_equal(node->child, element, WORDS_COMPARED))
            return false;
        any_loop = true;
        *stride = node->stride;
    }
    return true;
}

static struct pki_placed from_members(struct pki_builder *builder, const struct pki_placed *members,
                                      int64_t count)
{
    /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): there is always a member */
    const struct pki_node *element = members[0].node;
    int64_t stride = 0;
    if (element->kind == PK_NODE_LOOP && share_element(members, count, element->child, &stride))
        element = element->child;
    else if (!share_element(members, count, element, &stride))
        return (struct pki_placed){pki_node_sequence(builder, members, count), members[0].offset};

    struct pki_offsets offsets = pki_offsets_new(count, stride);
    if (!offsets.progressions)
        return (struct pki_placed){0};
    for (int64_t i = 0; i < count; i++)
        pki_offsets_add(&offsets, members[i].offset, members[i].node->size / element->size);
    return pki_factor(builder, offsets, element);
}

struct pki_placed pki_concatenate(struct pki_builder *builder, const struct pki_block *blocks,
                                  int64_t count)
{
    int64_t runs = 0, member_count = 0;
    bool are_alike = blocks->node->kind != PK_NODE_RUN; /* equal members are factored as a list */
    for (const struct pki_block *block = blocks; block < blocks + count; block++) {
        runs += is_one_run(*block) ? 1 : block->count * block->node->runs;
        member_count += is_spliced(*block) ? block->node->count : 1;
        are_alike = are_alike && pki_node_equal(block->node, blocks->node, WORDS_COMPARED) &&
                    block->count == 1 && !is_spliced(*block);
    }
    if (!are_alike && runs <= pki_max(RUNS_FACTORED, count * RUNS_PER_BLOCK)) {
        const struct pki_node *newest = builder->newest;
        struct pki_placed flat = from_runs(builder, blocks, count, runs);
        if (!flat.node || listed_items(flat.node) <= pki_max(RUNS_LISTED, count * RUNS_PER_BLOCK))
            return flat;
        pki_builder_undo(builder, newest);
    }

    struct pki_placed result = {0};
    struct pki_placed *members = pki_allocate((size_t)member_count, sizeof *members);
    if (members && list_members(builder, blocks, count, members))
        result = from_members(builder, members, member_count);
    free(members);
    return result;
}
