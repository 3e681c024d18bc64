/* Chooses how each end of a realigned job reaches its memory; see kernels/realign.h. */
#ifndef PKI_CUDA_ACCESS_H
#define PKI_CUDA_ACCESS_H

#include "map.h"

/* The widest word that a layout allows by itself, whatever the window. */
uint64_t pki_own_width(const struct pki_subtree *subtree);

/* For a map that does not walk. */
struct pki_access pki_choose_access(const struct pki_subtree *subtree, const struct pki_job *job,
                                    const struct pki_map *map);

#endif
