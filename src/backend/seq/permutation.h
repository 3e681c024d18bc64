/* Moves a pattern's elements a step at a time, by one permute for each 64 bytes of the destination.
 * The masks hold just the payload, so they read and write exactly. */
#ifndef PKI_PERMUTATION_H
#define PKI_PERMUTATION_H

#include "kernels.h"
#include "pattern.h"

/* Sets *made to NULL if the tier has no permutes, if they cannot do the job, or if it would cost
 * *cost or more per element; otherwise it lowers that. False if memory ran out. */
bool pki_compile_permutation(struct pki_arena *arena, const struct pki_pattern *pattern,
                             double *cost, const struct pki_permutation **made);

/* For a loop whose items are the elements, or a list if the pattern has no strides. */
struct pki_binding pki_permutation_binding(const struct pki_permutation *permutation,
                                           pk_node_kind kind, enum pki_direction direction);

#endif
