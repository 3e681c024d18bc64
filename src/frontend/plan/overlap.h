/* Proves that a destination names no byte twice. The proof may fail on one that does not. */
#ifndef PKI_OVERLAP_H
#define PKI_OVERLAP_H

#include "plan.h"

/* Checks a node's first `count` items, or all if it has offsets; that result is cached. Gives
 * PKI_UNCHECKED if memory ran out. */
enum pki_overlap pki_check_overlap(const struct pki_node *node, int64_t count);

#endif
