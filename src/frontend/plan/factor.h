/* Finds the strides and periods in a list of places.
 *
 * A list has period p if each group of p places is the first group, moved. It is then a product:
 * the groups' places, times one group. Splitting off the shortest period until none is left gives
 * factors that depend only on the places, once loops that line up are fused. The factors of a
 * product are those of its parts. So a layout gets one plan however it was written. */
#ifndef PKI_FACTOR_H
#define PKI_FACTOR_H

#include "node.h"

/* Starts an empty list with room for `capacity` > 0 stretches. False if memory ran out. */
bool pki_places_open(struct pki_places *places, int64_t capacity, int64_t step);

/* Appends `count` > 0 places from `offset` on. */
static inline void pki_places_add(struct pki_places *places, int64_t offset, int64_t count)
{
    struct pki_stretch *next = places->stretches + places->length;
    if (places->length > 0 && offset - pki_last_place(next[-1], places->step) == places->step) {
        next[-1].count += count;
    } else {
        *next = (struct pki_stretch){offset, count};
        places->length++;
    }
    places->total += count;
}

/* The node for a copy of `child` at each of at least one place, at the offset of the first. Frees
 * the list. The node is NULL if memory ran out or `child` is NULL. */
struct pki_placed pki_factor(struct pki_arena *arena, struct pki_places places,
                             const struct pki_node *child);

#endif
