/* A program moves a pattern's items in a few passes, each by a kernel that a table drives. That
 * is how one small set of kernels serves every struct and every short stride. */
#ifndef PKI_PROGRAM_H
#define PKI_PROGRAM_H

#include "strategy.h"

enum { PKI_MAX_PASSES = 8 };

/* The passes of one family of kernels. */
struct pki_passes {
    const char *name; /* of the first kernel */
    int count;
    struct pki_pass all[PKI_MAX_PASSES];
};

/* Passes of plain moves, which leave no item over, for a pattern that has a cost with them. */
void pki_draft_moves(const struct pki_pattern *pattern, struct pki_passes *passes);

/* `remainder` moves the items that the passes leave at the end, and is NULL if they leave none.
 */
const struct pki_binding *pki_bind_program(const struct pki_problem *problem,
                                           const struct pki_passes *passes,
                                           const struct pki_passes *remainder);

#endif
