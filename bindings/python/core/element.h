/* An *element* says what an array's items are. It is an Element of _elements.py, which works them
 * out; this side remembers the answers, so that a call on a known dtype runs no Python code. */
#ifndef PKP_ELEMENT_H
#define PKP_ELEMENT_H

#include "type.h"

/* These return a new reference to an element whose data lies within `itemsize` bytes. */
PyObject *pkp_element_of_dtype(PyObject *dtype, int64_t itemsize);
PyObject *pkp_element_of_buffer(const Py_buffer *buffer);
PyObject *pkp_element_of_tensor(int code, int bits, int lanes);

/* Whether the object is a Type whose extent is `itemsize`, and whose data lies within that. */
bool pkp_describes_item(PyObject *object, int64_t itemsize);

void pkp_forget_elements(void);

/* One item's fields. Its extent is the item's size. */
static inline struct pkp_type *pkp_element_type(PyObject *element)
{
    return (struct pkp_type *)PyTuple_GET_ITEM(element, 0);
}

/* Whether an item has bytes that belong to none of its fields. */
static inline bool pkp_element_has_gaps(PyObject *element)
{
    return PyTuple_GET_ITEM(element, 1) != Py_False;
}

#endif
