/* libpack._core: what Python sees. */
#include "cache.h"
#include "calls.h"
#include "fence.h"

static PyObject *synchronize(PyObject *module, PyObject *unused)
{
    if (!pkp_fences_wait())
        return NULL;
    Py_RETURN_NONE;
}

static PyObject *cache_counts(PyObject *module, PyObject *unused)
{
    const struct pkp_cache_counts counts = pkp_cache_counts();
    return Py_BuildValue("nnnn", counts.hits, counts.misses, counts.most, counts.held);
}

static PyObject *cache_clear(PyObject *module, PyObject *unused)
{
    pkp_cache_clear();
    pkp_forget_elements();
    Py_RETURN_NONE;
}

#define FAST(function) (PyCFunction)(void (*)(void))(function), METH_FASTCALL | METH_KEYWORDS
#define OPTIONS        "op='replace', threads=1, stream=None)\n--\n\n"
#define LAYOUT         "type=None, count=1, base=0, offset=None, byteorder=None, "

static PyMethodDef functions[] = {
    {"copy", FAST(pkp_copy),
     "copy($module, /, dst, src, *, " OPTIONS
     "Copy src to dst, as numpy.copyto() does, but without casts.\n\n"
     "src is broadcast, and may overlap dst. Their byte orders may differ.\n\n"
     "op       combines the two, as in dst = dst + src for 'sum'\n"
     "threads  is the most that share a large copy\n"
     "stream   is a CUDA stream to queue the work in, without waiting for it"},
    {"pack", FAST(pkp_pack),
     "pack($module, /, array, out=None, *, " LAYOUT OPTIONS
     "Return the items of array as bytes, in C's order and without padding.\n\n"
     "With out, write them there instead, and return their length.\n\n"
     "type       picks the data from a contiguous array: count copies of the\n"
     "           type, the first of them at base bytes into the array\n"
     "offset     starts that far into the packed stream, and ends with out or\n"
     "           with the stream; without it, out must have the stream's length\n"
     "byteorder  is 'big' or 'little' for the stream, if not the array's own\n\n"
     "op, threads and stream are as in copy()."},
    {"unpack", FAST(pkp_unpack),
     "unpack($module, /, packed, array, *, " LAYOUT OPTIONS
     "Write packed bytes to the items of array, and return how many were used.\n\n"
     "This undoes pack(), and takes the same keywords."},
    {"synchronize", synchronize, METH_NOARGS,
     "synchronize($module, /)\n--\n\n"
     "Wait for the work that libpack has queued in streams, and release its arrays."},
    {"cache_counts", cache_counts, METH_NOARGS, "cache_counts($module, /)\n--\n\n"},
    {"cache_clear", cache_clear, METH_NOARGS,
     "cache_clear($module, /)\n--\n\nForget the types of earlier calls, and reset cache_info()."},
    {NULL},
};

/* The caches are static, so this declares support neither for interpreters with a GIL of their own
 * nor for running without one. */
static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "libpack._core", NULL, -1,
                                        functions};

PyMODINIT_FUNC PyInit__core(void);

PyMODINIT_FUNC PyInit__core(void)
{
    PyObject *module = PyModule_Create(&definition);
    if (module && (PyModule_AddType(module, &pkp_type_class) < 0 ||
                   PyModule_AddStringConstant(module, "__version__", PKP_VERSION) < 0))
        Py_CLEAR(module);
    return module;
}
