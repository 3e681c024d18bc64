#include "view.h"

#include "dlpack.h"

/* More than any address space, and little enough that a few such distances can be added. */
#define LONGEST_SPAN ((int64_t)1 << 60)

/* ---- Axes ---- */

static bool is_too_large(const struct pkp_view *view)
{
    return PKP_FAIL(PyExc_OverflowError, "the shape and strides of %s reach past any memory",
                    view->name);
}

bool pkp_view_set_axes(struct pkp_view *view, int ndim, const int64_t *shape,
                       const int64_t *strides, int64_t unit)
{
    if (ndim < 0 || ndim > PKP_MOST_AXES)
        return PKP_FAIL(PyExc_BufferError, "%s has %d dimensions; the limit is %d", view->name,
                        ndim, PKP_MOST_AXES);
    if (view->itemsize < 0 || (ndim > 0 && !shape))
        return PKP_FAIL(PyExc_BufferError, "%s gives no valid shape", view->name);

    bool overflows = false, is_empty = false;
    int64_t items = 1, bytes = view->itemsize;
    for (int i = ndim - 1; i >= 0; i--) {
        if (shape[i] < 0)
            return PKP_FAIL(PyExc_BufferError, "%s has an axis of length %zd", view->name,
                            shape[i]);
        view->shape[i] = shape[i];
        view->strides[i] = bytes;
        if (strides)
            overflows |= __builtin_mul_overflow(strides[i], unit, &view->strides[i]);
        overflows |= __builtin_mul_overflow(items, shape[i], &items);
        overflows |= __builtin_mul_overflow(bytes, shape[i], &bytes);
        is_empty |= shape[i] == 0;
    }
    view->ndim = ndim;
    view->items = items;
    return is_empty || !overflows || is_too_large(view);
}

static bool find_range(struct pkp_view *view)
{
    view->range = (struct pkp_range){view->data, view->data};
    if (view->items == 0 || view->itemsize == 0)
        return true;
    int64_t below = 0, above = view->itemsize;
    for (int i = 0; i < view->ndim; i++) {
        int64_t reach;
        if (__builtin_mul_overflow(view->shape[i] - 1, view->strides[i], &reach) ||
            reach < below - LONGEST_SPAN || reach > LONGEST_SPAN - above)
            return is_too_large(view);
        below += pkp_max(-reach, 0);
        above += pkp_max(reach, 0);
    }
    if (!view->data)
        return PKP_FAIL(PyExc_BufferError, "%s has items, but no memory", view->name);
    if (view->data <= (uintptr_t)below || view->data > UINTPTR_MAX - (uintptr_t)above)
        return is_too_large(view);
    view->range = (struct pkp_range){view->data - (uintptr_t)below, view->data + (uintptr_t)above};
    return true;
}

bool pkp_view_is_contiguous(const struct pkp_view *view, pk_order order)
{
    int64_t bytes = view->itemsize;
    for (int i = 0; i < view->ndim && view->items > 0 && bytes > 0; i++) {
        int axis = order == PK_ORDER_C ? view->ndim - 1 - i : i;
        if (view->shape[axis] > 1 && view->strides[axis] != bytes)
            return false;
        bytes *= view->shape[axis];
    }
    return true;
}

/* ---- NumPy's arrays ----
 *
 * Their formats cannot express dates or fields out of order, and are written anew for each call.
 * So the dtype is read instead, by ndarray's own descriptor, which a subclass cannot replace. */

static PyTypeObject *ndarray;
static PyObject *dtype_descriptor;

static void look_for_ndarray(PyTypeObject *class)
{
    while (class && strcmp(class->tp_name, "numpy.ndarray") != 0)
        class = class->tp_base;
    if (!class || !class->tp_as_buffer)
        return;
    PyObject *descriptor = PyDict_GetItemString(class->tp_dict, "dtype");
    if (!descriptor || !Py_IS_TYPE(descriptor, &PyGetSetDescr_Type) ||
        PyDescr_TYPE(descriptor) != class)
        return;
    Py_INCREF(descriptor); /* and that holds the class */
    dtype_descriptor = descriptor;
    ndarray = class;
}

static bool is_numpy(PyObject *array)
{
    PyTypeObject *class = Py_TYPE(array);
    if (!ndarray)
        look_for_ndarray(class);
    return class == ndarray ||
           (ndarray && PyType_IsSubtype(class, ndarray) &&
            class->tp_as_buffer->bf_getbuffer == ndarray->tp_as_buffer->bf_getbuffer);
}

/* ---- The buffer protocol ---- */

static bool open_buffer(struct pkp_view *view, PyObject *array, bool has_dtype)
{
    Py_buffer *buffer = &view->buffer;
    if (PyObject_GetBuffer(array, buffer, has_dtype ? PyBUF_STRIDES : PyBUF_RECORDS_RO) < 0) {
        buffer->obj = NULL;
        return false;
    }
    if (buffer->suboffsets)
        return PKP_FAIL(PyExc_BufferError, "%s has suboffsets, which are not supported",
                        view->name);
    view->data = (uintptr_t)buffer->buf;
    view->memory = (pk_memory){PK_MEMORY_HOST};
    view->is_read_only = buffer->readonly;
    view->itemsize = buffer->itemsize;
    if (!pkp_view_set_axes(view, buffer->ndim, buffer->shape, buffer->strides, 1))
        return false;
    if (view->items * view->itemsize > buffer->len)
        return PKP_FAIL(PyExc_BufferError, "%s has %zd bytes, which is less than its shape needs",
                        view->name, buffer->len);

    if (has_dtype) {
        PyObject *dtype = PyGetSetDescr_Type.tp_descr_get(dtype_descriptor, array, NULL);
        view->element = dtype ? pkp_element_of_dtype(dtype, view->itemsize) : NULL;
        Py_XDECREF(dtype);
    } else {
        view->element = pkp_element_of_buffer(buffer);
    }
    return view->element;
}

/* NumPy's scalars offer dates and strings as mere bytes, but can turn into arrays. */
static bool open_numpy_scalar(struct pkp_view *view, PyObject *scalar)
{
    PyObject *array = PyObject_CallMethod(scalar, "__array__", NULL);
    bool ok = array && open_buffer(view, array, is_numpy(array));
    Py_XDECREF(array);
    view->is_read_only = true;
    return ok;
}

/* ---- Either protocol ---- */

static bool open_by_protocol(struct pkp_view *view, PyObject *array, uintptr_t stream)
{
    if (!PyObject_CheckBuffer(array))
        return pkp_open_tensor(view, array, stream);
    if (is_numpy(array))
        return open_buffer(view, array, true);
    if (strncmp(Py_TYPE(array)->tp_name, "numpy.", strlen("numpy.")) == 0)
        return open_numpy_scalar(view, array);

    /* Some libraries have both protocols in one class, and a buffer only for the host's arrays. */
    const int has_stream = pkp_has_stream(array);
    return has_stream > 0 ? pkp_open_tensor(view, array, stream)
                          : has_stream == 0 && open_buffer(view, array, false);
}

bool pkp_view_open(struct pkp_view *view, const char *name, PyObject *array, enum pkp_access access,
                   uintptr_t stream)
{
    view->name = name;
    view->buffer.obj = view->tensor = view->element = NULL;
    bool ok = open_by_protocol(view, array, stream) && find_range(view);
    if (ok && access == PKP_TO_WRITE && view->is_read_only)
        ok = PKP_FAIL(PyExc_ValueError, "%s is read-only", name);
    if (!ok)
        pkp_view_close(view);
    return ok;
}

void pkp_view_close(struct pkp_view *view)
{
    PyBuffer_Release(&view->buffer);
    Py_CLEAR(view->tensor);
    Py_CLEAR(view->element);
}

static void release_buffer(PyObject *keeper)
{
    Py_buffer *buffer = PyCapsule_GetPointer(keeper, NULL);
    PyBuffer_Release(buffer);
    PyMem_Free(buffer);
}

PyObject *pkp_view_keeper(struct pkp_view *view)
{
    if (view->tensor) {
        Py_INCREF(view->tensor);
        return view->tensor;
    }
    Py_buffer *buffer = PyMem_Malloc(sizeof *buffer);
    PyObject *keeper = pkp_allocated(buffer) ? PyCapsule_New(buffer, NULL, release_buffer) : NULL;
    if (!keeper) {
        PyMem_Free(buffer);
        return NULL;
    }
    *buffer = view->buffer; /* the protocol allows a copy to be released in its place */
    view->buffer.obj = NULL;
    return keeper;
}
