/* libpack.Type. */
#ifndef PKP_TYPE_H
#define PKP_TYPE_H

#include "support.h"

struct pkp_type {
    PyObject ob_base;
    pk_type *handle;
    int64_t size, lb, extent, true_lb, true_extent;
};

extern PyTypeObject pkp_type_class;

/* The methods of the class, most of which make a type. */
extern PyMethodDef pkp_type_methods[];

/* Makes a Type that takes over *handle, if the call that stored it there succeeded. */
PyObject *pkp_type_adopt(pk_status status, pk_type *const *handle);

/* A new reference to a Type: the object itself, or the one that a string describes. */
struct pkp_type *pkp_type_from(PyObject *object);

/* The type as a blob. */
PyObject *pkp_type_to_bytes(PyObject *self, PyObject *unused);

static inline bool pkp_is_type(PyObject *object)
{
    return Py_IS_TYPE(object, &pkp_type_class);
}

#endif
