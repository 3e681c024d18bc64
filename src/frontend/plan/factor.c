#include "factor.h"

#include <stdlib.h>

#include "frontend/base/arithmetic.h"
#include "frontend/base/error.h"

enum {
    /* A list stays run-length encoded if its stretches are longer than this on average. Blocks that
     * touch become one copy; others cost a kernel call. Both are at least 2, so that only the
     * commonest step can qualify. */
    SHORT_TOUCHING_STRETCH = 2,
    SHORT_STRIDED_STRETCH = 16,

    /* A wrong period usually fails at once. For lists made so that many fail late, the search gives
     * up after this many comparisons per stretch, plus a constant, and so stays linear. */
    COMPARISONS_PER_STRETCH = 8,
    COMPARISONS_FOR_FREE = 1 << 14,
};

bool pki_places_open(struct pki_places *places, int64_t capacity, int64_t step)
{
    *places = (struct pki_places){.step = step};
    places->stretches = pki_allocate((size_t)capacity, sizeof *places->stretches);
    return places->stretches != NULL;
}

/* ---- Strides ---- */

static int64_t common_count(const struct pki_places *places)
{
    int64_t divisor = places->stretches[0].count;
    for (int64_t i = 1; i < places->length && divisor > 1; i++)
        for (int64_t rest = places->stretches[i].count; rest != 0 && rest != divisor;) {
            int64_t remainder = divisor % rest;
            divisor = rest;
            rest = remainder;
        }
    return divisor;
}

/* Encodes a list of single places again, by the distance between its first two. */
static void adopt_first_step(struct pki_places *places)
{
    struct pki_stretch *stretches = places->stretches;
    int64_t length = places->length;
    *places = (struct pki_places){stretches, .step = stretches[1].offset - stretches[0].offset};
    for (int64_t i = 0; i < length; i++)
        pki_places_add(places, stretches[i].offset, 1);
}

/* Moves every loop that all stretches share into the child. */
static const struct pki_node *peel_loops(struct pki_arena *arena, struct pki_places *places,
                                         const struct pki_node *child)
{
    while (places->total > 1) {
        if (places->total == places->length)
            adopt_first_step(places);
        int64_t count = common_count(places);
        if (count == 1)
            break;
        child = pki_node_loop(arena, count, places->step, child);
        for (int64_t i = 0; i < places->length; i++)
            places->stretches[i].count /= count;
        places->total /= count;
        places->step = places->total > places->length ? places->step * count : 0;
    }
    return child;
}

/* ---- Periods ---- */

/* A candidate period: the stretches before `last`, and the first `tail` places of that one. */
struct period {
    int64_t places, last, tail;
};

/* A place in a list: `skip` places into a stretch. */
struct cursor {
    int64_t stretch, skip;
};

/* From the start of one group to that of the next, given the count of the group's last stretch. */
static void next_group(struct cursor *at, struct period period, int64_t last_count)
{
    bool exhausted = last_count == period.tail;
    *at = (struct cursor){at->stretch + period.last + exhausted, exhausted ? 0 : period.tail};
}

static bool has_period(const struct pki_places *places, struct period period, int64_t *budget)
{
    const struct pki_stretch *first = places->stretches;
    struct cursor at = {0, 0};
    next_group(&at, period, first[period.last].count);

    while (at.stretch < places->length) {
        const struct pki_stretch *group = first + at.stretch;
        if (at.stretch + period.last >= places->length || group->count - at.skip != first->count)
            return false;
        int64_t origin = group->offset + at.skip * places->step;
        for (int64_t i = 1; i <= period.last; i++) {
            --*budget;
            if (group[i].offset - origin != first[i].offset - first->offset ||
                (i < period.last ? group[i].count != first[i].count : group[i].count < period.tail))
                return false;
        }
        next_group(&at, period, group[period.last].count);
    }
    return true;
}

/* With the loops peeled, a period is longer than the first stretch, and there are fewer groups than
 * stretches. Stepping through the number of groups visits each divisor in O(sqrt(total)) steps. */
static bool find_period(const struct pki_places *places, struct period *period)
{
    int64_t budget = COMPARISONS_FOR_FREE + COMPARISONS_PER_STRETCH * places->length;
    int64_t total = places->total, before_last = 0;
    int64_t groups = pki_min(places->length - 1, (total - 1) / places->stretches[0].count);
    period->last = 0;

    for (; groups > 1 && budget > 0; groups = (total - 1) / period->places) {
        period->places = (total - 1) / groups + 1;
        if (total % period->places != 0)
            continue;
        while (before_last + places->stretches[period->last].count < period->places)
            before_last += places->stretches[period->last++].count;
        period->tail = period->places - before_last;
        if (has_period(places, *period, &budget))
            return true;
    }
    return false;
}

/* Moves the first group into the child, and leaves the place of each group. */
static const struct pki_node *peel_period(struct pki_arena *arena, struct pki_places *places,
                                          struct period period, const struct pki_node *child)
{
    struct pki_stretch *stretches = places->stretches;
    struct pki_places group;
    if (!pki_places_open(&group, period.last + 1, places->step))
        return NULL;
    for (int64_t i = 0; i <= period.last; i++)
        pki_places_add(&group, stretches[i].offset,
                       i < period.last ? stretches[i].count : period.tail);

    /* In place: group i starts in stretch i or a later one. */
    struct cursor at = {0, 0};
    places->length = places->total /= period.places;
    for (int64_t i = 0; i < places->length; i++) {
        int64_t offset = stretches[at.stretch].offset + at.skip * places->step;
        next_group(&at, period, stretches[at.stretch + period.last].count);
        stretches[i] = (struct pki_stretch){offset, 1};
    }
    return pki_factor(arena, group, child).node;
}

/* ---- What is left ---- */

static int64_t jump_before(const struct pki_places *places, int64_t i)
{
    return places->stretches[i].offset - pki_last_place(places->stretches[i - 1], places->step);
}

/* The jump between stretches that is more than half of them, if one is (Boyer and Moore's vote). */
static int64_t commonest_jump(const struct pki_places *places, int64_t *occurrences)
{
    int64_t candidate = 0, lead = 0;
    for (int64_t i = 1; i < places->length; i++) {
        int64_t jump = jump_before(places, i);
        candidate = lead == 0 ? jump : candidate;
        lead += jump == candidate ? 1 : -1;
    }
    *occurrences = 0;
    for (int64_t i = 1; i < places->length; i++)
        *occurrences += jump_before(places, i) == candidate;
    return candidate;
}

static bool stretches_are_long(int64_t total, int64_t stretches, int64_t step,
                               const struct pki_node *child)
{
    bool touching = child->kind == PK_NODE_RUN && step == child->size;
    return total > stretches * (touching ? SHORT_TOUCHING_STRETCH : SHORT_STRIDED_STRETCH);
}

/* The choice must not depend on the step that the list happened to be encoded with. */
static const struct pki_node *irreducible(struct pki_arena *arena, const struct pki_places *places,
                                          const struct pki_node *child)
{
    if (stretches_are_long(places->total, places->length, places->step, child))
        return pki_node_ragged(arena, places, child);

    int64_t occurrences, step = commonest_jump(places, &occurrences);
    if (!stretches_are_long(places->total, places->total - occurrences, step, child))
        return pki_node_list(arena, places, child);

    struct pki_places better;
    if (!pki_places_open(&better, places->total - occurrences, step))
        return NULL;
    for (int64_t i = 0; i < places->length; i++)
        for (int64_t j = 0; j < places->stretches[i].count; j++)
            pki_places_add(&better, places->stretches[i].offset + j * places->step, 1);
    const struct pki_node *node = pki_node_ragged(arena, &better, child);
    free(better.stretches);
    return node;
}

struct pki_placed pki_factor(struct pki_arena *arena, struct pki_places places,
                             const struct pki_node *child)
{
    struct pki_placed result = {peel_loops(arena, &places, child), places.stretches[0].offset};
    struct period period;
    while (result.node && places.total > 1 && find_period(&places, &period)) {
        result.node = peel_period(arena, &places, period, result.node);
        result.node = peel_loops(arena, &places, result.node);
    }
    if (result.node && places.total > 1)
        result.node = irreducible(arena, &places, result.node);
    free(places.stretches);
    return result;
}
