#include "map.h"

#include "divisor.h"

static const struct pki_image_node *record_of(const struct pki_side *side,
                                              const struct pki_node *node)
{
    const struct pki_image_node *entry =
        side->tables ? pki_image_find(&side->tables->image, node) : NULL;
    return entry && entry->is_record ? entry : NULL;
}

struct pki_side pki_side_of(const struct pki_operand *stream, int64_t start, int64_t bytes,
                            const struct pki_context *context)
{
    const struct pki_plan *plan = pki_ready_plan(pki_object(stream->type), PKI_MANY_COPIES);
    struct pki_side side = {
        pki_is_short_nest(plan->root) ? NULL : pki_tables_of(stream->type, context),
        {plan->root, pki_operand_origin(stream), 0, stream->offset + start, bytes}};
    struct pki_window *window = &side.window;
    while (window->node->kind != PK_NODE_RUN && !record_of(&side, window->node)) {
        const struct pki_node *node = window->node;
        int64_t item = pki_item_at(node, window->offset);
        if (window->offset + bytes > pki_item_start(node, item + 1))
            break;
        window->node = pki_item_node(node, item);
        window->user += (uintptr_t)pki_item_offset(node, item);
        window->offset -= pki_item_start(node, item);
    }
    return side;
}

bool pki_side_is_sequence(const struct pki_side *side)
{
    return side->window.node->kind == PK_NODE_SEQUENCE && !record_of(side, side->window.node);
}

static bool fits_a_step(const struct pki_node *node, bool is_last)
{
    return node->child && !node->wide && node->child->size <= PKI_JOB_BYTES &&
           (!is_last || node->child->kind == PK_NODE_RUN);
}

/* Returns the node that is left below the step; NULL if nothing is. */
static const struct pki_node *draw_step(const struct pki_side *side, const struct pki_node *node,
                                        bool is_last, struct pki_step *step)
{
    bool fits = fits_a_step(node, is_last);
    if (fits && node->kind == PK_NODE_LOOP && !record_of(side, node)) {
        *step = (struct pki_step){PK_NODE_LOOP, pki_divisor_of(node->child->size),
                                  .stride = node->stride};
        return node->child;
    }

    const struct pki_image_node *entry = pki_image_find(&side->tables->image, node);
    uint64_t address = side->tables->address + entry->at;
    if (!fits && !entry->is_record) {
        *step = (struct pki_step){PKI_WALK, .table = address};
        return NULL;
    }
    *step = (struct pki_step){entry->node.kind, .table = address - entry->node.table};
    step->item = step->kind == PK_NODE_LIST
                     ? pki_divisor_of((int64_t)entry->node.item_bytes)
                     : (struct pki_divisor){entry->node.count, .shift = entry->node.shift};
    return entry->is_record ? NULL : node->child;
}

/* Moves the first step past the whole items before the window, which keeps positions small. */
static void skip(struct pki_map *map, uint64_t offset)
{
    struct pki_step *step = map->steps;
    if (map->depth == 0) {
        map->address += offset;
    } else if (step->kind == PKI_WALK) {
        map->skipped_by_walk = offset;
    } else if (step->kind == PK_NODE_RAGGED) {
        map->skipped = (uint32_t)offset;
    } else {
        uint64_t items = offset / step->item.value;
        map->skipped = (uint32_t)(offset % step->item.value);
        if (step->kind == PK_NODE_LOOP)
            map->address += items * (uint64_t)step->stride;
        else
            step->table += items * sizeof(int32_t);
    }
}

void pki_draw_map(const struct pki_side *side, struct pki_map *map)
{
    *map = (struct pki_map){side->window.user};
    for (const struct pki_node *node = side->window.node; node && node->kind != PK_NODE_RUN;
         map->depth++)
        node = draw_step(side, node, map->depth == PKI_STEPS - 1, &map->steps[map->depth]);
    skip(map, (uint64_t)side->window.offset);
}
