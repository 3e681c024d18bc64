/* The ways to make a Type: libpack's constructors, an array, an MPI's datatype and a blob. */
#include "type.h"
#include "view.h"

enum { MOST_LISTS = 4 };

/* A constructor's arguments, which hold memory and references until finish(). */
struct arguments {
    int64_t numbers[3];
    struct list {
        int64_t count, *values;
    } lists[MOST_LISTS];
    pk_order order;
    pk_type *element, *built;
};

/* ---- Converters for "O&" ---- */

/* A tuple cannot change while its items' __index__() runs, as a list could. */
static int to_list_by(int (*convert)(PyObject *, void *), PyObject *object, struct list *list)
{
    PyObject *items = PySequence_Tuple(object);
    if (!items)
        return false;
    list->count = PyTuple_GET_SIZE(items);
    list->values = PyMem_Calloc((size_t)list->count, sizeof *list->values);
    bool ok = pkp_allocated(list->values);
    for (int64_t i = 0; ok && i < list->count; i++)
        ok = convert(PyTuple_GET_ITEM(items, i), &list->values[i]);
    Py_DECREF(items);
    return ok;
}

static int to_list(PyObject *object, void *out)
{
    return to_list_by(pkp_to_int64, object, out);
}

static int to_distribution(PyObject *object, void *out)
{
    static const char *const names[] = {"none", "block", "cyclic", NULL}; /* as pk_distribution */
    return (*(int64_t *)out = pkp_choice("a distribution", object, names)) >= 0;
}

static int to_distributions(PyObject *object, void *out)
{
    return to_list_by(to_distribution, object, out);
}

static int to_block(PyObject *object, void *out)
{
    *(int64_t *)out = PK_DEFAULT_BLOCK;
    return object == Py_None || pkp_to_int64(object, out);
}

static int to_blocks(PyObject *object, void *out)
{
    return to_list_by(to_block, object, out);
}

static int to_element(PyObject *object, void *out)
{
    struct pkp_type *type = pkp_type_from(object);
    if (!type)
        return false;
    *(pk_type **)out = pk_type_ref(type->handle);
    Py_DECREF(type);
    return true;
}

static int to_order(PyObject *object, void *out)
{
    int choice = pkp_choice("order", object, (const char *[]){"C", "F", NULL});
    *(pk_order *)out = choice == 0 ? PK_ORDER_C : PK_ORDER_FORTRAN;
    return choice >= 0;
}

/* ---- What the constructors share ---- */

#define PARSE(format, names, ...)                                                                  \
    PyArg_ParseTupleAndKeywords(given, keywords, format, names, __VA_ARGS__)
#define NAMES(...) ((char *[]){__VA_ARGS__, NULL})
#define NUMBER(i)  pkp_to_int64, &a.numbers[i]
#define LIST(i)    to_list, &a.lists[i]
#define ELEMENT    to_element, &a.element

static bool have_length(const struct arguments *a, int64_t count)
{
    for (int i = 0; i < MOST_LISTS && a->lists[i].values; i++)
        if (a->lists[i].count != count)
            return PKP_FAIL(PyExc_ValueError, "the sequences differ in length: %zd and %zd",
                            a->lists[i].count, count);
    return true;
}

static bool lists_agree(const struct arguments *a)
{
    return have_length(a, a->lists[0].count);
}

static PyObject *finish(struct arguments *a, bool is_built)
{
    for (int i = 0; i < MOST_LISTS; i++)
        PyMem_Free(a->lists[i].values);
    pk_type_unref(a->element);
    return is_built ? pkp_type_adopt(PK_OK, &a->built) : NULL;
}

/* ---- libpack's constructors. Those that differ only in their unit share a function. ---- */

static PyObject *contiguous(PyObject *class, PyObject *given, PyObject *keywords)
{
    struct arguments a = {0};
    return finish(&a, PARSE("O&O&:contiguous", NAMES("count", "element"), NUMBER(0), ELEMENT) &&
                          pkp_succeeded(pk_type_contiguous(a.numbers[0], a.element, &a.built)));
}

static PyObject *strided(__typeof__(pk_type_vector) *build, const char *format, PyObject *given,
                         PyObject *keywords)
{
    struct arguments a = {0};
    bool ok = PARSE(format, NAMES("count", "length", "stride", "element"), NUMBER(0), NUMBER(1),
                    NUMBER(2), ELEMENT) &&
              pkp_succeeded(build(a.numbers[0], a.numbers[1], a.numbers[2], a.element, &a.built));
    return finish(&a, ok);
}

static PyObject *vector(PyObject *class, PyObject *given, PyObject *keywords)
{
    return strided(pk_type_vector, "O&O&O&O&:vector", given, keywords);
}

static PyObject *hvector(PyObject *class, PyObject *given, PyObject *keywords)
{
    return strided(pk_type_hvector, "O&O&O&O&:hvector", given, keywords);
}

static PyObject *two_lists(__typeof__(pk_type_indexed) *build, const char *format, char **names,
                           PyObject *given, PyObject *keywords)
{
    struct arguments a = {0};
    bool ok = PARSE(format, names, LIST(0), LIST(1), ELEMENT) && lists_agree(&a) &&
              pkp_succeeded(build(a.lists[0].count, a.lists[0].values, a.lists[1].values, a.element,
                                  &a.built));
    return finish(&a, ok);
}

static PyObject *indexed(PyObject *class, PyObject *given, PyObject *keywords)
{
    return two_lists(pk_type_indexed, "O&O&O&:indexed",
                     NAMES("lengths", "displacements", "element"), given, keywords);
}

static PyObject *hindexed(PyObject *class, PyObject *given, PyObject *keywords)
{
    return two_lists(pk_type_hindexed, "O&O&O&:hindexed",
                     NAMES("lengths", "displacements", "element"), given, keywords);
}

static PyObject *ndarray(PyObject *class, PyObject *given, PyObject *keywords)
{
    return two_lists(pk_type_ndarray, "O&O&O&:ndarray", NAMES("shape", "strides", "element"), given,
                     keywords);
}

static PyObject *equal_blocks(__typeof__(pk_type_indexed_block) *build, const char *format,
                              PyObject *given, PyObject *keywords)
{
    struct arguments a = {0};
    bool ok =
        PARSE(format, NAMES("length", "displacements", "element"), NUMBER(0), LIST(0), ELEMENT) &&
        pkp_succeeded(
            build(a.lists[0].count, a.numbers[0], a.lists[0].values, a.element, &a.built));
    return finish(&a, ok);
}

static PyObject *indexed_block(PyObject *class, PyObject *given, PyObject *keywords)
{
    return equal_blocks(pk_type_indexed_block, "O&O&O&:indexed_block", given, keywords);
}

static PyObject *hindexed_block(PyObject *class, PyObject *given, PyObject *keywords)
{
    return equal_blocks(pk_type_hindexed_block, "O&O&O&:hindexed_block", given, keywords);
}

static bool build_struct(struct arguments *a, PyObject *members)
{
    int64_t count = PyTuple_GET_SIZE(members);
    pk_type **handles = PyMem_Calloc((size_t)count, sizeof(void *));
    if (!pkp_allocated(handles))
        return false;
    bool ok = have_length(a, count);
    for (int64_t i = 0; ok && i < count; i++)
        ok = to_element(PyTuple_GET_ITEM(members, i), &handles[i]);
    ok = ok && pkp_succeeded(pk_type_struct(count, a->lists[0].values, a->lists[1].values, handles,
                                            &a->built));
    for (int64_t i = 0; i < count; i++)
        pk_type_unref(handles[i]);
    PyMem_Free(handles);
    return ok;
}

static PyObject *structure(PyObject *class, PyObject *given, PyObject *keywords)
{
    struct arguments a = {0};
    PyObject *sequence;
    if (!PARSE("O&O&O:struct", NAMES("lengths", "displacements", "members"), LIST(0), LIST(1),
               &sequence))
        return finish(&a, false);
    PyObject *members = PySequence_Tuple(sequence);
    bool ok = members && build_struct(&a, members);
    Py_XDECREF(members);
    return finish(&a, ok);
}

static PyObject *subarray(PyObject *class, PyObject *given, PyObject *keywords)
{
    struct arguments a = {.order = PK_ORDER_C};
    bool ok =
        PARSE("O&O&O&O&|$O&:subarray", NAMES("sizes", "subsizes", "starts", "element", "order"),
              LIST(0), LIST(1), LIST(2), ELEMENT, to_order, &a.order) &&
        lists_agree(&a) &&
        pkp_succeeded(pk_type_subarray(a.lists[0].count, a.lists[0].values, a.lists[1].values,
                                       a.lists[2].values, a.order, a.element, &a.built));
    return finish(&a, ok);
}

static PyObject *darray(PyObject *class, PyObject *given, PyObject *keywords)
{
    struct arguments a = {.order = PK_ORDER_C};
    const struct list *lists = a.lists;
    bool ok =
        PARSE("O&O&O&O&O&O&O&|$O&:darray",
              NAMES("size", "rank", "sizes", "distributions", "blocks", "grid", "element", "order"),
              NUMBER(0), NUMBER(1), LIST(0), to_distributions, &a.lists[1], to_blocks, &a.lists[2],
              LIST(3), ELEMENT, to_order, &a.order) &&
        lists_agree(&a) &&
        pkp_succeeded(pk_type_darray(a.numbers[0], a.numbers[1], lists[0].count, lists[0].values,
                                     lists[1].values, lists[2].values, lists[3].values, a.order,
                                     a.element, &a.built));
    return finish(&a, ok);
}

static PyObject *resized(PyObject *class, PyObject *given, PyObject *keywords)
{
    struct arguments a = {0};
    bool ok =
        PARSE("O&O&O&:resized", NAMES("element", "lb", "extent"), ELEMENT, NUMBER(0), NUMBER(1)) &&
        pkp_succeeded(pk_type_resized(a.element, a.numbers[0], a.numbers[1], &a.built));
    return finish(&a, ok);
}

/* ---- From other descriptions ---- */

static PyObject *of(PyObject *class, PyObject *array)
{
    struct pkp_view view;
    if (!pkp_view_open(&view, "array", array, PKP_TO_READ, PKP_NO_STREAM))
        return NULL;
    pk_type *element = pkp_element_type(view.element)->handle, *built;
    PyObject *type = pkp_type_adopt(
        pk_type_ndarray(view.ndim, view.shape, view.strides, element, &built), &built);
    pkp_view_close(&view);
    return type;
}

static PyObject *from_mpi(PyObject *class, PyObject *datatype)
{
    return pkp_call("libpack._mpi", "translate", "(O)", datatype);
}

static PyObject *from_bytes(PyObject *class, PyObject *object)
{
    Py_buffer blob;
    if (PyObject_GetBuffer(object, &blob, PyBUF_SIMPLE) < 0)
        return NULL;
    pk_type *built;
    PyObject *type = pkp_type_adopt(pk_type_deserialize(blob.buf, blob.len, &built), &built);
    PyBuffer_Release(&blob);
    return type;
}

static PyObject *reduce(PyObject *self, PyObject *unused)
{
    PyObject *blob = pkp_type_to_bytes(self, NULL);
    return blob ? Py_BuildValue("N(N)", PyObject_GetAttrString(self, "from_bytes"), blob) : NULL;
}

#define CONSTRUCTOR(name, function, parameters, doc)                                               \
    name, (PyCFunction)(void (*)(void))(function), METH_CLASS | METH_VARARGS | METH_KEYWORDS,      \
        name "($type, /, " parameters ")\n--\n\n" doc
#define CONVERSION(function, parameter, doc)                                                       \
#function, function, METH_CLASS | METH_O, #function "($type, " parameter ", /)\n--\n\n" doc

PyMethodDef pkp_type_methods[] = {
    {CONSTRUCTOR("contiguous", contiguous, "count, element", "One block of count elements.")},
    {CONSTRUCTOR("vector", vector, "count, length, stride, element",
                 "Blocks of length elements, whose starts are stride elements apart.")},
    {CONSTRUCTOR("hvector", hvector, "count, length, stride, element",
                 "Blocks of length elements, whose starts are stride bytes apart.")},
    {CONSTRUCTOR("indexed", indexed, "lengths, displacements, element",
                 "Blocks that each have a length, and a displacement in elements.")},
    {CONSTRUCTOR("hindexed", hindexed, "lengths, displacements, element",
                 "Blocks that each have a length, and a displacement in bytes.")},
    {CONSTRUCTOR("indexed_block", indexed_block, "length, displacements, element",
                 "Blocks of one length, at displacements in elements.")},
    {CONSTRUCTOR("hindexed_block", hindexed_block, "length, displacements, element",
                 "Blocks of one length, at displacements in bytes.")},
    {CONSTRUCTOR("struct", structure, "lengths, displacements, members",
                 "Blocks that each have a length, a displacement in bytes and a type.")},
    {CONSTRUCTOR("subarray", subarray, "sizes, subsizes, starts, element, *, order='C'",
                 "The box of subsizes at starts, in an array of sizes.")},
    {CONSTRUCTOR("darray", darray,
                 "size, rank, sizes, distributions, blocks, grid, element, *, order='C'",
                 "The part of an array that one rank holds, in a grid of size ranks.\n\n"
                 "Each axis is dealt out as 'none', 'block' or 'cyclic', in blocks of a\n"
                 "given length, or of the usual one for None.")},
    {CONSTRUCTOR("ndarray", ndarray, "shape, strides, element",
                 "An array as NumPy describes it, with strides in bytes.")},
    {CONSTRUCTOR("resized", resized, "element, lb, extent",
                 "The same data with another lower bound and extent.")},
    {CONVERSION(of, "array", "The layout of an array, with its first item as the base.")},
    {CONVERSION(from_mpi, "datatype", "The layout of an mpi4py datatype, with its MPI's bounds.")},
    {CONVERSION(from_bytes, "blob", "The type in a blob, which need not be trusted.")},
    {"to_bytes", pkp_type_to_bytes, METH_NOARGS,
     "to_bytes($self, /)\n--\n\nA blob that every machine and every later version reads."},
    {"__reduce__", reduce, METH_NOARGS},
    {NULL},
};
