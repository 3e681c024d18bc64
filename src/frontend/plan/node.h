/* Makers of plan nodes, each bound to its kernels.
 *
 * They give NULL when memory runs out, or when a node passed in is NULL, so calls can be chained
 * and checked once. */
#ifndef PKI_NODE_H
#define PKI_NODE_H

#include "plan.h"

/* `count` places, one step apart. */
struct pki_stretch {
    int64_t offset, count;
};

/* The places of the copies of some node, in stream order, run-length encoded. */
struct pki_places {
    struct pki_stretch *stretches;
    int64_t length; /* of the array; no stretch continues the one before it */
    int64_t step;
    int64_t total; /* places in all */
};

/* A node at an offset. */
struct pki_placed {
    const struct pki_node *node;
    int64_t offset;
};

const struct pki_node *pki_node_run(struct pki_arena *arena, int64_t bytes);

/* Drops a loop of one, and fuses a loop with a run or a loop that it continues. */
const struct pki_node *pki_node_loop(struct pki_arena *arena, int64_t count, int64_t stride,
                                     const struct pki_node *child);

/* These three take offsets from any origin, and make them relative to the first. */

/* One item for each place. */
const struct pki_node *pki_node_list(struct pki_arena *arena, const struct pki_places *places,
                                     const struct pki_node *child);

/* One item for each stretch; at least one stretch has several places. */
const struct pki_node *pki_node_ragged(struct pki_arena *arena, const struct pki_places *places,
                                       const struct pki_node *child);

const struct pki_node *pki_node_sequence(struct pki_arena *arena, const struct pki_placed *members,
                                         int64_t count);

/* Whether two nodes have the same structure. Says no rather than compare more than about `budget`
 * words: shared subgraphs make a full comparison exponential. */
bool pki_node_equal(const struct pki_node *a, const struct pki_node *b, int64_t budget);

static inline int64_t pki_last_place(struct pki_stretch stretch, int64_t step)
{
    return stretch.offset + (stretch.count - 1) * step;
}

#endif
