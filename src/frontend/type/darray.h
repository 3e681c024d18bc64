/* What one process owns of a distributed array. */
#ifndef PKI_DARRAY_H
#define PKI_DARRAY_H

#include "contents.h"

/* The indices that it owns along one axis: `count` blocks of `length` that start `cycle` apart from
 * `first` on, and one cycle after the last of those a shorter block of `rest`. Only an empty share
 * has a count of 0. Every number is less than or equal to the size of the axis. */
struct pki_share {
    int64_t size; /* of the axis */
    int64_t first, count, length, cycle, rest;
};

/* Goes over the axes of checked contents, the fastest first. */
struct pki_shares {
    const struct pki_contents *darray;
    int64_t done;
    int64_t rank, processes; /* within the part of the grid that is left */
};

static inline struct pki_shares pki_shares_of(const struct pki_contents *darray)
{
    return (struct pki_shares){darray, 0, darray->rank, darray->processes};
}

/* False once there are no more. */
bool pki_next_share(struct pki_shares *shares, struct pki_share *share);

/* Checks how the arguments fit together; pki_contents_check() has seen each by itself. */
pk_status pki_check_darray(const char *function, const struct pki_contents *darray);

#endif
