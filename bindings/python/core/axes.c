#include "axes.h"

static PyObject *shape_of(const struct pkp_view *view)
{
    PyObject *shape = PyTuple_New(view->ndim);
    for (int i = 0; shape && i < view->ndim; i++) {
        PyObject *length = PyLong_FromLongLong(view->shape[i]);
        PyTuple_SET_ITEM(shape, i, length);
        if (!length)
            Py_CLEAR(shape);
    }
    return shape;
}

static bool cannot_broadcast(const struct pkp_view *to, const struct pkp_view *from)
{
    PyObject *wanted = shape_of(to), *given = wanted ? shape_of(from) : NULL;
    if (given)
        PyErr_Format(PyExc_ValueError, "cannot broadcast %s of shape %R to %s of shape %R",
                     from->name, given, to->name, wanted);
    Py_XDECREF(wanted);
    Py_XDECREF(given);
    return false;
}

bool pkp_axes_of(const struct pkp_view *to, const struct pkp_view *from, struct pkp_axes *axes)
{
    const int surplus = from->ndim - to->ndim;
    for (int i = 0; i < surplus; i++)
        if (from->shape[i] != 1)
            return cannot_broadcast(to, from);

    /* The strides of an array without bytes are not checked, and mean nothing. */
    const bool has_bytes = to->items > 0 && to->itemsize > 0 && from->itemsize > 0;
    axes->ndim = 0;
    axes->starts[PKP_TO] = axes->starts[PKP_FROM] = 0;
    for (int i = 0; i < to->ndim; i++) {
        const bool repeats = i + surplus < 0 || from->shape[i + surplus] == 1;
        if (!repeats && from->shape[i + surplus] != to->shape[i])
            return cannot_broadcast(to, from);
        if (has_bytes && to->shape[i] > 1)
            axes->axis[axes->ndim++] = (struct pkp_axis){
                to->shape[i], {to->strides[i], repeats ? 0 : from->strides[i + surplus]}};
    }
    return true;
}

static void flip(struct pkp_axes *axes, struct pkp_axis *axis)
{
    for (int side = 0; side < PKP_SIDES; side++) {
        axes->starts[side] += (axis->count - 1) * axis->strides[side];
        axis->strides[side] = -axis->strides[side];
    }
}

static bool line_up(const struct pkp_axis *outer, const struct pkp_axis *inner)
{
    return outer->strides[PKP_TO] == inner->count * inner->strides[PKP_TO] &&
           outer->strides[PKP_FROM] == inner->count * inner->strides[PKP_FROM];
}

static int64_t rank_of(const struct pkp_axis *axis, enum pkp_sorting sorting)
{
    const int64_t to = axis->strides[PKP_TO], from = axis->strides[PKP_FROM];
    if (sorting == PKP_BY_SHORTER)
        return from == 0 || llabs(to) <= llabs(from) ? to : from;
    return sorting == PKP_BY_TARGET ? to : from;
}

void pkp_axes_sort(struct pkp_axes *axes, enum pkp_sorting sorting)
{
    struct pkp_axis *axis = axes->axis;
    for (int i = 0; i < axes->ndim; i++) {
        struct pkp_axis next = axis[i];
        if (rank_of(&next, sorting) < 0)
            flip(axes, &next);
        int place = i;
        for (; place > 0 && rank_of(&axis[place - 1], sorting) < rank_of(&next, sorting); place--)
            axis[place] = axis[place - 1];
        axis[place] = next;
    }

    int kept = 0;
    for (int i = 0; i < axes->ndim; i++) {
        struct pkp_axis next = axis[i];
        if (kept > 0 && line_up(&axis[kept - 1], &next))
            next.count *= axis[--kept].count;
        axis[kept++] = next;
    }
    axes->ndim = kept;
}

bool pkp_axes_ascend(const struct pkp_axes *axes, enum pkp_side side, int64_t itemsize)
{
    int64_t span = itemsize;
    for (int i = axes->ndim - 1; i >= 0; i--) {
        if (axes->axis[i].strides[side] < span)
            return false;
        span += (axes->axis[i].count - 1) * axes->axis[i].strides[side];
    }
    return true;
}

bool pkp_axes_are_parallel(const struct pkp_axes *axes)
{
    for (int i = 0; i < axes->ndim; i++)
        if (axes->axis[i].strides[PKP_TO] != axes->axis[i].strides[PKP_FROM])
            return false;
    return true;
}

bool pkp_axes_are_dense(const struct pkp_axes *axes, enum pkp_side side, int64_t itemsize)
{
    int64_t bytes = itemsize;
    for (int i = axes->ndim - 1; i >= 0; i--) {
        if (axes->axis[i].strides[side] != bytes)
            return false;
        bytes *= axes->axis[i].count;
    }
    return true;
}

bool pkp_axes_type(const struct pkp_axes *axes, enum pkp_side side, pk_type *element, pk_type **out)
{
    int64_t shape[PKP_MOST_AXES], strides[PKP_MOST_AXES];
    for (int i = 0; i < axes->ndim; i++) {
        shape[i] = axes->axis[i].count;
        strides[i] = axes->axis[i].strides[side];
    }
    return pkp_succeeded(pk_type_ndarray(axes->ndim, shape, strides, element, out));
}
