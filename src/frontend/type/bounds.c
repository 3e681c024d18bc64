#include "bounds.h"

#include <stdio.h>

#include "darray.h"
#include "frontend/base/arithmetic.h"
#include "frontend/base/compiler.h"

/* What copies of an interval cover, at offsets from by.low to by.high. */
static struct pki_interval shift(struct pki_interval one, struct pki_interval by, bool *overflow)
{
    return (struct pki_interval){pki_add(one.low, by.low, overflow),
                                 pki_add(one.high, by.high, overflow)};
}

/* What `count` > 0 copies of an interval cover, `stride` apart from byte `at`. */
static struct pki_interval sweep(struct pki_interval one, int64_t at, int64_t count, int64_t stride,
                                 bool *overflow)
{
    int64_t last = pki_add(at, pki_multiply(count - 1, stride, overflow), overflow);
    return shift(one, (struct pki_interval){pki_min(at, last), pki_max(at, last)}, overflow);
}

static struct pki_interval hull(struct pki_interval a, struct pki_interval b)
{
    return (struct pki_interval){pki_min(a.low, b.low), pki_max(a.high, b.high)};
}

static bool lengths_overflow(const struct pk_type_object *type)
{
    bool overflow = false;
    pki_subtract(type->bounds.high, type->bounds.low, &overflow);
    pki_subtract(type->true_bounds.high, type->true_bounds.low, &overflow);
    return overflow;
}

static void clear_bounds(struct pk_type_object *type)
{
    type->bounds = type->true_bounds = (struct pki_interval){0, 0};
    type->size = type->element_size = type->builtins = 0;
    type->alignment = 1;
}

/* For a type of `size` bytes, whose elements start from byte starts.low to starts.high. */
static void bound_copies(struct pk_type_object *type, const struct pk_type_object *element,
                         int64_t size, struct pki_interval starts, bool *overflow)
{
    type->size = size;
    type->element_size = element->element_size;
    type->builtins = element->builtins;
    type->alignment = element->alignment;
    type->bounds = shift(element->bounds, starts, overflow);
    type->true_bounds = shift(element->true_bounds, starts, overflow);
}

/* ---- Nests of loops, and distributed arrays ---- */

static void add_axis(struct pk_type_object *type, int64_t count, int64_t stride)
{
    if (count != 1)
        type->axes[type->axis_count++] = (struct pki_axis){count, stride};
}

/* Returns the extent of the whole array. */
static int64_t add_subarray_axes(struct pk_type_object *type, int64_t extent, bool *overflow)
{
    const struct pki_contents *contents = &type->contents;
    for (int64_t i = 0; i < contents->count; i++) {
        int64_t d = contents->order == PK_ORDER_FORTRAN ? i : contents->count - 1 - i;
        add_axis(type, contents->subsizes[d], extent);
        type->corner =
            pki_add(type->corner, pki_multiply(contents->starts[d], extent, overflow), overflow);
        extent = pki_multiply(extent, contents->sizes[d], overflow);
    }
    return extent;
}

static void sweep_axes(struct pk_type_object *type, const struct pk_type_object *element,
                       bool *overflow)
{
    bool empty = element->size == 0;
    for (int64_t i = 0; i < type->axis_count; i++)
        empty |= type->axes[i].count == 0;
    if (empty) {
        clear_bounds(type);
        return;
    }

    struct pki_interval starts = {type->corner, type->corner}; /* of the elements */
    int64_t size = element->size;
    for (int64_t i = 0; i < type->axis_count; i++) {
        size = pki_multiply(size, type->axes[i].count, overflow);
        starts = sweep(starts, 0, type->axes[i].count, type->axes[i].stride, overflow);
    }
    bound_copies(type, element, size, starts, overflow);
}

/* Returns whether the type fits. */
static bool bound_nest(struct pk_type_object *type)
{
    const struct pki_contents *contents = &type->contents;
    const struct pk_type_object *element = pki_object(contents->element);
    int64_t extent = pki_extent(element);
    struct pki_interval imposed = {0, 0};
    bool overflow = false;

    switch (contents->constructor) {
    case PK_CONSTRUCTOR_CONTIGUOUS:
        add_axis(type, contents->count, extent);
        break;
    case PK_CONSTRUCTOR_VECTOR:
    case PK_CONSTRUCTOR_HVECTOR: {
        /* The stride of a lone block is never taken, so it cannot overflow. */
        bool scaled = contents->constructor == PK_CONSTRUCTOR_VECTOR && contents->count > 1;
        add_axis(type, contents->length, extent);
        add_axis(type, contents->count,
                 pki_multiply(contents->stride, scaled ? extent : 1, &overflow));
        break;
    }
    case PK_CONSTRUCTOR_NDARRAY:
        for (int64_t d = contents->count - 1; d >= 0; d--)
            add_axis(type, contents->shape[d], contents->strides[d]);
        break;
    case PK_CONSTRUCTOR_SUBARRAY:
        imposed.high = add_subarray_axes(type, extent, &overflow);
        break;
    default:
        imposed =
            (struct pki_interval){contents->lb, pki_add(contents->lb, contents->extent, &overflow)};
    }

    sweep_axes(type, element, &overflow);
    if (contents->constructor == PK_CONSTRUCTOR_SUBARRAY ||
        contents->constructor == PK_CONSTRUCTOR_RESIZED)
        type->bounds = imposed;
    return !overflow && !lengths_overflow(type);
}

/* Returns whether the type fits. */
static bool bound_darray(struct pk_type_object *type)
{
    const struct pk_type_object *element = pki_object(type->contents.element);
    struct pki_shares shares = pki_shares_of(&type->contents);
    struct pki_interval starts = {0, 0}; /* of the elements */
    int64_t size = element->size, extent = pki_extent(element);
    bool is_empty = size == 0, overflow = false, data_overflows = false;

    for (struct pki_share share; pki_next_share(&shares, &share);) {
        int64_t span = share.rest > 0 ? share.count * share.cycle + share.rest
                                      : (share.count - 1) * share.cycle + share.length;
        is_empty |= share.count == 0;
        size = pki_multiply(size, share.count * share.length + share.rest, &data_overflows);
        starts = sweep(starts, pki_multiply(share.first, extent, &data_overflows), span, extent,
                       &data_overflows);
        extent = pki_multiply(extent, share.size, &overflow);
    }
    if (is_empty)
        clear_bounds(type);
    else
        bound_copies(type, element, size, starts, &data_overflows);
    type->bounds = (struct pki_interval){0, extent};
    return !overflow && (is_empty || !data_overflows) && !lengths_overflow(type);
}

static pk_status nest_overflows(const struct pki_contents *contents)
{
    const struct pki_prototype *prototype = &pki_prototypes[contents->constructor];
    char arguments[200] = "";
    size_t used = 0;

#define NAME(...)                                                                                  \
    used += used < sizeof arguments                                                                \
                ? (size_t)snprintf(arguments + used, sizeof arguments - used, __VA_ARGS__)         \
                : 0
    if (prototype->count_name)
        NAME("%s %" PRId64 ", ", prototype->count_name, contents->count);
    for (int i = 0; i < prototype->scalar_count; i++)
        NAME("%s %" PRId64 ", ", prototype->scalars[i].name, contents->scalars[i]);
    for (int i = 0; i < prototype->array_count; i++)
        for (int64_t d = 0; d < contents->count; d++)
            NAME("%s%s%" PRId64 "%s", d ? "" : prototype->arrays[i].name, d ? "," : " [",
                 contents->arrays[i][d], d == contents->count - 1 ? "], " : "");
#undef NAME

    const struct pk_type_object *element = pki_object(contents->element);
    return PKI_FAIL(PK_ERR_OVERFLOW,
                    "%s: the size or a bound overflows int64_t with %san element of size %" PRId64
                    " and extent %" PRId64,
                    prototype->function, arguments, element->size, pki_extent(element));
}

/* ---- Lists of blocks ---- */

/* Returns whether the type still fits. */
static bool add_block(struct pk_type_object *type, int64_t block, int64_t length, bool is_first)
{
    const struct pki_contents *contents = &type->contents;
    const struct pk_type_object *element = pki_object(pki_contents_type(contents, block));
    bool overflow = false;
    int64_t at = pki_multiply(contents->displacements[block], type->unit, &overflow);
    int64_t extent = pki_extent(element);
    struct pki_interval bounds = sweep(element->bounds, at, length, extent, &overflow);
    struct pki_interval true_bounds = sweep(element->true_bounds, at, length, extent, &overflow);

    type->bounds = is_first ? bounds : hull(type->bounds, bounds);
    type->true_bounds = is_first ? true_bounds : hull(type->true_bounds, true_bounds);
    type->alignment = pki_max(type->alignment, element->alignment);
    type->builtins |= element->builtins;
    if (element->size > 0)
        type->element_size = type->size == 0 || type->element_size == element->element_size
                                 ? element->element_size
                                 : 0;
    type->size = pki_add(type->size, pki_multiply(length, element->size, &overflow), &overflow);
    return !overflow && !lengths_overflow(type);
}

static bool has_mixed_members(const struct pki_contents *contents)
{
    for (int64_t i = 1; i < pki_contents_type_count(contents); i++)
        if (contents->members[i] != contents->members[0])
            return true;
    return false;
}

static pk_status pad_to_alignment(struct pk_type_object *type)
{
    bool overflow = false;
    int64_t ub = type->bounds.high;
    int64_t padding = (int64_t)(-(uint64_t)pki_extent(type) % (uint64_t)type->alignment);
    type->bounds.high = pki_add(ub, padding, &overflow);
    if (!overflow && !lengths_overflow(type))
        return PK_OK;
    return PKI_FAIL(PK_ERR_OVERFLOW,
                    "pk_type_struct: displacements give the bounds %" PRId64 " and %" PRId64
                    ", which overflow int64_t when padded to an alignment of %" PRId64,
                    type->bounds.low, ub, type->alignment);
}

/* The lowest and the highest of some numbers. Few processors compare 64 bits in vectors, so it
 * first tries their distances from the first, in 32. */
PKI_INLINE struct pki_interval range_of_loop(const int64_t *numbers, int64_t count)
{
    uint32_t too_far = 0, low = UINT32_MAX, high = 0;
    const uint64_t bias = (uint64_t)numbers[0] - ((uint64_t)1 << 31);
    for (int64_t i = 0; i < count; i++) {
        uint64_t distance = (uint64_t)numbers[i] - bias;
        too_far |= (uint32_t)(distance >> 32);
        low = (uint32_t)distance < low ? (uint32_t)distance : low;
        high = (uint32_t)distance > high ? (uint32_t)distance : high;
    }
    struct pki_interval range = {(int64_t)(bias + low), (int64_t)(bias + high)};
    if (!too_far && range.low <= numbers[0] && numbers[0] <= range.high) /* and so did not wrap */
        return range;
    range = (struct pki_interval){INT64_MAX, INT64_MIN};
    for (int64_t i = 0; i < count; i++)
        range = hull(range, (struct pki_interval){numbers[i], numbers[i]});
    return range;
}

PKI_VECTORISED(struct pki_interval, range_of, (numbers, count), const int64_t *numbers,
               int64_t count)

/* If all blocks have one type, its lowest and highest copies give the bounds. False if that
 * overflows, or there is no data, or the extent is not positive. */
static bool bound_list_quickly(struct pk_type_object *type)
{
    const struct pki_contents *contents = &type->contents;
    const struct pk_type_object *element = pki_object(contents->element);
    const int64_t extent = pki_extent(element), step = type->unit == 1 ? extent : 1;
    const int64_t *places = contents->displacements, *lengths = contents->lengths;
    struct pki_interval all = {INT64_MAX, INT64_MIN};
    bool overflow = false;
    int64_t copies = lengths ? 0 : pki_multiply(contents->count, contents->length, &overflow);
    if (extent <= 0)
        return false;
    if (!lengths && contents->count > 0)
        all = range_of(places, contents->count);
    for (int64_t i = 0; lengths && i < contents->count; i++) {
        int64_t further;
        if (__builtin_add_overflow(copies, lengths[i], &copies) ||
            __builtin_mul_overflow(lengths[i] - 1, step, &further) ||
            __builtin_add_overflow(places[i], further, &further))
            return false;
        if (lengths[i] > 0)
            all = hull(all, (struct pki_interval){places[i], further});
    }
    if (copies == 0 || element->size == 0)
        return false;

    int64_t low = pki_multiply(all.low, type->unit, &overflow),
            high = pki_multiply(all.high, type->unit, &overflow);
    int64_t tail = lengths ? 1 : contents->length;
    type->bounds = hull(sweep(element->bounds, low, 1, 0, &overflow),
                        sweep(element->bounds, high, tail, extent, &overflow));
    type->true_bounds = hull(sweep(element->true_bounds, low, 1, 0, &overflow),
                             sweep(element->true_bounds, high, tail, extent, &overflow));
    type->size = pki_multiply(copies, element->size, &overflow);
    type->element_size = element->element_size, type->builtins = element->builtins,
    type->alignment = element->alignment;
    return !overflow && !lengths_overflow(type);
}

static pk_status bound_blocks(struct pk_type_object *type)
{
    const struct pki_contents *contents = &type->contents;
    const struct pki_prototype *prototype = &pki_prototypes[contents->constructor];
    type->unit = prototype->in_extents ? pki_extent(pki_object(contents->element)) : 1;
    if (contents->element && bound_list_quickly(type))
        return PK_OK;
    clear_bounds(type);

    bool is_first = true;
    for (int64_t i = 0; i < contents->count; i++) {
        int64_t length = pki_contents_length(contents, i);
        if (type->member_starts)
            type->member_starts[i] = type->size;
        if (length == 0)
            continue;
        if (!add_block(type, i, length, is_first))
            return PKI_FAIL(PK_ERR_OVERFLOW,
                            "%s: the size or a bound overflows int64_t at displacements[%" PRId64
                            "], which is %" PRId64 ", with length %" PRId64,
                            prototype->function, i, contents->displacements[i], length);
        is_first = false;
    }

    if (type->size == 0)
        clear_bounds(type);
    return has_mixed_members(contents) ? pad_to_alignment(type) : PK_OK;
}

pk_status pki_compute_bounds(struct pk_type_object *type)
{
    if (pki_prototypes[type->contents.constructor].lists_blocks)
        return bound_blocks(type);
    bool is_darray = type->contents.constructor == PK_CONSTRUCTOR_DARRAY;
    return (is_darray ? bound_darray(type) : bound_nest(type)) ? PK_OK
                                                               : nest_overflows(&type->contents);
}

int64_t pki_max_count(const struct pk_type_object *type)
{
    int64_t by_size = INT64_MAX / pki_max(type->size, 1), extent = pki_extent(type);
    if (extent == 0)
        return by_size;

    /* Each further copy pushes one true bound outwards, and lengthens the true extent. */
    struct pki_interval data = type->true_bounds;
    uint64_t to_the_edge = extent > 0 ? (uint64_t)INT64_MAX - (uint64_t)data.high
                                      : (uint64_t)data.low - (uint64_t)INT64_MIN;
    uint64_t room = (uint64_t)(INT64_MAX - (data.high - data.low));
    uint64_t further = (to_the_edge < room ? to_the_edge : room) / pki_magnitude(extent);
    return pki_min(by_size - 1, (int64_t)further) + 1;
}
