/* Builds the map from stream positions to addresses for a job's source or destination. */
#ifndef PKI_CUDA_MAP_H
#define PKI_CUDA_MAP_H

#include "frontend/exec/operand.h"
#include "tables.h"

/* The deepest node of a plan that contains a whole window, and the window relative to it. */
struct pki_subtree {
    const struct pki_tables *tables;
    struct pki_window window;
    bool is_expanded; /* see image.h */
};

/* Needs pki_ensure_tables() for the operand's type. */
struct pki_subtree pki_subtree_of(const struct pki_operand *operand, int64_t start, int64_t bytes,
                                  const struct pki_context *context);

/* For a window of up to PKI_JOB_BYTES. Its levels go into a job's, from `first_level` on. */
struct pki_map pki_build_map(const struct pki_subtree *subtree, struct pki_level *levels,
                             uint8_t first_level);

#endif
