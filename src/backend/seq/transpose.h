/* Loops whose items are columns: item i is a loop of runs, and item i + 1 lies just beside it.
 * Stream order would fetch each cache line once per column, so these kernels go by tiles. */
#ifndef PKI_TRANSPOSE_H
#define PKI_TRANSPOSE_H

#include "frontend/plan/plan.h"

bool pki_is_transpose(const struct pki_node *node);

/* False if memory ran out. The binding that the node has stays, if the matrix is too
 * small for any of this. It also stays in use for calls too small to tile,
 * and for columns that overlap where they are written. */
bool pki_bind_transpose(struct pki_node *node, enum pki_direction direction,
                        struct pki_arena *arena);

#endif
