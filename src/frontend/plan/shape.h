/* The shapes of nodes, and seeking by entry.
 *
 * An item's first entry continues the previous item's last one if the two touch. A loop's entries
 * follow by arithmetic. Any other node has a mark for every 64th item: the number of the entry that
 * holds the item's first byte. */
#ifndef PKI_SHAPE_H
#define PKI_SHAPE_H

#include "plan.h"

/* Fills in the shape, alignment and marks of a node whose children have theirs. False without
 * memory.
 */
bool pki_compute_shape(struct pki_node *node, struct pki_arena *arena);

/* The shape of the first `count` items of a run or a loop. */
struct pki_shape pki_prefix_shape(const struct pki_node *node, int64_t count);

/* The shape of item `i` of any node but a run, from the item's own offset. */
struct pki_shape pki_item_shape(const struct pki_node *node, int64_t i);

/* The entry that holds a byte of the stream, and the byte at which an entry starts. */
int64_t pki_entry_at(const struct pki_node *node, int64_t offset);
int64_t pki_entry_start(const struct pki_node *node, int64_t entry);

#endif
