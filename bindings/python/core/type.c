#include "type.h"

#include <structmember.h>

PyObject *pkp_type_adopt(pk_status status, pk_type *const *handle)
{
    if (!pkp_succeeded(status))
        return NULL;
    struct pkp_type *self = PyObject_New(struct pkp_type, &pkp_type_class);
    if (!self) {
        pk_type_unref(*handle);
        return NULL;
    }
    self->handle = *handle;
    self->size = pk_type_size(*handle);
    pk_type_extent(*handle, &self->lb, &self->extent);
    pk_type_true_extent(*handle, &self->true_lb, &self->true_extent);
    return (PyObject *)self;
}

struct pkp_type *pkp_type_from(PyObject *object)
{
    if (pkp_is_type(object)) {
        Py_INCREF(object);
        return (struct pkp_type *)object;
    }
    if (!PyUnicode_Check(object)) {
        PyErr_Format(PyExc_TypeError, "expected a Type or its text, not %s",
                     Py_TYPE(object)->tp_name);
        return NULL;
    }
    Py_ssize_t length;
    const char *text = PyUnicode_AsUTF8AndSize(object, &length);
    pk_type *handle;
    return text ? (struct pkp_type *)pkp_type_adopt(pk_type_parse(text, length, &handle), &handle)
                : NULL;
}

static pk_type *handle_of(PyObject *self)
{
    return ((struct pkp_type *)self)->handle;
}

static PyObject *type_new(PyTypeObject *class, PyObject *arguments, PyObject *keywords)
{
    PyObject *text;
    if (!PyArg_ParseTupleAndKeywords(arguments, keywords, "O:Type", (char *[]){"text", NULL},
                                     &text))
        return NULL;
    return (PyObject *)pkp_type_from(text);
}

static void type_dealloc(PyObject *self)
{
    pk_type_unref(handle_of(self));
    PyObject_Free(self);
}

static PyObject *type_str(PyObject *self)
{
    int64_t length = pk_type_describe(handle_of(self), NULL, 0);
    PyObject *text = pkp_succeeded(length) ? PyUnicode_New(length, 127) : NULL;
    if (text && !pkp_succeeded(pk_type_describe(handle_of(self), PyUnicode_DATA(text), length + 1)))
        Py_CLEAR(text);
    return text;
}

static PyObject *type_repr(PyObject *self)
{
    PyObject *text = type_str(self);
    if (text)
        Py_SETREF(text, PyUnicode_FromFormat("Type(%R)", text));
    return text;
}

PyObject *pkp_type_to_bytes(PyObject *self, PyObject *unused)
{
    int64_t length = pk_type_serialize(handle_of(self), NULL, 0);
    PyObject *blob = pkp_succeeded(length) ? PyBytes_FromStringAndSize(NULL, length) : NULL;
    if (blob && !pkp_succeeded(pk_type_serialize(handle_of(self), PyBytes_AS_STRING(blob), length)))
        Py_CLEAR(blob);
    return blob;
}

static PyObject *type_compare(PyObject *self, PyObject *other, int comparison)
{
    if (!pkp_is_type(other) || (comparison != Py_EQ && comparison != Py_NE))
        Py_RETURN_NOTIMPLEMENTED;
    PyObject *mine = pkp_type_to_bytes(self, NULL);
    PyObject *theirs = mine ? pkp_type_to_bytes(other, NULL) : NULL;
    PyObject *result = theirs ? PyObject_RichCompare(mine, theirs, comparison) : NULL;
    Py_XDECREF(mine);
    Py_XDECREF(theirs);
    return result;
}

static Py_hash_t type_hash(PyObject *self)
{
    PyObject *blob = pkp_type_to_bytes(self, NULL);
    Py_hash_t hash = blob ? PyObject_Hash(blob) : -1;
    Py_XDECREF(blob);
    return hash;
}

#define MEMBER(name, doc) #name, T_LONGLONG, offsetof(struct pkp_type, name), READONLY, doc

static PyMemberDef members[] = {
    {MEMBER(size, "The packed bytes of one copy.")},
    {MEMBER(lb, "The lower bound, in bytes from the base.")},
    {MEMBER(extent, "The bytes from one copy to the next.")},
    {MEMBER(true_lb, "Where the data of one copy starts, in bytes from the base.")},
    {MEMBER(true_extent, "The bytes from the first of one copy's data to past the last.")},
    {NULL},
};

PyTypeObject pkp_type_class = {
    .ob_base = {PyObject_HEAD_INIT(NULL) 0},
    .tp_name = "libpack.Type",
    .tp_doc = "Type(text)\n--\n\n"
              "Where data lies relative to a base, as in an MPI derived datatype.\n\n"
              "The text is such as 'vector(3, 1, 4, double)', and str() gives it back.\n"
              "A Type is immutable. Two are equal if the same constructors made them.",
    .tp_basicsize = sizeof(struct pkp_type),
    .tp_flags = Py_TPFLAGS_DEFAULT,
    .tp_new = type_new,
    .tp_dealloc = type_dealloc,
    .tp_str = type_str,
    .tp_repr = type_repr,
    .tp_richcompare = type_compare,
    .tp_hash = type_hash,
    .tp_members = members,
    .tp_methods = pkp_type_methods,
};
