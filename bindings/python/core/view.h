/* A *view* is an array's memory and layout, however the array offers them. While it is open the
 * memory stays where it is, and the layout is a copy that no Python code can change. */
#ifndef PKP_VIEW_H
#define PKP_VIEW_H

#include "element.h"

enum { PKP_MOST_AXES = 64 };

/* Streams are numbered as in DLPack, where 1 is the legacy default stream and 0 is none. */
enum { PKP_NO_STREAM = 0 };

enum pkp_access { PKP_TO_READ, PKP_TO_WRITE };

/* The addresses from `low` up to, but without, `high`. */
struct pkp_range {
    uintptr_t low, high;
};

struct pkp_view {
    const char *name; /* of the argument */

    /* One of these holds the memory. */
    Py_buffer buffer;
    PyObject *tensor;

    PyObject *element;
    uintptr_t data; /* the first item */
    pk_memory memory;
    bool is_read_only;
    int64_t itemsize, items;
    struct pkp_range range;
    int ndim;
    int64_t shape[PKP_MOST_AXES], strides[PKP_MOST_AXES];
};

/* On success, no product or sum of the view's counts and strides overflows. A device array's data
 * is ready for work in `stream`. A failure leaves nothing to close. */
bool pkp_view_open(struct pkp_view *view, const char *name, PyObject *array, enum pkp_access access,
                   uintptr_t stream);
void pkp_view_close(struct pkp_view *view);

/* For the protocols: sets the axes once `itemsize` is known. The strides count `unit` bytes, and
 * are those of C's order if NULL. */
bool pkp_view_set_axes(struct pkp_view *view, int ndim, const int64_t *shape,
                       const int64_t *strides, int64_t unit);

/* Whether the items fill the view's range in that order. */
bool pkp_view_is_contiguous(const struct pkp_view *view, pk_order order);

/* A new reference to an object that holds the memory, even after the view is closed. */
PyObject *pkp_view_keeper(struct pkp_view *view);

static inline bool pkp_ranges_meet(struct pkp_range a, struct pkp_range b)
{
    return a.low < b.high && b.low < a.high;
}

#endif
