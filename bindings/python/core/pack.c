/* Between an array, or a Type laid over one, and a packed buffer. */
#include "arguments.h"
#include "cache.h"
#include "calls.h"
#include "transfer.h"

/* The side of a call that is not packed. */
struct data {
    struct pkp_view view;
    const struct pkp_recipe *recipe; /* unless the caller gave a type */
    uintptr_t base;
    int64_t count;
    pk_type *type;
    uint64_t flags;
    int64_t bytes; /* of its whole stream */
    struct pkp_range range;
};

/* ---- The data ---- */

static bool take_layout(struct data *data, const struct pkp_arguments *arguments)
{
    const struct pkp_view *view = &data->view;
    const struct pkp_request request = {
        {NULL, view->element}, arguments->byte_order, arguments->op != PK_REPLACE};
    struct pkp_axes axes;
    if (!pkp_axes_of(view, view, &axes) || !(data->recipe = pkp_recipe_borrow(&request, &axes)))
        return false;
    data->base = view->data;
    data->count = data->recipe->parts[PKP_FROM].count;
    data->type = data->recipe->parts[PKP_FROM].type;
    data->flags = data->recipe->flags;
    data->bytes = view->items > 0 ? data->recipe->bytes : 0;
    data->range = view->range;
    return true;
}

/* The data of `count` copies at `base` lies from *low up to *high. False if that overflows. */
static bool find_bounds(const struct pkp_type *type, int64_t count, int64_t base, int64_t *low,
                        int64_t *high)
{
    int64_t first, last;
    return !__builtin_add_overflow(base, type->true_lb, &first) &&
           !__builtin_mul_overflow(count - 1, type->extent, &last) &&
           !__builtin_add_overflow(first, last, &last) &&
           !__builtin_add_overflow(pkp_max(first, last), type->true_extent, high) &&
           (*low = pkp_min(first, last), true);
}

static bool take_type(struct data *data, const struct pkp_arguments *arguments)
{
    const struct pkp_view *view = &data->view;
    if (!pkp_view_is_contiguous(view, PK_ORDER_C) &&
        !pkp_view_is_contiguous(view, PK_ORDER_FORTRAN))
        return PKP_FAIL(PyExc_ValueError, "array must be contiguous to be used with a type");

    int64_t low = 0, high = 0, length = view->items * view->itemsize;
    if (__builtin_mul_overflow(arguments->count, arguments->type->size, &data->bytes) ||
        (data->bytes > 0 &&
         !find_bounds(arguments->type, arguments->count, arguments->base, &low, &high)))
        return PKP_FAIL(PyExc_OverflowError, "count %zd at base %zd reaches past any memory",
                        arguments->count, arguments->base);
    if (low < 0 || high > length)
        return PKP_FAIL(PyExc_ValueError,
                        "the type reaches from byte %zd to %zd, but array has only 0 to %zd", low,
                        high, length);
    data->base = view->data + (uintptr_t)arguments->base;
    data->count = arguments->count;
    data->type = arguments->type->handle;
    data->flags = arguments->byte_order == PKP_BIG ? PK_BIG_ENDIAN : 0;
    data->range = (struct pkp_range){view->data + (uintptr_t)low, view->data + (uintptr_t)high};
    return true;
}

static void close_data(struct data *data)
{
    if (data->recipe)
        pkp_recipe_return(data->recipe);
    pkp_view_close(&data->view);
}

static bool open_data(struct data *data, PyObject *array, enum pkp_access access,
                      const struct pkp_arguments *arguments)
{
    data->recipe = NULL;
    if (!pkp_view_open(&data->view, "array", array, access, arguments->stream))
        return false;
    bool ok = arguments->type ? take_type(data, arguments) : take_layout(data, arguments);
    if (ok && arguments->offset > data->bytes)
        ok = PKP_FAIL(PyExc_ValueError, "offset is %zd, but the packed stream has %zd bytes",
                      arguments->offset, data->bytes);
    if (!ok)
        close_data(data);
    return ok;
}

/* ---- The packed buffer ---- */

static bool check_packed(const struct pkp_view *view, const struct data *data,
                         const struct pkp_arguments *arguments)
{
    if (!pkp_view_is_contiguous(view, PK_ORDER_C))
        return PKP_FAIL(PyExc_ValueError, "%s must be contiguous, in C's order", view->name);
    /* The gaps may be other fields of the same records. */
    if (pkp_element_has_gaps(view->element))
        return PKP_FAIL(PyExc_ValueError, "%s must be contiguous, but its items have gaps",
                        view->name);
    const int64_t length = view->items * view->itemsize;
    return arguments->is_window || length == data->bytes ||
           PKP_FAIL(
               PyExc_ValueError,
               "%s has %zd bytes, but the packed stream has %zd; give an offset to move a part",
               view->name, length, data->bytes);
}

/* `side` is that of the packed buffer, of which only the range and the memory are read unless there
 * is a stream. */
static int64_t move(struct data *data, struct pkp_view *packed, enum pkp_side side,
                    const struct pkp_arguments *arguments)
{
    void *typed = (void *)data->base, *window = (void *)packed->range.low;
    const int64_t offset = arguments->offset;
    const int64_t bytes =
        pkp_min((int64_t)(packed->range.high - packed->range.low), data->bytes - offset);
    struct pkp_view *to = side == PKP_TO ? packed : &data->view;
    struct pkp_view *from = side == PKP_TO ? &data->view : packed;
    return pkp_transfer(&(struct pkp_transfer){
        side == PKP_TO
            ? (pk_job){typed, data->count, data->type, offset, window, bytes, PK_BYTE, 0}
            : (pk_job){window, bytes, PK_BYTE, 0, typed, data->count, data->type, offset},
        {sizeof(pk_options), data->flags, arguments->op, arguments->threads, from->memory,
         to->memory},
        arguments->stream,
        bytes,
        pkp_ranges_meet(data->range, packed->range) ? PKP_TANGLED : PKP_APART,
        {to, from}});
}

static PyObject *move_with(struct data *data, const char *name, PyObject *buffer,
                           enum pkp_side side, const struct pkp_arguments *arguments)
{
    struct pkp_view packed;
    if (!pkp_view_open(&packed, name, buffer, side == PKP_TO ? PKP_TO_WRITE : PKP_TO_READ,
                       arguments->stream))
        return NULL;
    int64_t moved =
        check_packed(&packed, data, arguments) ? move(data, &packed, side, arguments) : -1;
    pkp_view_close(&packed);
    return moved < 0 ? NULL : PyLong_FromLongLong(moved);
}

static PyObject *pack_to_bytes(struct data *data, const struct pkp_arguments *arguments)
{
    if (arguments->op != PK_REPLACE || arguments->stream)
        return PyErr_Format(PyExc_TypeError, "%s needs out", arguments->stream ? "stream" : "op");
    const int64_t length = data->bytes - arguments->offset;
    PyObject *result = PyBytes_FromStringAndSize(NULL, length);
    if (!result)
        return NULL;
    pkp_expect_writes(PyBytes_AS_STRING(result), length);
    struct pkp_view packed;
    packed.memory = (pk_memory){PK_MEMORY_HOST};
    packed.range.low = (uintptr_t)PyBytes_AS_STRING(result);
    packed.range.high = packed.range.low + (uintptr_t)length;
    if (move(data, &packed, PKP_TO, arguments) < 0)
        Py_CLEAR(result);
    return result;
}

/* ---- The calls ---- */

PyObject *pkp_pack(PyObject *module, PyObject *const *values, Py_ssize_t count, PyObject *names)
{
    static const struct pkp_signature signature = {"pack", {"array", "out"}, 1, true};
    struct pkp_arguments arguments;
    struct data data;
    if (!pkp_parse(&signature, values, count, names, &arguments) ||
        !open_data(&data, arguments.arrays[0], PKP_TO_READ, &arguments))
        return NULL;
    PyObject *out = arguments.arrays[1];
    PyObject *result =
        out ? move_with(&data, "out", out, PKP_TO, &arguments) : pack_to_bytes(&data, &arguments);
    close_data(&data);
    return result;
}

PyObject *pkp_unpack(PyObject *module, PyObject *const *values, Py_ssize_t count, PyObject *names)
{
    static const struct pkp_signature signature = {"unpack", {"packed", "array"}, 2, true};
    struct pkp_arguments arguments;
    struct data data;
    if (!pkp_parse(&signature, values, count, names, &arguments) ||
        !open_data(&data, arguments.arrays[1], PKP_TO_WRITE, &arguments))
        return NULL;
    PyObject *result = move_with(&data, "packed", arguments.arrays[0], PKP_FROM, &arguments);
    close_data(&data);
    return result;
}
