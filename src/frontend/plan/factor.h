/* Finds the strides and periods in a list of offsets.
 *
 * A list has period p if each group of p offsets is the first group, shifted. It is then a product:
 * the groups' offsets, times one group. Splitting off the shortest period until none is left gives
 * factors that depend only on the offsets, once loops that line up are fused. The factors of a
 * product are those of its parts. So a layout gets one plan however it was written. */
#ifndef PKI_FACTOR_H
#define PKI_FACTOR_H

#include "frontend/base/error.h"
#include "node.h"

/* An empty list with room for `capacity` > 0 progressions, whose array is NULL without memory. */
static inline struct pki_offsets pki_offsets_new(int64_t capacity, int64_t step)
{
    return (struct pki_offsets){pki_allocate((size_t)capacity, sizeof(struct pki_progression)),
                                .step = step};
}

/* Appends `count` > 0 offsets from `first` on. */
static inline void pki_offsets_add(struct pki_offsets *offsets, int64_t first, int64_t count)
{
    struct pki_progression *next = offsets->progressions + offsets->length;
    if ((uint64_t)first == offsets->next && offsets->length > 0) {
        next[-1].count += count;
    } else {
        *next = (struct pki_progression){first, count};
        offsets->length++;
    }
    offsets->total += count;
    offsets->next = (uint64_t)first + (uint64_t)count * (uint64_t)offsets->step;
}

/* The node for a copy of `child` at each of at least one offset, placed at the first. Frees the
 * list. The node is NULL if memory ran out or `child` is NULL. */
struct pki_placed pki_factor(struct pki_builder *builder, struct pki_offsets offsets,
                             const struct pki_node *child);

/* A quick test of a list node that is not wide. If it says yes, pki_factor() would find nothing
 * and give the same node, as it does for most lists from meshes and particles. */
bool pki_is_plainly_irregular(const struct pki_node *list);

#endif
