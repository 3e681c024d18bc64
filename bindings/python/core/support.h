/* What every file of the extension needs. Throughout, a function that fails has set a Python
 * exception, and returns false, NULL or a negative number. The GIL guards all static data. */
#ifndef PKP_SUPPORT_H
#define PKP_SUPPORT_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <libpack.h>
#include <stdbool.h>

/* PK_BIG_ENDIAN serves for every swap, which it is only on such a machine. */
_Static_assert(PY_LITTLE_ENDIAN, "the Python binding needs a little-endian processor");

/* Raises an exception, with a message in the format of PyErr_Format(), and gives false. */
#define PKP_FAIL(...) (PyErr_Format(__VA_ARGS__), false)

/* Whether an allocation succeeded. If not, raises MemoryError. */
static inline bool pkp_allocated(const void *memory)
{
    if (!memory)
        PyErr_NoMemory();
    return memory;
}

/* For memory that is new and about to be filled: asks for huge pages if it is large. */
void pkp_expect_writes(void *memory, int64_t bytes);

/* Whether the result of a call of libpack is a success. If not, raises what fits its status. */
bool pkp_succeeded(int64_t result);

/* Calls a function in one of the package's Python modules. `format` is Py_BuildValue()'s, and
 * describes a tuple. */
PyObject *pkp_call(const char *module, const char *function, const char *format, ...);

/* A converter for "O&", to an int64_t. It runs __index__(), which may do anything. */
int pkp_to_int64(PyObject *object, void *out);

/* The position of a string in a list that ends with NULL. `name` is the argument's. */
int pkp_choice(const char *name, PyObject *object, const char *const *choices);

static inline int64_t pkp_min(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t pkp_max(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

#endif
