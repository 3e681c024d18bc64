#include "planner.h"

#include <stdlib.h>

#include "concatenate.h"
#include "factor.h"
#include "frontend/base/arithmetic.h"
#include "frontend/type/bounds.h"
#include "frontend/type/darray.h"

/* In this file a NULL node or plan means that memory ran out. */

static struct pki_placed one_copy_of(pk_type *type)
{
    const struct pki_plan *plan = pki_plan_for(pki_object(type), PKI_ONE_COPY);
    return plan ? (struct pki_placed){plan->root, plan->origin} : (struct pki_placed){0};
}

static struct pki_placed plan_builtin(struct pki_builder *builder,
                                      const struct pk_type_object *type)
{
    if (type->index_offset == type->value_size)
        return (struct pki_placed){pki_node_run(builder, type->size), 0};
    const struct pki_block parts[] = {
        {pki_node_run(builder, type->value_size), 0, 1},
        {pki_node_run(builder, type->size - type->value_size), type->index_offset, 1}};
    return pki_concatenate(builder, parts, 2); /* short runs are static, so neither is NULL */
}

static struct pki_placed plan_nest(struct pki_builder *builder, const struct pk_type_object *type)
{
    struct pki_placed nest = one_copy_of(type->contents.element);
    nest.offset += type->corner;
    for (int64_t i = 0; i < type->axis_count; i++)
        nest.node = pki_node_loop(builder, type->axes[i].count, type->axes[i].stride, nest.node);
    return nest;
}

/* One process's part of an axis whose items are `step` bytes apart. */
static struct pki_placed plan_share(struct pki_builder *builder, struct pki_share share,
                                    int64_t step, struct pki_placed item)
{
    const struct pki_node *block = pki_node_loop(builder, share.length, step, item.node);
    int64_t first = item.offset + share.first * step, cycle = share.cycle * step;
    if (!block || share.rest == 0)
        return (struct pki_placed){pki_node_loop(builder, share.count, cycle, block), first};
    const struct pki_block parts[] = {{block, first, share.count, cycle},
                                      {item.node, first + share.count * cycle, share.rest, step}};
    return pki_concatenate(builder, parts, 2);
}

static struct pki_placed plan_darray(struct pki_builder *builder, const struct pk_type_object *type)
{
    struct pki_placed nest = one_copy_of(type->contents.element);
    struct pki_shares shares = pki_shares_of(&type->contents);
    int64_t step = pki_extent(pki_object(type->contents.element));
    for (struct pki_share share; pki_next_share(&shares, &share); step *= share.size)
        nest = plan_share(builder, share, step, nest);
    return nest;
}

/* Whether each number exceeds the one before by `step`. It checks growing ranges: long ones
 * vectorise, and a short first one rejects most irregular lists. */
static bool has_step(const int64_t *numbers, int64_t count, uint64_t step)
{
    uint64_t differences = 0;
    for (int64_t i = 1; i < count && !differences;)
        for (int64_t end = pki_min(4 * i, count); i < end; i++)
            differences |= (uint64_t)numbers[i] - (uint64_t)numbers[i - 1] - step;
    return !differences;
}

static struct pki_placed plan_indexed(struct pki_builder *builder,
                                      const struct pk_type_object *type)
{
    /* A local copy, which the compiler need not load again after each store. */
    const struct pki_contents own = type->contents, *contents = &own;
    const int64_t count = contents->count, unit = type->unit, *places = contents->displacements;
    const bool is_narrow = type->true_bounds.high - type->true_bounds.low <= INT32_MAX;
    const int64_t extent = pki_extent(pki_object(contents->element));
    const struct pki_placed element = one_copy_of(contents->element);
    if (!element.node)
        return element;

    /* Factoring takes several times as long as packing a list, so most lists should skip it. */
    if (!contents->lengths || has_step(contents->lengths, count, 0)) {
        const int64_t first = *places * unit + element.offset;
        const struct pki_node *block =
            pki_node_loop(builder, pki_contents_length(contents, 0), extent, element.node);
        const uint64_t step = count > 1 ? (uint64_t)places[1] - (uint64_t)*places : 0;
        if (has_step(places, count, step))
            return (struct pki_placed){
                pki_node_loop(builder, count, (int64_t)(step * (uint64_t)unit), block), first};
        if (is_narrow) {
            const struct pki_node *list = pki_node_narrow_list(builder, count, places, unit, block);
            if (!list || pki_is_plainly_irregular(list))
                return (struct pki_placed){list, first};
        }
        pki_builder_clear(builder);
    }

    struct pki_offsets offsets = pki_offsets_new(count, extent);
    if (!offsets.progressions)
        return (struct pki_placed){0};
    offsets.is_narrow = is_narrow;
    for (int64_t i = 0; i < count; i++)
        if (pki_contents_length(contents, i) > 0)
            pki_offsets_add(&offsets, places[i] * unit + element.offset,
                            pki_contents_length(contents, i));
    return pki_factor(builder, offsets, element.node);
}

static struct pki_placed plan_struct(struct pki_builder *builder, const struct pk_type_object *type)
{
    const struct pki_contents *contents = &type->contents;
    struct pki_block *blocks = pki_allocate((size_t)contents->count, sizeof *blocks);
    bool planned = blocks != NULL;
    int64_t count = 0;

    for (int64_t i = 0; planned && i < contents->count; i++) {
        const struct pk_type_object *member = pki_object(contents->members[i]);
        if (contents->lengths[i] == 0 || member->size == 0)
            continue;
        struct pki_placed one = one_copy_of(contents->members[i]);
        blocks[count++] = (struct pki_block){one.node, contents->displacements[i] + one.offset,
                                             contents->lengths[i], pki_extent(member)};
        planned = one.node != NULL;
    }

    struct pki_placed result =
        planned ? pki_concatenate(builder, blocks, count) : (struct pki_placed){0};
    free(blocks);
    return result;
}

static struct pki_placed plan_one_copy(struct pki_builder *builder,
                                       const struct pk_type_object *type)
{
    pk_constructor constructor = type->contents.constructor;
    if (constructor == PK_CONSTRUCTOR_NONE)
        return plan_builtin(builder, type);
    if (constructor == PK_CONSTRUCTOR_STRUCT)
        return plan_struct(builder, type);
    if (constructor == PK_CONSTRUCTOR_DARRAY)
        return plan_darray(builder, type);
    return pki_prototypes[constructor].lists_blocks ? plan_indexed(builder, type)
                                                    : plan_nest(builder, type);
}

/* Threads that race each make the plan; the first to attach it wins. */
const struct pki_plan *pki_make_plan(struct pk_type_object *type, enum pki_plan_slot slot)
{
    struct pki_builder builder = {.is_static = type->contents.constructor == PK_CONSTRUCTOR_NONE};
    struct pki_placed root = {0};
    int64_t max_count = 1, items_per_copy = 0;
    if (slot == PKI_ONE_COPY) {
        root = plan_one_copy(&builder, type);
        items_per_copy = root.node ? root.node->count : 0;
    } else {
        const struct pki_plan *one = pki_plan_for(type, PKI_ONE_COPY);
        if (!one)
            return NULL;
        max_count = pki_max_count(type);
        root.node = pki_node_loop(&builder, max_count, pki_extent(type), one->root);
        root.offset = one->origin;
        /* The new loop may have been fused with the old root, and then has that one's items. */
        items_per_copy = root.node && root.node->child == one->root ? 1 : one->items_per_copy;
    }

    struct pki_plan *plan = root.node ? pki_builder_finish(&builder) : NULL;
    if (!plan) {
        pki_builder_clear(&builder);
        return NULL;
    }
    plan->root = root.node, plan->origin = root.offset;
    plan->items_per_copy = items_per_copy, plan->max_count = max_count;
    return pki_attach(&type->plans[slot], &plan->attachment);
}
