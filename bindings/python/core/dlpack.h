/* Arrays that offer DLPack, in either its versioned or its legacy capsule. */
#ifndef PKP_DLPACK_H
#define PKP_DLPACK_H

#include "view.h"

/* 1 if the array says that it is in memory which CUDA streams work on, and otherwise 0. */
int pkp_has_stream(PyObject *array);

/* Fills in a view, but for its range. The caller closes it, after a failure too. */
bool pkp_open_tensor(struct pkp_view *view, PyObject *array, uintptr_t stream);

#endif
