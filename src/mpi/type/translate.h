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

#endif
