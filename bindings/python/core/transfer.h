/* Runs a job whose bounds have been checked: at once or in a stream, directly or by a temporary. */
#ifndef PKP_TRANSFER_H
#define PKP_TRANSFER_H

#include "axes.h"

enum pkp_overlap {
    PKP_APART,
    PKP_SHIFTED, /* the sides have one layout, which ascends in memory */
    PKP_TANGLED
};

struct pkp_transfer {
    pk_job job;
    pk_options options; /* with the memory of each side */
    uintptr_t stream;
    int64_t bytes; /* the most that the job moves */
    enum pkp_overlap overlap;
    struct pkp_view *views[PKP_SIDES]; /* that hold the memory */
};

/* Returns the bytes moved. The result is as if all the source were read before any is written. */
int64_t pkp_transfer(const struct pkp_transfer *transfer);

#endif
