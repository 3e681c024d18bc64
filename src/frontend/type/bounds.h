/* MPICH's rules for sizes and bounds, with every step checked for overflow. */
#ifndef PKI_BOUNDS_H
#define PKI_BOUNDS_H

#include "type.h"

/* Fills in all that follows from checked contents. Fails only with PK_ERR_OVERFLOW. */
pk_status pki_compute_bounds(struct pk_type_object *type);

/* The greatest count for which the size and true bounds of that many copies fit in int64_t. */
int64_t pki_max_count(const struct pk_type_object *type);

#endif
