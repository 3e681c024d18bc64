/* libpack.copy(), pack() and unpack(), in the convention METH_FASTCALL | METH_KEYWORDS. */
#ifndef PKP_CALLS_H
#define PKP_CALLS_H

#include "support.h"

PyObject *pkp_copy(PyObject *module, PyObject *const *values, Py_ssize_t count, PyObject *names);
PyObject *pkp_pack(PyObject *module, PyObject *const *values, Py_ssize_t count, PyObject *names);
PyObject *pkp_unpack(PyObject *module, PyObject *const *values, Py_ssize_t count, PyObject *names);

#endif
