/* Pixels whose two to four channels each go to a plane of their own. That is a transpose too narrow
 * for tiles, but with the pixel as its item it is a pattern. */
#include <stdlib.h>

#include "strategy.h"

struct planes {
    struct pki_binding binding;
    int64_t count;
    const struct pki_binding *by_pixels, *fallback; /* for `count` planes, and any other number */
};

static inline pk_status planes(enum pki_direction direction, const struct pki_node *node,
                               uintptr_t user, uintptr_t packed, int64_t first, int64_t count,
                               const struct pki_binding *binding)
{
    assert(pki_is_transposed(node) && pki_has_items(node, first, count));
    const struct planes *self = (const struct planes *)binding;
    if (count != self->count)
        return self->fallback->kernel(node, user, packed, first, count, self->fallback);
    return self->by_pixels->kernel(node->child, user + (uintptr_t)(first * node->stride), packed, 0,
                                   node->child->count, self->by_pixels);
}

PKI_BOTH_DIRECTIONS(planes)

int64_t pki_planes_in(const struct pki_node *node)
{
    const struct pki_node *plane = node->child;
    if (node->kind != PK_NODE_LOOP || !pki_is_transposed(node) ||
        plane->count < PKI_MIN_PATTERN_LOOP)
        return 0;
    for (int64_t count = 2; count <= pki_min(PKI_MAX_PLANES, node->count); count++)
        if (count * node->stride == plane->stride)
            return count;
    return 0;
}

/* It keeps the best of the other strategies as its fallback, so it cannot lose to them. */
double pki_planes_cost(const struct pki_problem *problem, double limit)
{
    return !problem->is_fallback && pki_planes_in(problem->node) ? 0 : HUGE_VAL;
}

static void release(const struct pki_attachment *binding)
{
    const struct planes *self = (const struct planes *)binding;
    pki_release(&self->by_pixels->attachment);
    pki_release(&self->fallback->attachment);
    pki_free_binding(binding);
}

const struct pki_binding *pki_planes_bind(const struct pki_problem *problem)
{
    const struct pki_node *plane = problem->node->child;
    const enum pki_direction direction = problem->direction;
    int64_t count = pki_planes_in(problem->node);
    struct pki_pattern pixels;
    pki_pattern_of_planes(plane, count, direction, &pixels);
    struct pki_problem others = *problem;
    others.is_fallback = true;

    const struct pki_binding *fallback = pki_choose(&others);
    const struct pki_binding *by_pixels =
        pki_choose(&(struct pki_problem){plane, direction, PKI_NEEDS_PATTERN, &pixels});
    struct planes *self = by_pixels ? malloc(sizeof *self) : NULL;
    if (!self) {
        pki_release((const struct pki_attachment *)by_pixels);
        return fallback;
    }
    *self = (struct planes){{{release}, PKI_IN_DIRECTION(direction, planes), by_pixels->name},
                            count,
                            by_pixels,
                            fallback};
    return &self->binding;
}
