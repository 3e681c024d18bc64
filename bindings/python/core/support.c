#include "support.h"

#include <sys/mman.h>

static PyObject *exception_for(int64_t status)
{
    switch (status) {
    case PK_ERR_ARGUMENT:
    case PK_ERR_LIMIT:
    case PK_ERR_CORRUPT:
    case PK_ERR_SYNTAX:
        return PyExc_ValueError;
    case PK_ERR_OVERFLOW:
        return PyExc_OverflowError;
    case PK_ERR_NO_MEMORY:
        return PyExc_MemoryError;
    case PK_ERR_UNSUPPORTED:
        return PyExc_NotImplementedError;
    case PK_ERR_OPERATION:
        return PyExc_TypeError;
    default:
        return PyExc_RuntimeError;
    }
}

bool pkp_succeeded(int64_t result)
{
    return result >= 0 || PKP_FAIL(exception_for(result), "%s", pk_last_error());
}

/* The faults of small pages take twice as long as the copy that causes them. */
void pkp_expect_writes(void *memory, int64_t bytes)
{
    const uintptr_t huge_page = 2 << 20, start = (uintptr_t)memory;
    const uintptr_t low = (start + huge_page - 1) & -huge_page;
    const uintptr_t high = (start + (uintptr_t)bytes) & -huge_page;
    if (low < high)
        madvise((void *)low, high - low, MADV_HUGEPAGE);
}

PyObject *pkp_call(const char *module, const char *function, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    PyObject *arguments = Py_VaBuildValue(format, values);
    va_end(values);

    /* An import statement takes a microsecond even to find that there is nothing to do. */
    PyObject *home = arguments ? PyDict_GetItemString(PyImport_GetModuleDict(), module) : NULL;
    Py_XINCREF(home);
    if (arguments && !home)
        home = PyImport_ImportModule(module);
    PyObject *callable = home ? PyObject_GetAttrString(home, function) : NULL;
    PyObject *result = callable ? PyObject_Call(callable, arguments, NULL) : NULL;
    Py_XDECREF(callable);
    Py_XDECREF(home);
    Py_XDECREF(arguments);
    return result;
}

int pkp_to_int64(PyObject *object, void *out)
{
    PyObject *number = PyNumber_Index(object);
    if (!number)
        return false;
    int overflow;
    *(int64_t *)out = PyLong_AsLongLongAndOverflow(number, &overflow);
    Py_DECREF(number);
    return !overflow || PKP_FAIL(PyExc_OverflowError, "an integer does not fit in 64 bits");
}

int pkp_choice(const char *name, PyObject *object, const char *const *choices)
{
    bool is_text = PyUnicode_Check(object);
    for (int i = 0; is_text && choices[i]; i++)
        if (PyUnicode_CompareWithASCIIString(object, choices[i]) == 0)
            return i;

    PyObject *list = PyUnicode_FromFormat("'%s'", choices[0]);
    for (int i = 1; list && choices[i]; i++)
        Py_SETREF(list, PyUnicode_FromFormat("%U, '%s'", list, choices[i]));
    if (list)
        PyErr_Format(is_text ? PyExc_ValueError : PyExc_TypeError, "%s is %R, not one of %U", name,
                     object, list);
    Py_XDECREF(list);
    return -1;
}
