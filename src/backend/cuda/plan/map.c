#include "map.h"

#include "divisor.h"

static bool is_expanded(const struct pki_subtree *subtree, const struct pki_node *node)
{
    const struct pki_image_node *found =
        subtree->tables ? pki_image_find(&subtree->tables->image, node) : NULL;
    return found && found->is_expanded;
}

struct pki_subtree pki_subtree_of(const struct pki_operand *operand, int64_t start, int64_t bytes,
                                  const struct pki_context *context)
{
    const struct pki_plan *plan = pki_ready_plan(pki_object(operand->type), PKI_MANY_COPIES);
    struct pki_subtree subtree = {
        pki_is_shallow_nest(plan->root) ? NULL : pki_tables_of(operand->type, context),
        {plan->root, pki_operand_origin(operand), 0, operand->offset + start, bytes}};
    struct pki_window *window = &subtree.window;
    while (window->node->kind != PK_NODE_RUN && !is_expanded(&subtree, window->node)) {
        const struct pki_node *node = window->node;
        int64_t item = pki_item_at(node, window->offset);
        if (window->offset + bytes > pki_item_start(node, item + 1))
            break;
        window->node = pki_item_node(node, item);
        window->user += (uintptr_t)pki_item_offset(node, item);
        window->offset -= pki_item_start(node, item);
    }
    subtree.is_expanded = is_expanded(&subtree, window->node);
    return subtree;
}

static bool fits_a_level(const struct pki_node *node, bool is_last)
{
    return node->child && !node->wide && node->child->size <= PKI_JOB_BYTES &&
           (!is_last || node->child->kind == PK_NODE_RUN);
}

/* Returns the node for the next level, or NULL if this one covers the rest of the plan. */
static const struct pki_node *build_level(const struct pki_subtree *subtree,
                                          const struct pki_node *node, bool is_last,
                                          struct pki_level *level)
{
    bool fits = fits_a_level(node, is_last);
    if (fits && node->kind == PK_NODE_LOOP && !is_expanded(subtree, node)) {
        *level = (struct pki_level){PK_NODE_LOOP, pki_divisor_of(node->child->size),
                                    .stride = node->stride};
        return node->child;
    }

    const struct pki_image_node *found = pki_image_find(&subtree->tables->image, node);
    uint64_t address = subtree->tables->address + found->at;
    if (!fits && !found->is_expanded) {
        *level = (struct pki_level){PKI_WALK, .table = address};
        return NULL;
    }
    *level = (struct pki_level){found->node.kind, .table = address - found->node.table};
    level->item = level->kind == PK_NODE_LIST
                      ? pki_divisor_of((int64_t)found->node.item_bytes)
                      : (struct pki_divisor){found->node.count, .shift = found->node.shift};
    return found->is_expanded ? NULL : node->child;
}

/* Moves the first level past the whole items before the window, which keeps positions small. */
static void skip(struct pki_map *map, struct pki_level *level, uint64_t offset)
{
    if (map->depth == 0) {
        map->address += offset;
    } else if (level->kind == PKI_WALK) {
        map->skipped_by_walk = offset;
    } else if (level->kind == PK_NODE_RAGGED) {
        map->skipped = (uint32_t)offset;
    } else {
        uint64_t items = offset / level->item.value;
        map->skipped = (uint32_t)(offset % level->item.value);
        if (level->kind == PK_NODE_LOOP)
            map->address += items * (uint64_t)level->stride;
        else
            level->table += items * sizeof(int32_t);
    }
}

struct pki_map pki_build_map(const struct pki_subtree *subtree, struct pki_level *levels,
                             uint8_t first_level)
{
    struct pki_map map = {subtree->window.user, .first_level = first_level};
    levels += first_level;
    for (const struct pki_node *node = subtree->window.node; node && node->kind != PK_NODE_RUN;
         map.depth++)
        node = build_level(subtree, node, map.depth == PKI_MAX_LEVELS - 1, &levels[map.depth]);
    skip(&map, levels, (uint64_t)subtree->window.offset);
    return map;
}
