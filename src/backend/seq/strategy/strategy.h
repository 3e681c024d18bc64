/* Chooses a node's kernel among the strategies of strategies.def, much as FFTW's planner does. */
#ifndef PKI_STRATEGY_H
#define PKI_STRATEGY_H

#include <math.h>

#include "backend/seq/isa/tier.h"
#include "backend/seq/isa/tuning.h"
#include "frontend/base/compiler.h"
#include "pattern.h"

enum pki_need { PKI_NEEDS_NOTHING = 1, PKI_NEEDS_TABLE = 2, PKI_NEEDS_PATTERN = 4 };

struct pki_problem {
    const struct pki_node *node;
    enum pki_direction direction;
    unsigned needs; /* only strategies with one of these are asked */
    const struct pki_pattern *pattern;
    bool is_fallback; /* for the calls that the winning strategy does not take itself */
};

/* The cost of moving one item, in the units of tuning.h; HUGE_VAL if the strategy does not apply.
 * One that cannot get below `limit` may stop early, with any cost that is not below it. */
typedef double pki_cost_function(const struct pki_problem *problem, double limit);

/* For a problem to which the strategy applies. NULL if there is no memory for its table. */
typedef const struct pki_binding *pki_bind_function(const struct pki_problem *problem);

#define PKI_STRATEGY(name, kinds, needs)                                                           \
    pki_cost_function pki_##name##_cost;                                                           \
    pki_bind_function pki_##name##_bind;
#include "strategies.def"
#undef PKI_STRATEGY

/* The cheapest binding, which the caller must attach or release. There is always one if the
 * strategies that need nothing are asked. */
const struct pki_binding *pki_choose(const struct pki_problem *problem);

/* What one item would cost with that binding; HUGE_VAL if there is none. */
double pki_cost_of(const struct pki_problem *problem);

/* What one item would cost with the best of all strategies. */
double pki_lowest_cost(const struct pki_node *node, enum pki_direction direction);

/* Gives a node and all below it their best bindings, unless they have them. */
const struct pki_binding *pki_bind(const struct pki_node *node, enum pki_direction direction);

/* For an unbound node. A short first use gets a kernel without a table, which is not attached. */
const struct pki_binding *pki_bind_lazily(const struct pki_node *node, enum pki_direction direction,
                                          int64_t items);

/* The binding with which to move so many of a node's items now. */
static inline const struct pki_binding *pki_binding_for(const struct pki_node *node,
                                                        enum pki_direction direction, int64_t items)
{
    const struct pki_binding *binding = pki_ready_binding(node, direction);
    return PKI_UNLIKELY(!binding) ? pki_bind_lazily(node, direction, items) : binding;
}

/* A pki_items_visitor whose context is an enum pki_direction. */
static inline void pki_call_kernel(void *direction, const struct pki_node *node, uintptr_t user,
                                   uintptr_t packed, int64_t first, int64_t count)
{
    const struct pki_binding *own = pki_binding_for(node, *(enum pki_direction *)direction, count);
    own->kernel(node, user, packed, first, count, own);
}

/* ---- For the strategies ---- */

/* A lasting copy of a binding and its table, which hold no padding and own nothing. Equal ones are
 * stored once, so that a million like types do not take a million tables. NULL without memory. */
const struct pki_binding *pki_share_binding(const struct pki_binding *draft, size_t bytes);

/* Room on the stack for a `table` that ends in a flexible array of up to `most` entries. */
#define PKI_DRAFT(table_type, entry_type, most)                                                    \
    union {                                                                                        \
        table_type table;                                                                          \
        char room[sizeof(table_type) + (most) * sizeof(entry_type)];                               \
    }

/* The `release` of a binding that is one block from malloc(). */
void pki_free_binding(const struct pki_attachment *binding);

static inline const struct pki_block_kernels *pki_kernels_for_run(const struct pki_node *run)
{
    return &pki_kernels.blocks[pki_width_class(run->size)];
}

/* Whether a loop's items are the columns of a matrix: loops of short runs that lie side by side. */
static inline bool pki_is_transposed(const struct pki_node *loop)
{
    return pki_is_of_runs(loop->child, PK_NODE_LOOP) && loop->stride == loop->child->child->size &&
           loop->stride < PKI_CACHE_LINE;
}

/* Whether the runs of a ragged list are rows on average. */
static inline bool pki_has_rows(const struct pki_node *ragged)
{
    return ragged->size / PKI_WIDEST_BLOCK > ragged->count;
}

/* If a node is pixels whose channels each go to a plane, how many channels; otherwise 0. */
int64_t pki_planes_in(const struct pki_node *node);

/* Swaps the items of a node whose plain binding is of the kind PKI_TRANSPOSES. False, with nothing
 * moved, if they should go in stream order. */
bool pki_swap_by_tiles(const struct pki_swap *swap, enum pki_direction direction,
                       const struct pki_node *node, uintptr_t user, uintptr_t packed, int64_t first,
                       int64_t count);

static inline double pki_cost_of_run(const struct pki_node *run)
{
    int64_t vector = pki_kernels_for_run(run)->vector_bytes;
    int64_t odd_end = run->size < vector && run->size != (int64_t)1 << pki_log2(run->size);
    return (double)((((run->size - 1) >> pki_log2(vector)) + 1 + odd_end)) * PKI_COST_MOVE;
}

/* Whether a node is one for aliased.c, on which faster code is slower. */
bool pki_is_aliased(const struct pki_node *node, enum pki_direction direction);

/* Defines pack_NAME and unpack_NAME from an inline kernel NAME that takes the direction first. */
#define PKI_BOTH_DIRECTIONS(name)                                                                  \
    PKI_ONE_DIRECTION(pack_##name, name, PKI_PACK)                                                 \
    PKI_ONE_DIRECTION(unpack_##name, name, PKI_UNPACK)

#define PKI_ONE_DIRECTION(kernel, name, direction)                                                 \
    static pk_status kernel(const struct pki_node *node, uintptr_t user, uintptr_t packed,         \
                            int64_t first, int64_t count, const struct pki_binding *binding)       \
    {                                                                                              \
        return name(direction, node, user, packed, first, count, binding);                         \
    }

#define PKI_IN_DIRECTION(direction, name) ((direction) == PKI_PACK ? pack_##name : unpack_##name)

#endif
