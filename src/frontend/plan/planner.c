#include "planner.h"

#include <stdlib.h>

#include "backend/seq/seq.h"
#include "concatenate.h"
#include "factor.h"
#include "frontend/type/bounds.h"

/* In this file a NULL node or plan means that memory ran out. */

static const struct pki_plan *plan_of(struct pk_type_object *type, enum pki_plan_slot slot);

static struct pki_placed one_copy_of(pk_type *type)
{
    const struct pki_plan *plan = plan_of(pki_object(type), PKI_ONE_COPY);
    return plan ? (struct pki_placed){plan->root, plan->origin} : (struct pki_placed){0};
}

static struct pki_placed plan_builtin(struct pki_arena *arena, const struct pk_type_object *type)
{
    if (type->index_offset == type->value_size)
        return (struct pki_placed){pki_node_run(arena, type->size), 0};

    struct pki_places bytes;
    if (!pki_places_open(&bytes, 2, 1))
        return (struct pki_placed){0};
    pki_places_add(&bytes, 0, type->value_size);
    pki_places_add(&bytes, type->index_offset, type->size - type->value_size);
    return pki_factor(arena, bytes, pki_node_run(arena, 1));
}

static struct pki_placed plan_nest(struct pki_arena *arena, const struct pk_type_object *type)
{
    struct pki_placed nest = one_copy_of(type->contents.element);
    nest.offset += type->corner;
    for (int64_t i = 0; i < type->axis_count; i++)
        nest.node = pki_node_loop(arena, type->axes[i].count, type->axes[i].stride, nest.node);
    return nest;
}

static struct pki_placed plan_indexed(struct pki_arena *arena, const struct pk_type_object *type)
{
    const struct pki_contents *contents = &type->contents;
    struct pki_placed element = one_copy_of(contents->element);
    struct pki_places places;
    if (!element.node ||
        !pki_places_open(&places, contents->count, pki_extent(pki_object(contents->element))))
        return (struct pki_placed){0};

    for (int64_t i = 0; i < contents->count; i++)
        if (pki_contents_length(contents, i) > 0)
            pki_places_add(&places, contents->displacements[i] * type->unit + element.offset,
                           pki_contents_length(contents, i));
    return pki_factor(arena, places, element.node);
}

static struct pki_placed plan_struct(struct pki_arena *arena, const struct pk_type_object *type)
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
        planned ? pki_concatenate(arena, blocks, count) : (struct pki_placed){0};
    free(blocks);
    return result;
}

static struct pki_placed plan_one_copy(struct pki_arena *arena, const struct pk_type_object *type)
{
    pk_constructor constructor = type->contents.constructor;
    if (constructor == PK_CONSTRUCTOR_NONE)
        return plan_builtin(arena, type);
    if (constructor == PK_CONSTRUCTOR_STRUCT)
        return plan_struct(arena, type);
    return pki_prototypes[constructor].lists_blocks ? plan_indexed(arena, type)
                                                    : plan_nest(arena, type);
}

/* A count is one more loop. It is planned once, as long as it can be, and calls move a prefix. */
static struct pki_placed plan_many_copies(struct pki_arena *arena, struct pk_type_object *type,
                                          int64_t max_count)
{
    const struct pki_plan *one = plan_of(type, PKI_ONE_COPY);
    if (!one)
        return (struct pki_placed){0};
    return (struct pki_placed){pki_node_loop(arena, max_count, pki_extent(type), one->root),
                               one->origin};
}

static void release(const struct pki_attachment *plan)
{
    pki_arena_free(((const struct pki_plan *)plan)->arena);
}

static const struct pki_plan *make_plan(struct pk_type_object *type, enum pki_plan_slot slot)
{
    struct pki_arena arena = {0};
    int64_t max_count = slot == PKI_ONE_COPY ? 1 : pki_max_count(type);
    struct pki_placed root = slot == PKI_ONE_COPY ? plan_one_copy(&arena, type)
                                                  : plan_many_copies(&arena, type, max_count);
    struct pki_plan *plan = root.node ? pki_arena_allocate(&arena, sizeof *plan) : NULL;
    if (plan)
        *plan = (struct pki_plan){{release},
                                  .root = root.node,
                                  .origin = root.offset,
                                  .items_per_copy = root.node->count / max_count,
                                  .max_count = max_count,
                                  .arena = arena};
    else
        pki_arena_free(arena);
    return plan;
}

/* Threads that race each make the plan; the first to publish it wins. */
static const struct pki_plan *plan_of(struct pk_type_object *type, enum pki_plan_slot slot)
{
    const struct pki_plan *published = pki_ready_plan(type, slot);
    if (published)
        return published;

    const struct pki_plan *plan = make_plan(type, slot);
    return plan ? pki_attach(&type->plans[slot], &plan->attachment) : NULL;
}

pk_status pki_get_plan(struct pk_type_object *type, enum pki_plan_slot slot,
                       const struct pki_plan **plan)
{
    *plan = pki_ready_plan(type, slot);
    if (*plan)
        return PK_OK;
    if (!pki_seq_isa())
        return PK_ERR_ARGUMENT;
    *plan = plan_of(type, slot);
    return *plan ? PK_OK : PK_ERR_NO_MEMORY;
}
