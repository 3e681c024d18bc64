/* Proves that a destination names no byte twice. The proof may fail on one that does not. */
#ifndef PKI_OVERLAP_H
#define PKI_OVERLAP_H

#include "window.h"

/* Checks a node's first `count` items, or all if it has offsets; that result is cached. Gives
 * PKI_UNCHECKED if memory ran out. */
enum pki_overlap pki_check_overlap(const struct pki_node *node, int64_t count);

/* Looks at every run of a window, and so is exact, unless that would take over 256 MiB. */
enum pki_overlap pki_search_overlap(struct pki_window window);

#endif
