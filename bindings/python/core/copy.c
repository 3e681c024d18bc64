/* From one array to another. */
#include "arguments.h"
#include "cache.h"
#include "calls.h"
#include "overlap.h"
#include "transfer.h"

static bool follow(const struct pkp_recipe *recipe, const struct pkp_arguments *arguments,
                   struct pkp_view *to, struct pkp_view *from, const struct pkp_axes *axes)
{
    const struct pkp_part *target = &recipe->parts[PKP_TO], *source = &recipe->parts[PKP_FROM];
    struct pkp_transfer transfer = {{(void *)(from->data + (uintptr_t)source->start), source->count,
                                     source->type, 0, (void *)(to->data + (uintptr_t)target->start),
                                     target->count, target->type, 0},
                                    {sizeof(pk_options), recipe->flags, arguments->op,
                                     arguments->threads, from->memory, to->memory},
                                    arguments->stream,
                                    recipe->bytes,
                                    PKP_APART,
                                    {to, from}};
    if (pkp_may_overlap(to, from, axes)) {
        if (recipe->is_shift && to->data == from->data && !recipe->flags && !arguments->op)
            return true;
        transfer.overlap = recipe->is_shift ? PKP_SHIFTED : PKP_TANGLED;
    }
    return pkp_transfer(&transfer) >= 0;
}

static bool copy_views(const struct pkp_arguments *arguments, struct pkp_view *to,
                       struct pkp_view *from)
{
    struct pkp_axes axes;
    if (!pkp_axes_of(to, from, &axes))
        return false;
    /* Empty arrays get a recipe too, which checks their dtypes. */
    const struct pkp_request request = {{to->element, from->element},
                                        .reduces = arguments->op != PK_REPLACE};
    const struct pkp_recipe *recipe = pkp_recipe_borrow(&request, &axes);
    if (!recipe)
        return false;
    bool ok = to->items == 0 || recipe->bytes == 0 || follow(recipe, arguments, to, from, &axes);
    pkp_recipe_return(recipe);
    return ok;
}

PyObject *pkp_copy(PyObject *module, PyObject *const *values, Py_ssize_t count, PyObject *names)
{
    static const struct pkp_signature signature = {"copy", {"dst", "src"}, 2};
    struct pkp_arguments arguments;
    struct pkp_view to, from;
    if (!pkp_parse(&signature, values, count, names, &arguments) ||
        !pkp_view_open(&to, "dst", arguments.arrays[0], PKP_TO_WRITE, arguments.stream))
        return NULL;
    bool ok = pkp_view_open(&from, "src", arguments.arrays[1], PKP_TO_READ, arguments.stream);
    if (ok) {
        ok = copy_views(&arguments, &to, &from);
        pkp_view_close(&from);
    }
    pkp_view_close(&to);
    if (!ok)
        return NULL;
    Py_RETURN_NONE;
}
