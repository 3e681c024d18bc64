/* Rebuilds an MPI datatype in libpack, from the MPI's own account of it. */
#ifndef PKM_TRANSLATE_H
#define PKM_TRANSLATE_H

#include "shared.h"

struct pkm_translation {
    pk_type *type;           /* owned; NULL if it could not be built */
    struct pkm_holds *holds; /* owned, even then */
    struct pkm_traits traits;
    bool agrees; /* with the MPI, on its size and on where its data can lie */
};

struct pkm_translation pkm_translate(MPI_Datatype type);

/* The arguments of MPI_Type_create_darray. */
struct pkm_darray {
    int64_t processes, rank, dimensions;
    const int64_t *sizes, *distributions, *blocks, *grid;
    bool is_fortran;
};

/* It has the array's data, but not yet its bounds. NULL if it could not be built. */
pk_type *pkm_build_darray(const struct pkm_darray *array, pk_type *element);

#endif
