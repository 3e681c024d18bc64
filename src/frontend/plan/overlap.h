/* Proves that a destination names no byte twice. A layout that it cannot prove may still be so. */
#ifndef PKI_OVERLAP_H
#define PKI_OVERLAP_H

#include "plan.h"

/* Examines a node's first `count` items, or all if it has offsets. Lists are examined once and the
 * verdict is kept. Gives PKI_UNCHECKED if memory ran out. */
enum pki_overlap pki_check_overlap(const struct pki_node *node, int64_t count);

#endif
