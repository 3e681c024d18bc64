/* Computes the shapes of nodes, and seeks by the entries that pk_iov() counts.
 *
 * Two items that touch share an entry, so the entry of item i is no simple product. A loop's still
 * follows by arithmetic. Any other node stores it for every 64th item, as a *mark*. */
#ifndef PKI_SHAPE_H
#define PKI_SHAPE_H

#include "plan.h"

enum { PKI_ITEMS_PER_MARK = 64 };

static inline size_t pki_mark_count(int64_t items)
{
    return (size_t)(items - 1) / PKI_ITEMS_PER_MARK + 1;
}

/* Completes a new node with its shape, alignment and marks, and returns it. */
const struct pki_node *pki_compute_shape(struct pki_node *node);

/* The shape of the first `count` items of a run or a loop. */
struct pki_shape pki_prefix_shape(const struct pki_node *node, int64_t count);

/* The shape of item `i` of any node but a run, from the item's own offset. */
struct pki_shape pki_item_shape(const struct pki_node *node, int64_t i);

/* The entry that holds a byte of the stream, and the byte at which an entry starts. */
int64_t pki_entry_at(const struct pki_node *node, int64_t offset);
int64_t pki_entry_start(const struct pki_node *node, int64_t entry);

#endif
