/* A Fortran array of any rank, or a scalar, as its C descriptor shows it. */
#ifndef PKF_ARRAY_H
#define PKF_ARRAY_H

#include <ISO_Fortran_binding.h>

#include "failure.h"

#ifdef CFI_type_Logical /* which only its header has */
#define PKF_FOR_GFORTRAN 1
#else
#define PKF_FOR_GFORTRAN 0
#endif

struct pkf_array {
    const CFI_cdesc_t *descriptor;
    int64_t bytes;       /* of its elements */
    uintptr_t low, high; /* they lie in [low, high) */
    bool is_contiguous;
};

/* False, with the call failed, if the array has no known size or no memory. */
static inline bool pkf_open_array(struct pkf_call call, const char *name, const CFI_cdesc_t *given,
                                  struct pkf_array *array)
{
    const uintptr_t base = (uintptr_t)given->base_addr;
    uintptr_t bytes = given->elem_len, low = base, high = base + bytes;
    bool is_contiguous = true;
    for (int i = 0; i < given->rank; i++) {
        const CFI_index_t extent = given->dim[i].extent, stride = given->dim[i].sm;
        /* gfortran leaves the extent of an empty range negative, so a(3:1) may come here too. */
        if (extent == -1 && i == given->rank - 1)
            return PKF_REFUSE(call,
                              "%s is an assumed-size array, so its size is not known; give the "
                              "bounds of its last dimension, as in a(:, 1:n)",
                              name);
        const uintptr_t reach = (uintptr_t)(extent - 1) * (uintptr_t)stride;
        low += stride < 0 ? reach : 0;
        high += stride < 0 ? 0 : reach;
        is_contiguous &= extent == 1 || (uintptr_t)stride == bytes;
        bytes *= extent > 0 ? (uintptr_t)extent : 0;
    }
    if (bytes == 0)
        is_contiguous = true, low = high = base;
    else if (!base)
        return PKF_REFUSE(call, "%s is not allocated or associated", name);
    *array = (struct pkf_array){given, (int64_t)bytes, low, high, is_contiguous};
    return true;
}

/* The built-in type of which an element is one or, in a string, several. It is PK_BYTE if libpack
 * has none for it, as for a derived type, or if the descriptor does not tell which. */
pk_type *pkf_builtin_of(const CFI_cdesc_t *array);

/* Fails the call if the options ask for what means nothing for the array's elements, and libpack
 * could not tell that from their built-in type. */
bool pkf_check_options(struct pkf_call call, const CFI_cdesc_t *array, const pk_options *options);

/* Makes a type with the shape and strides of `array`, and the elements of `element`. */
pk_status pkf_make_type(const CFI_cdesc_t *array, const CFI_cdesc_t *element, pk_type **out);

/* Whether two arrays with data certainly share no byte, though their spans may meet. */
bool pkf_are_interleaved(const CFI_cdesc_t *a, const CFI_cdesc_t *b);

#endif
