/* CPython's public parsers need a tuple and a dict, which cost as much as a small copy. */
#include "arguments.h"

enum parameter { FIRST, SECOND, OP, THREADS, STREAM, TYPE, COUNT, BASE, OFFSET, BYTEORDER, ALL };

static const char *const keywords[ALL] = {
    [OP] = "op",       [THREADS] = "threads", [STREAM] = "stream", [TYPE] = "type",
    [COUNT] = "count", [BASE] = "base",       [OFFSET] = "offset", [BYTEORDER] = "byteorder"};

/* In the order of pk_op. */
static const char *const operations[] = {"replace", "sum",    "prod",   "min",  "max",
                                         "land",    "lor",    "lxor",   "band", "bor",
                                         "bxor",    "minloc", "maxloc", NULL};

/* ---- Which value is which ---- */

static bool assign_keyword(const struct pkp_signature *signature, PyObject *name, PyObject *value,
                           PyObject **given)
{
    const char *function = signature->function;
    Py_ssize_t length;
    const char *text = PyUnicode_AsUTF8AndSize(name, &length);
    if (!text)
        return false;
    for (int i = 0; i < (signature->has_stream ? ALL : TYPE); i++) {
        const char *known = i <= SECOND ? signature->arrays[i] : keywords[i];
        if (known[0] != text[0] || strcmp(known, text) != 0 || strlen(known) != (size_t)length)
            continue;
        if (given[i])
            return PKP_FAIL(PyExc_TypeError, "%s() got multiple values for %R", function, name);
        given[i] = value;
        return true;
    }
    return PKP_FAIL(PyExc_TypeError, "%s() got an unexpected keyword argument %R", function, name);
}

static bool assign(const struct pkp_signature *signature, PyObject *const *values, Py_ssize_t count,
                   PyObject *names, PyObject **given)
{
    if (count > 2)
        return PKP_FAIL(PyExc_TypeError, "%s() takes at most 2 positional arguments (%zd given)",
                        signature->function, count);
    for (Py_ssize_t i = 0; i < count; i++)
        given[i] = values[i];
    for (Py_ssize_t i = 0; names && i < PyTuple_GET_SIZE(names); i++)
        if (!assign_keyword(signature, PyTuple_GET_ITEM(names, i), values[count + i], given))
            return false;
    for (int i = 0; i < signature->needed; i++)
        if (!given[i])
            return PKP_FAIL(PyExc_TypeError, "%s() is missing the argument '%s'",
                            signature->function, signature->arrays[i]);
    for (int i = signature->needed; i < ALL; i++)
        given[i] = given[i] == Py_None ? NULL : given[i];
    return true;
}

/* ---- What each means. An absent one leaves its default. ---- */

static bool read_natural(PyObject *const *given, enum parameter parameter, int64_t *out)
{
    PyObject *value = given[parameter];
    const char *name = keywords[parameter];
    if (!value)
        return true;
    if (!PyIndex_Check(value))
        return PKP_FAIL(PyExc_TypeError, "%s must be an integer, not %s", name,
                        Py_TYPE(value)->tp_name);
    return pkp_to_int64(value, out) &&
           (*out >= 0 || PKP_FAIL(PyExc_ValueError, "%s is %zd, which is negative", name, *out));
}

static bool read_stream(PyObject *stream, uintptr_t *out)
{
    PyObject *number = pkp_call("libpack._dlpack", "stream_number", "(O)", stream);
    int64_t value;
    bool ok = number && pkp_to_int64(number, &value);
    Py_XDECREF(number);
    *out = ok ? (uintptr_t)value : PKP_NO_STREAM;
    return ok;
}

static bool read_options(PyObject *const *given, struct pkp_arguments *out)
{
    int op = given[OP] ? pkp_choice("op", given[OP], operations) : PK_REPLACE;
    int64_t threads = 1;
    if (op < 0 || !read_natural(given, THREADS, &threads))
        return false;
    out->op = (pk_op)op;
    /* The caller waits anyway, so one thread is itself. */
    out->threads = threads > 1 ? (int)pkp_min(threads, INT_MAX) : 0;
    return !given[STREAM] || read_stream(given[STREAM], &out->stream);
}

static bool read_layout(PyObject *const *given, struct pkp_arguments *out)
{
    if (given[TYPE] && !pkp_is_type(given[TYPE]))
        return PKP_FAIL(PyExc_TypeError, "type must be a libpack.Type, not %s",
                        Py_TYPE(given[TYPE])->tp_name);
    out->type = (struct pkp_type *)given[TYPE];
    out->is_window = given[OFFSET];
    if (!read_natural(given, COUNT, &out->count) || !read_natural(given, BASE, &out->base) ||
        !read_natural(given, OFFSET, &out->offset))
        return false;
    if (!out->type && (out->count != 1 || out->base != 0))
        return PKP_FAIL(PyExc_TypeError, "count and base need a type");
    if (!given[BYTEORDER])
        return true;
    int order = pkp_choice("byteorder", given[BYTEORDER], (const char *[]){"little", "big", NULL});
    out->byte_order = order == 0 ? PKP_LITTLE : PKP_BIG;
    return order >= 0;
}

bool pkp_parse(const struct pkp_signature *signature, PyObject *const *values, Py_ssize_t count,
               PyObject *names, struct pkp_arguments *out)
{
    PyObject *given[ALL] = {0};
    if (!assign(signature, values, count, names, given))
        return false;
    *out = (struct pkp_arguments){{given[FIRST], given[SECOND]}, .count = 1};
    return !names || (read_options(given, out) && read_layout(given, out));
}
