#include "direct.h"

#include "backend/seq/seq.h"
#include "frontend/base/arithmetic.h"
#include "frontend/base/compiler.h"

/* Roughly in nanoseconds on AMD Zen 4, from building and packing once types of 512 bytes. */
static const float call_effort = 5, strided_run_effort = 0.4F, listed_run_effort = 1.5F;
static const float node_effort = 400, planned_block_effort = 6;

enum { BLOCKS_AT_ONCE = 128 };

static bool is_seamless(const struct pk_type_object *type)
{
    return type->is_one_run && pki_extent(type) == type->size;
}

/* How many of a nest's inner axes join its element in one run. */
static int64_t dense_axes(const struct pk_type_object *type, int64_t *bytes)
{
    const struct pk_type_object *element = pki_object(type->contents.element);
    int64_t axes = 0;
    *bytes = element->size;
    while (element->is_one_run && axes < type->axis_count &&
           (type->axes[axes].count == 1 || type->axes[axes].stride == *bytes))
        *bytes *= type->axes[axes++].count;
    return axes;
}

/* ---- Estimating ---- */

static float effort_of_copies(const struct pk_type_object *type, float count)
{
    if (type->is_one_run)
        return call_effort + (is_seamless(type) ? 0 : count * strided_run_effort);
    return count *
           (type->contents.constructor == PK_CONSTRUCTOR_NONE ? call_effort : type->effort.moving);
}

static void estimate_nest(struct pk_type_object *type)
{
    const struct pk_type_object *element = pki_object(type->contents.element);
    int64_t bytes, axis = dense_axes(type, &bytes);
    float moving = effort_of_copies(element, 1);
    type->is_one_run = element->is_one_run && axis == type->axis_count;
    if (element->is_one_run && !type->is_one_run)
        moving += (float)type->axes[axis++].count * strided_run_effort;
    for (; axis < type->axis_count; axis++)
        moving *= (float)type->axes[axis].count;
    type->effort =
        (struct pki_effort){moving + call_effort, element->effort.planning + node_effort};
}

void pki_estimate_effort(struct pk_type_object *type)
{
    const struct pki_contents *contents = &type->contents;
    float blocks = (float)contents->count;
    if (type->size == 0)
        return;
    if (!pki_prototypes[contents->constructor].lists_blocks) {
        estimate_nest(type);
        return;
    }
    struct pki_effort effort = {call_effort + blocks * listed_run_effort,
                                node_effort + blocks * planned_block_effort};
    for (int64_t i = 0; i < pki_contents_type_count(contents); i++) {
        const struct pk_type_object *part = pki_object(pki_contents_type(contents, i));
        effort.planning += part->effort.planning;
        if (contents->constructor == PK_CONSTRUCTOR_STRUCT)
            effort.moving += effort_of_copies(part, (float)contents->lengths[i]);
        else if (!is_seamless(part))
            effort.moving += blocks * call_effort +
                             effort_of_copies(part, (float)type->size / (float)part->size);
    }
    type->effort = effort;
}

bool pki_claim_direct_move(struct pk_type_object *type, int64_t count)
{
    if (atomic_load_explicit(&type->was_moved, memory_order_relaxed) ||
        effort_of_copies(type, (float)count) >=
            type->effort.planning + (count > 1 ? node_effort : 0))
        return false;
    atomic_store_explicit(&type->was_moved, true, memory_order_relaxed);
    return true;
}

/* ---- Moving. Each of these returns the packed address after its bytes. ---- */

static uintptr_t move_copies(enum pki_direction direction, const struct pk_type_object *type,
                             int64_t count, uintptr_t user, uintptr_t packed);

/* The axes from `axis` inwards. Those below `dense` are one run of `bytes`. */
static uintptr_t move_nest(enum pki_direction direction, const struct pk_type_object *type,
                           int64_t axis, int64_t dense, int64_t bytes, uintptr_t user,
                           uintptr_t packed)
{
    const struct pk_type_object *element = pki_object(type->contents.element);
    while (axis >= 0 && type->axes[axis].count == 1) /* so that the recursion stays shallow */
        axis--;
    if (axis < 0)
        return move_copies(direction, element, 1, user, packed);
    struct pki_axis loop = type->axes[axis];
    if (element->is_one_run && axis == dense) {
        pki_seq_move_strided(direction, user + (uintptr_t)element->true_bounds.low, loop.stride,
                             packed, bytes, loop.count);
        return packed + (uintptr_t)(bytes * loop.count);
    }
    for (int64_t i = 0; i < loop.count; i++, user += (uintptr_t)loop.stride)
        packed = move_nest(direction, type, axis - 1, dense, bytes, user, packed);
    return packed;
}

/* For a seamless element. Out of line, since its arrays must stay out of the recursion. */
PKI_OUT_OF_LINE uintptr_t move_runs(enum pki_direction direction, const struct pk_type_object *type,
                                    uintptr_t user, uintptr_t packed)
{
    const struct pki_contents *contents = &type->contents;
    const struct pk_type_object *element = pki_object(contents->element);
    const int64_t unit = type->unit, size = element->size;
    int64_t offsets[BLOCKS_AT_ONCE], starts[BLOCKS_AT_ONCE + 1];
    user += (uintptr_t)element->true_bounds.low;
    starts[0] = 0;
    for (int64_t first = 0; first < contents->count; first += BLOCKS_AT_ONCE) {
        const int64_t *places = contents->displacements + first;
        const int64_t *lengths = contents->lengths ? contents->lengths + first : NULL;
        int64_t count = pki_min(BLOCKS_AT_ONCE, contents->count - first), kept = 0, bytes = 0;
        for (int64_t i = 0; lengths && i < count; i++)
            if (lengths[i] > 0) {
                offsets[kept++] = places[i] * unit;
                starts[kept] = bytes += lengths[i] * size;
            }
        for (int64_t i = 0; !lengths && i < count; i++)
            offsets[i] = places[i] * unit;
        if (!lengths)
            pki_seq_move_listed(direction, user, offsets, packed, contents->length * size, count);
        else if (kept > 0)
            pki_seq_move_ragged(direction, user, offsets, starts, packed, kept);
        packed += (uintptr_t)(lengths ? bytes : count * contents->length * size);
    }
    return packed;
}

static uintptr_t move_one(enum pki_direction direction, const struct pk_type_object *type,
                          uintptr_t user, uintptr_t packed)
{
    const struct pki_contents *contents = &type->contents;
    if (contents->constructor == PK_CONSTRUCTOR_NONE) { /* a pair with a gap */
        pki_seq_move_ragged(direction, user, (int64_t[]){0, type->index_offset},
                            (int64_t[]){0, type->value_size, type->size}, packed, 2);
        return packed + (uintptr_t)type->size;
    }
    if (!pki_prototypes[contents->constructor].lists_blocks) {
        int64_t bytes, dense = dense_axes(type, &bytes);
        return move_nest(direction, type, type->axis_count - 1, dense, bytes,
                         user + (uintptr_t)type->corner, packed);
    }
    if (contents->element && is_seamless(pki_object(contents->element)))
        return move_runs(direction, type, user, packed);
    for (int64_t i = 0; i < contents->count; i++)
        packed = move_copies(
            direction, pki_object(pki_contents_type(contents, i)), pki_contents_length(contents, i),
            user + (uintptr_t)contents->displacements[i] * (uintptr_t)type->unit, packed);
    return packed;
}

static uintptr_t move_copies(enum pki_direction direction, const struct pk_type_object *type,
                             int64_t count, uintptr_t user, uintptr_t packed)
{
    if (type->size == 0 || count == 0)
        return packed;
    if (type->is_one_run) {
        int64_t joined = is_seamless(type) ? count : 1;
        pki_seq_move_strided(direction, user + (uintptr_t)type->true_bounds.low, pki_extent(type),
                             packed, joined * type->size, is_seamless(type) ? 1 : count);
        return packed + (uintptr_t)(count * type->size);
    }
    for (; count > 0; count--, user += (uintptr_t)pki_extent(type))
        packed = move_one(direction, type, user, packed);
    return packed;
}

void pki_move_directly(enum pki_direction direction, const struct pk_type_object *type,
                       int64_t count, uintptr_t base, uintptr_t packed)
{
    move_copies(direction, type, count, base, packed);
}
