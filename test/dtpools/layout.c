/* The type map of a layout, and the bounds that follow from it. */
#include "layout.h"

#include <stdbool.h>

static int64_t displacement_of(const struct dtp_layout *layout, int64_t block)
{
    switch (layout->kind) {
    case DTP_CONTIGUOUS:
        return block * layout->element->extent;
    case DTP_VECTOR:
        return block * layout->stride * layout->element->extent;
    case DTP_HVECTOR:
        return block * layout->stride;
    case DTP_INDEXED:
    case DTP_INDEXED_BLOCK:
        return layout->displacements[block] * layout->element->extent;
    default:
        return layout->displacements[block];
    }
}

static void each_in_blocks(const struct dtp_layout *layout, dtp_element_visitor *visit,
                           void *context)
{
    for (int64_t block = 0; block < layout->count; block++) {
        const struct dtp_layout *element =
            layout->kind == DTP_STRUCT ? layout->members[block] : layout->element;
        int64_t length = layout->lengths ? layout->lengths[block] : layout->length;
        for (int64_t i = 0; i < (layout->kind == DTP_CONTIGUOUS ? 1 : length); i++)
            visit(context, element, displacement_of(layout, block) + i * element->extent);
    }
}

static int64_t product(const int64_t *factors, int64_t count)
{
    int64_t result = 1;
    for (int64_t i = 0; i < count; i++)
        result *= factors[i];
    return result;
}

/* Numbers the elements in stream order, and splits each number into one index for each axis. */
static void each_in_array(const struct dtp_layout *layout, dtp_element_visitor *visit,
                          void *context)
{
    bool is_box = layout->kind == DTP_SUBARRAY;
    const int64_t *shape = is_box ? layout->subsizes : layout->shape;
    for (int64_t number = 0; number < product(shape, layout->count); number++) {
        int64_t rest = number, at = 0, pitch = layout->element->extent;
        for (int64_t i = 0; i < layout->count; i++) {
            int64_t d = layout->order == PK_ORDER_FORTRAN ? i : layout->count - 1 - i;
            int64_t index = rest % shape[d];
            rest /= shape[d];
            at += is_box ? (layout->starts[d] + index) * pitch : index * layout->strides[d];
            pitch *= is_box ? layout->sizes[d] : 1;
        }
        visit(context, layout->element, at);
    }
}

/* The place along an axis of the process that owns an index. */
static int64_t owner_along(const struct dtp_layout *layout, int64_t axis, int64_t index)
{
    bool is_cyclic = layout->distributions[axis] == PK_DISTRIBUTE_CYCLIC;
    int64_t block = layout->blocks[axis], processes = layout->grid[axis];
    if (layout->distributions[axis] == PK_DISTRIBUTE_NONE)
        return 0;
    if (block == PK_DEFAULT_BLOCK)
        block = is_cyclic ? 1 : (layout->sizes[axis] + processes - 1) / processes;
    return is_cyclic ? index / block % processes : index / block;
}

/* Goes through the whole array, and asks of each element whose it is. */
static void each_owned(const struct dtp_layout *layout, dtp_element_visitor *visit, void *context)
{
    for (int64_t number = 0; number < product(layout->sizes, layout->count); number++) {
        int64_t rest = number, owner = 0;
        for (int64_t i = 0; i < layout->count; i++) {
            int64_t d = layout->order == PK_ORDER_FORTRAN ? i : layout->count - 1 - i;
            owner += owner_along(layout, d, rest % layout->sizes[d]) *
                     product(layout->grid + d + 1, layout->count - d - 1);
            rest /= layout->sizes[d];
        }
        if (owner == layout->rank)
            visit(context, layout->element, number * layout->element->extent);
    }
}

static void each_element(const struct dtp_layout *layout, dtp_element_visitor *visit, void *context)
{
    if (layout->kind == DTP_RESIZED)
        visit(context, layout->element, 0);
    else if (layout->kind == DTP_SUBARRAY || layout->kind == DTP_NDARRAY)
        each_in_array(layout, visit, context);
    else if (layout->kind == DTP_DARRAY)
        each_owned(layout, visit, context);
    else
        each_in_blocks(layout, visit, context);
}

/* ---- Bounds ---- */

struct bounds {
    int64_t size, alignment, lb, ub, true_lb, true_ub;
};

static void lower_to(int64_t *bound, int64_t value)
{
    *bound = value < *bound ? value : *bound;
}

static void raise_to(int64_t *bound, int64_t value)
{
    *bound = value > *bound ? value : *bound;
}

static void add_to_bounds(void *context, const struct dtp_layout *element, int64_t at)
{
    struct bounds *bounds = context;
    bounds->size += element->size;
    raise_to(&bounds->alignment, element->alignment);
    lower_to(&bounds->lb, at + element->lb);
    raise_to(&bounds->ub, at + element->lb + element->extent);
    lower_to(&bounds->true_lb, at + element->true_lb);
    raise_to(&bounds->true_ub, at + element->true_lb + element->true_extent);
}

static bool is_padded(const struct dtp_layout *layout)
{
    for (int64_t i = 0; layout->kind == DTP_STRUCT && i < layout->count; i++) {
        const struct dtp_layout *member = layout->members[i], *first = layout->members[0];
        if (member != first && !(member->builtin && member->builtin == first->builtin))
            return true;
    }
    return false;
}

const struct dtp_layout *dtp_make(struct dtp_pool *pool, struct dtp_layout arguments)
{
    struct bounds bounds = {0, 1, INT64_MAX, INT64_MIN, INT64_MAX, INT64_MIN};
    each_element(&arguments, add_to_bounds, &bounds);
    if (bounds.size == 0)
        bounds = (struct bounds){.alignment = 1};
    while (is_padded(&arguments) && (bounds.ub - bounds.lb) % bounds.alignment != 0)
        bounds.ub++;

    struct dtp_layout *layout = dtp_allocate(pool, 1, sizeof *layout);
    *layout = arguments;
    layout->size = bounds.size;
    layout->alignment = bounds.alignment;
    layout->true_lb = bounds.true_lb;
    layout->true_extent = bounds.true_ub - bounds.true_lb;
    if (layout->kind == DTP_SUBARRAY || layout->kind == DTP_DARRAY) {
        layout->extent = product(layout->sizes, layout->count) * layout->element->extent;
    } else if (layout->kind != DTP_RESIZED) {
        layout->lb = bounds.lb;
        layout->extent = bounds.ub - bounds.lb;
    }
    return layout;
}

/* ---- Walks ---- */

struct walk {
    dtp_element_visitor *visit;
    void *context;
    int64_t origin;
};

static void walk_element(void *context, const struct dtp_layout *element, int64_t at)
{
    struct walk walk = *(struct walk *)context;
    walk.origin += at;
    if (element->kind == DTP_BASIC)
        walk.visit(walk.context, element, walk.origin);
    else
        each_element(element, walk_element, &walk);
}

void dtp_walk_basics(const struct dtp_layout *layout, dtp_element_visitor *visit, void *context)
{
    walk_element(&(struct walk){visit, context, 0}, layout, 0);
}

struct run_walk {
    dtp_visitor *visit;
    void *context;
};

static void walk_runs(void *context, const struct dtp_layout *basic, int64_t at)
{
    const struct run_walk *walk = context;
    for (int i = 0; i < 2 && basic->runs[i].bytes > 0; i++)
        walk->visit(walk->context,
                    (struct dtp_run){at + basic->runs[i].offset, basic->runs[i].bytes});
}

void dtp_walk(const struct dtp_layout *layout, dtp_visitor *visit, void *context)
{
    dtp_walk_basics(layout, walk_runs, &(struct run_walk){visit, context});
}
