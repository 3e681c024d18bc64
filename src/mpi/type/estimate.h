/* What translating a type would cost and gain, judged without reading its lists. */
#ifndef PKM_ESTIMATE_H
#define PKM_ESTIMATE_H

#include "mpi/base/beneath.h"

struct pkm_estimate {
    double blocks;     /* in one copy; the MPI spends time on each, at every use */
    int64_t arguments; /* of all its constructors; libpack spends time on each, once */
};

struct pkm_estimate pkm_estimate(MPI_Datatype type);

#endif
