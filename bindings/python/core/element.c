#include "element.h"

#define MODULE "libpack._elements"

enum { SET_BITS = 6, WAYS = 2 };

/* An even key is the address of a dtype, which the entry keeps alive so that no other gets that
 * address. An odd key spells out a short format or a tensor's data type. */
static struct entry {
    uint64_t key;
    PyObject *dtype, *element;
} entries[1 << SET_BITS][WAYS];

enum { FORMAT_TAG = 1, TENSOR_TAG = 3 };

static struct entry *set_of(uint64_t key)
{
    return entries[key * 0x9e3779b97f4a7c15 >> (64 - SET_BITS)];
}

static PyObject *recall(uint64_t key, int64_t itemsize)
{
    struct entry *set = set_of(key);
    for (int way = 0; way < WAYS; way++) {
        if (set[way].key == key && pkp_element_type(set[way].element)->extent == itemsize) {
            Py_INCREF(set[way].element);
            return set[way].element;
        }
    }
    return NULL;
}

/* Releasing an object may run any code, so the entry must be out of the table by then. */
static void release(struct entry entry)
{
    Py_XDECREF(entry.dtype);
    Py_XDECREF(entry.element);
}

static PyObject *remember(uint64_t key, PyObject *dtype, PyObject *element)
{
    if (!element)
        return NULL;
    struct entry *set = set_of(key), oldest = set[WAYS - 1];
    memmove(&set[1], &set[0], (WAYS - 1) * sizeof *set);
    set[0] = (struct entry){key, dtype, element};
    Py_XINCREF(dtype);
    Py_INCREF(element);
    release(oldest);
    return element;
}

void pkp_forget_elements(void)
{
    for (int set = 0; set < 1 << SET_BITS; set++) {
        for (int way = 0; way < WAYS; way++) {
            struct entry entry = entries[set][way];
            entries[set][way] = (struct entry){0};
            release(entry);
        }
    }
}

bool pkp_describes_item(PyObject *object, int64_t itemsize)
{
    const struct pkp_type *type = (struct pkp_type *)object;
    return pkp_is_type(object) && type->extent == itemsize && type->true_lb >= 0 &&
           type->true_extent <= itemsize - type->true_lb;
}

/* Every later check of bounds rests on this one. */
static PyObject *checked(PyObject *element, int64_t itemsize)
{
    if (!element || (PyTuple_Check(element) && PyTuple_GET_SIZE(element) > 1 &&
                     pkp_describes_item(PyTuple_GET_ITEM(element, 0), itemsize)))
        return element;
    PyErr_Format(PyExc_BufferError, "the items have %zd bytes, which does not fit their type %S",
                 itemsize, element);
    Py_DECREF(element);
    return NULL;
}

PyObject *pkp_element_of_dtype(PyObject *dtype, int64_t itemsize)
{
    PyObject *known = recall((uintptr_t)dtype, itemsize);
    return known ? known
                 : remember((uintptr_t)dtype, dtype,
                            checked(pkp_call(MODULE, "of_dtype", "(O)", dtype), itemsize));
}

PyObject *pkp_element_of_buffer(const Py_buffer *buffer)
{
    const char *format = buffer->format ? buffer->format : "B";
    const int64_t itemsize = buffer->itemsize;

    /* A record's format may not tell the whole truth, and ctypes calls some records "B". */
    bool is_scalar = format[0] && strlen(format) <= 2 && (format[0] != 'B' || itemsize == 1);
    uint64_t key = 0;
    if (is_scalar)
        key = FORMAT_TAG | (uint64_t)(uint8_t)format[0] << 8 | (uint64_t)(uint8_t)format[1] << 16;
    PyObject *element = is_scalar ? recall(key, itemsize) : NULL;
    if (element)
        return element;
    PyObject *exporter = is_scalar || !buffer->obj ? Py_None : buffer->obj;
    element = checked(pkp_call(MODULE, "of_buffer", "(Osn)", exporter, format, itemsize), itemsize);
    return is_scalar ? remember(key, NULL, element) : element;
}

PyObject *pkp_element_of_tensor(int code, int bits, int lanes)
{
    const uint64_t key =
        TENSOR_TAG | (uint64_t)code << 8 | (uint64_t)bits << 16 | (uint64_t)lanes << 24;
    const int64_t itemsize = (int64_t)bits / 8 * lanes;
    PyObject *known = recall(key, itemsize);
    if (known)
        return known;
    return remember(key, NULL,
                    checked(pkp_call(MODULE, "of_tensor", "(iii)", code, bits, lanes), itemsize));
}
