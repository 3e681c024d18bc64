#include "recipe.h"

#include "order.h"

/* The types of one item on each side, which hold the same elements. */
struct items {
    PyObject *holder;
    const struct pkp_type *types[PKP_SIDES];
    bool swaps;
};

static bool ask_for_items(const struct pkp_request *request, struct items *items)
{
    PyObject *to = request->elements[PKP_TO], *from = request->elements[PKP_FROM];
    PyObject *types[PKP_SIDES];
    int swaps;
    items->holder = to ? pkp_call("libpack._elements", "match", "(OOi)", to, from, request->reduces)
                       : pkp_call("libpack._elements", "match_stream", "(Oii)", from,
                                  request->byte_order, request->reduces);
    if (!items->holder ||
        !PyArg_ParseTuple(items->holder, "OOp", &types[PKP_TO], &types[PKP_FROM], &swaps))
        return false;
    for (int side = 0; side < PKP_SIDES; side++) {
        const struct pkp_type *own = pkp_element_type(side == PKP_TO && to ? to : from);
        items->types[side] = (struct pkp_type *)types[side];
        if (!pkp_describes_item(types[side], own->extent) ||
            items->types[side]->size != pkp_element_type(from)->size)
            return PKP_FAIL(PyExc_SystemError, "%R does not fit its array", types[side]);
    }
    items->swaps = swaps;
    return true;
}

/* The caller releases the holder, after a failure too. */
static bool find_items(const struct pkp_request *request, struct items *items)
{
    PyObject *to = request->elements[PKP_TO], *from = request->elements[PKP_FROM];
    *items = (struct items){NULL, {pkp_element_type(from), pkp_element_type(from)}};
    const bool is_plain = !request->reduces && (to ? to == from : !request->byte_order);
    return is_plain || ask_for_items(request, items);
}

static struct pkp_item item_of(const struct pkp_type *type)
{
    pk_plan_summary summary = {sizeof summary};
    return (struct pkp_item){type->extent,
                             type->size == type->extent &&
                                 pk_type_summarize(type->handle, 1, &summary) == PK_OK &&
                                 summary.regularity == PK_CONTIGUOUS};
}

static bool make_typed(struct pkp_recipe *recipe, enum pkp_side side, const struct pkp_axes *axes,
                       const struct items *items)
{
    recipe->parts[side].count = 1;
    return pkp_axes_type(axes, side, items->types[side]->handle, &recipe->parts[side].type);
}

static bool make_copy(const struct pkp_request *request, struct pkp_axes *axes,
                      const struct items *items, struct pkp_recipe *recipe)
{
    const struct pkp_item to = item_of(items->types[PKP_TO]),
                          from = item_of(items->types[PKP_FROM]);
    pkp_choose_order(axes, (struct pkp_item[]){to, from});
    for (int side = 0; side < PKP_SIDES; side++)
        recipe->parts[side].start = axes->starts[side];
    const bool is_mirror =
        items->types[PKP_TO] == items->types[PKP_FROM] && pkp_axes_are_parallel(axes);
    recipe->is_shift = is_mirror && pkp_axes_ascend(axes, PKP_TO, to.size);

    /* To swap or reduce, one side must name the elements. With the target, the engine takes the
     * source to be the big-endian side, which is right for a reduction. */
    const bool packs = pkp_is_packed(axes, PKP_TO, to) && !(request->reduces && items->swaps);
    const bool unpacks =
        pkp_is_packed(axes, PKP_FROM, from) && !(packs && (request->reduces || items->swaps));
    if (!packs && !make_typed(recipe, PKP_TO, axes, items))
        return false;
    if (!packs && !unpacks && is_mirror) {
        /* The engine knows by the handle that it can copy in a single pass. */
        recipe->parts[PKP_FROM] = recipe->parts[PKP_TO];
        pk_type_ref(recipe->parts[PKP_FROM].type);
        return true;
    }
    return unpacks || make_typed(recipe, PKP_FROM, axes, items);
}

static bool make(const struct pkp_request *request, struct pkp_axes axes, const struct items *items,
                 struct pkp_recipe *recipe)
{
    /* Fields may overlap, so an item can have more data than bytes. */
    int64_t bytes = items->types[PKP_FROM]->size;
    for (int i = 0; i < axes.ndim; i++)
        if (__builtin_mul_overflow(bytes, axes.axis[i].count, &bytes))
            return PKP_FAIL(PyExc_OverflowError, "the data has more than 2**63 bytes");
    *recipe = (struct pkp_recipe){
        {{PK_BYTE, bytes}, {PK_BYTE, bytes}}, bytes, items->swaps ? PK_BIG_ENDIAN : 0};

    if (request->elements[PKP_TO]) {
        if (make_copy(request, &axes, items, recipe))
            return true;
        pkp_recipe_release(recipe);
        return false;
    }
    return (!request->reduces && !items->swaps &&
            pkp_is_packed(&axes, PKP_FROM, item_of(items->types[PKP_FROM]))) ||
           make_typed(recipe, PKP_FROM, &axes, items);
}

bool pkp_recipe_make(const struct pkp_request *request, const struct pkp_axes *axes,
                     struct pkp_recipe *recipe)
{
    struct items items;
    bool ok = find_items(request, &items) && make(request, *axes, &items, recipe);
    Py_XDECREF(items.holder);
    return ok;
}

void pkp_recipe_release(const struct pkp_recipe *recipe)
{
    for (int side = 0; side < PKP_SIDES; side++)
        pk_type_unref(recipe->parts[side].type);
}
