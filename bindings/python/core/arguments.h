/* The arguments of copy(), pack() and unpack(). They are converted before any array is opened,
 * since a conversion may run Python code. */
#ifndef PKP_ARGUMENTS_H
#define PKP_ARGUMENTS_H

#include "recipe.h"

struct pkp_signature {
    const char *function, *arrays[2];
    int needed;      /* arrays */
    bool has_stream; /* a packed one, and so takes the keywords that describe it */
};

/* The objects are borrowed from the caller. */
struct pkp_arguments {
    PyObject *arrays[2]; /* NULL if one that is optional is absent */
    pk_op op;
    int threads;
    uintptr_t stream;

    const struct pkp_type *type;
    int64_t count, base, offset;
    bool is_window;
    enum pkp_byte_order byte_order;
};

bool pkp_parse(const struct pkp_signature *signature, PyObject *const *values, Py_ssize_t count,
               PyObject *names, struct pkp_arguments *out);

#endif
