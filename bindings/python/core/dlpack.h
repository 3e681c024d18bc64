/* Arrays that offer DLPack, in either its versioned or its legacy capsule. */
#ifndef PKP_DLPACK_H
#define PKP_DLPACK_H

#include "view.h"

/* Fills in a view, but for its range. The caller closes it, after a failure too. */
bool pkp_open_tensor(struct pkp_view *view, PyObject *array, uintptr_t stream);

#endif
