#include "concatenate.h"

#include <stdlib.h>

#include "factor.h"
#include "frontend/base/error.h"
#include "window.h"

/* Types share subgraphs, so inlining has budgets: they keep a plan linear in the type's size. */
enum {
    RUNS_WRITTEN_OUT = 256,
    RUNS_WRITTEN_OUT_PER_BLOCK = 4,
    MEMBERS_SPLICED = 16,
    WORDS_COMPARED = 4096, /* per member */
};

/* ---- Few runs: write them out, and let factoring find whatever structure they have ---- */

static bool is_one_run(struct pki_block block)
{
    return block.node->kind == PK_NODE_RUN &&
           (block.count == 1 || block.stride == block.node->size);
}

static void add_run(void *places, uintptr_t offset, uintptr_t packed, int64_t bytes)
{
    (void)packed;
    pki_places_add(places, (int64_t)offset, bytes);
}

static struct pki_placed from_runs(struct pki_arena *arena, const struct pki_block *blocks,
                                   int64_t count, int64_t runs)
{
    struct pki_places bytes;
    if (!pki_places_open(&bytes, runs, 1))
        return (struct pki_placed){0};
    for (const struct pki_block *block = blocks; block < blocks + count; block++) {
        if (is_one_run(*block))
            pki_places_add(&bytes, block->offset, block->count * block->node->size);
        else
            for (int64_t i = 0; i < block->count; i++)
                pki_visit_runs(
                    pki_whole(block->node, (uintptr_t)(block->offset + i * block->stride)), add_run,
                    &bytes);
    }
    return pki_factor(arena, bytes, pki_node_run(arena, 1));
}

/* ---- Many runs: keep the members' nodes ---- */

static bool is_spliced(struct pki_block block)
{
    return block.count == 1 && block.node->kind == PK_NODE_SEQUENCE &&
           block.node->count <= MEMBERS_SPLICED;
}

/* Returns false if memory ran out. */
static bool list_members(struct pki_arena *arena, const struct pki_block *blocks, int64_t count,
                         struct pki_placed *members)
{
    for (const struct pki_block *block = blocks; block < blocks + count; block++) {
        const struct pki_node *node =
            pki_node_loop(arena, block->count, block->stride, block->node);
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

static struct pki_placed from_members(struct pki_arena *arena, const struct pki_placed *members,
                                      int64_t count)
{
    const struct pki_node *element = members[0].node;
    int64_t stride = 0;
    if (element->kind == PK_NODE_LOOP && share_element(members, count, element->child, &stride))
        element = element->child;
    else if (!share_element(members, count, element, &stride))
        return (struct pki_placed){pki_node_sequence(arena, members, count), members[0].offset};

    struct pki_places places;
    if (!pki_places_open(&places, count, stride))
        return (struct pki_placed){0};
    for (int64_t i = 0; i < count; i++)
        pki_places_add(&places, members[i].offset, members[i].node->size / element->size);
    return pki_factor(arena, places, element);
}

struct pki_placed pki_concatenate(struct pki_arena *arena, const struct pki_block *blocks,
                                  int64_t count)
{
    int64_t runs = 0, member_count = 0;
    for (const struct pki_block *block = blocks; block < blocks + count; block++) {
        runs += is_one_run(*block) ? 1 : block->count * block->node->runs;
        member_count += is_spliced(*block) ? block->node->count : 1;
    }
    if (runs <= RUNS_WRITTEN_OUT || runs <= count * RUNS_WRITTEN_OUT_PER_BLOCK)
        return from_runs(arena, blocks, count, runs);

    struct pki_placed result = {0};
    struct pki_placed *members = pki_allocate((size_t)member_count, sizeof *members);
    if (members && list_members(arena, blocks, count, members))
        result = from_members(arena, members, member_count);
    free(members);
    return result;
}
