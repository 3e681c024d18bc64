/* Constructors of plan nodes.
 *
 * They give NULL when memory runs out, or when a node passed in is NULL, so calls can be chained
 * and checked once. */
#ifndef PKI_NODE_H
#define PKI_NODE_H

#include "plan.h"

/* Owns the nodes of a plan in the making. */
struct pki_builder {
    struct pki_node *newest;
    struct pki_plan *plan; /* shares the first node's allocation */
    bool is_static;        /* for a built-in type, whose plans are never freed */
};

/* Frees all of its nodes, and so empties it. */
void pki_builder_clear(struct pki_builder *builder);

/* Frees the nodes that it has made since `newest`, which may be NULL, was its newest. */
void pki_builder_undo(struct pki_builder *builder, const struct pki_node *newest);

/* Hands the nodes over to a new plan, which the caller must complete. NULL if memory ran out. */
struct pki_plan *pki_builder_finish(struct pki_builder *builder);

/* `count` offsets from `first` on, one step apart. */
struct pki_progression {
    int64_t first, count;
};

/* Where the copies of some node lie, in stream order, as progressions that share a step. */
struct pki_offsets {
    struct pki_progression *progressions;
    int64_t length; /* of the array; no progression continues the one before it */
    int64_t step;
    int64_t total;  /* offsets in all */
    uint64_t next;  /* while they are being added: the one that would continue the last */
    bool is_narrow; /* they are known to lie less than 2 GiB apart */
};

static inline int64_t pki_last_offset(struct pki_progression progression, int64_t step)
{
    return progression.first + (progression.count - 1) * step;
}

/* A node at an offset. */
struct pki_placed {
    const struct pki_node *node;
    int64_t offset;
};

const struct pki_node *pki_node_run(struct pki_builder *builder, int64_t bytes);

/* Drops a loop of one, and fuses a loop with a run or a loop that it continues. */
const struct pki_node *pki_node_loop(struct pki_builder *builder, int64_t count, int64_t stride,
                                     const struct pki_node *child);

/* The rest take offsets from any origin, and make them relative to the first. */

/* One item for each offset. */
const struct pki_node *pki_node_list(struct pki_builder *builder, const struct pki_offsets *offsets,
                                     const struct pki_node *child);

/* The same for displacements that count `unit` bytes, and lie less than 2 GiB apart. */
const struct pki_node *pki_node_narrow_list(struct pki_builder *builder, int64_t count,
                                            const int64_t *displacements, int64_t unit,
                                            const struct pki_node *child);

/* One item for each progression; at least one of those has several offsets. */
const struct pki_node *pki_node_ragged(struct pki_builder *builder,
                                       const struct pki_offsets *offsets,
                                       const struct pki_node *child);

const struct pki_node *pki_node_sequence(struct pki_builder *builder,
                                         const struct pki_placed *members, int64_t count);

/* Whether two nodes have the same structure. Says no rather than compare more than about `budget`
 * words: shared subgraphs make a full comparison exponential. */
bool pki_node_equal(const struct pki_node *a, const struct pki_node *b, int64_t budget);

#endif
