#include "factor.h"

#include <stdlib.h>

#include "frontend/base/compiler.h"

enum {
    /* A list becomes a ragged node if its progressions are longer than this on average: one copy
     * moves a progression of blocks that touch, but any other takes a kernel call. Both are at
     * least 2, so that only the commonest step can qualify. */
    SHORT_TOUCHING_PROGRESSION = 2,
    SHORT_STRIDED_PROGRESSION = 16,

    /* A wrong period usually fails at once. For lists made so that many fail late, the search gives
     * up after this many comparisons per progression, plus a constant, and so stays linear. */
    COMPARISONS_PER_PROGRESSION = 8,
    COMPARISONS_FOR_FREE = 1 << 14,
};

/* ---- Strides ---- */

static int64_t common_count(const struct pki_offsets *offsets)
{
    int64_t divisor = offsets->progressions[0].count;
    for (int64_t i = 1; i < offsets->length && divisor > 1; i++)
        for (int64_t rest = offsets->progressions[i].count; rest != 0 && rest != divisor;) {
            int64_t remainder = divisor % rest;
            divisor = rest;
            rest = remainder;
        }
    return divisor;
}

/* Encodes a list of single offsets again, by the distance between its first two. */
static void adopt_first_step(struct pki_offsets *offsets)
{
    struct pki_progression *progressions = offsets->progressions;
    int64_t length = offsets->length;
    *offsets =
        (struct pki_offsets){progressions, .step = progressions[1].first - progressions[0].first};
    for (int64_t i = 0; i < length; i++)
        pki_offsets_add(offsets, progressions[i].first, 1);
}

/* Moves every loop that all progressions share into the child. */
static const struct pki_node *peel_loops(struct pki_builder *builder, struct pki_offsets *offsets,
                                         const struct pki_node *child)
{
    while (offsets->total > 1) {
        if (offsets->total == offsets->length)
            adopt_first_step(offsets);
        int64_t count = common_count(offsets);
        if (count == 1)
            break;
        child = pki_node_loop(builder, count, offsets->step, child);
        bool are_equal = offsets->total == offsets->length * count; /* which saves divisions */
        for (int64_t i = 0; i < offsets->length; i++)
            offsets->progressions[i].count = are_equal ? 1 : offsets->progressions[i].count / count;
        offsets->total /= count;
        offsets->step = offsets->total > offsets->length ? offsets->step * count : 0;
    }
    return child;
}

/* ---- Periods ---- */

/* A candidate period: the progressions before `last`, and the first `tail` offsets of that one. */
struct period {
    int64_t length, last, tail;
};

/* An offset in a list: `skip` offsets into a progression. */
struct cursor {
    int64_t progression, skip;
};

/* Advances to the next group. `last_count` is that of the progression in which this one ends. */
static void next_group(struct cursor *at, struct period period, int64_t last_count)
{
    bool exhausted = last_count == period.tail;
    *at = (struct cursor){at->progression + period.last + exhausted, exhausted ? 0 : period.tail};
}

static bool has_period(const struct pki_offsets *offsets, struct period period, int64_t *budget)
{
    const struct pki_progression *model = offsets->progressions;
    struct cursor at = {0, 0};
    next_group(&at, period, model[period.last].count);

    while (at.progression < offsets->length) {
        const struct pki_progression *group = model + at.progression;
        if (at.progression + period.last >= offsets->length ||
            group->count - at.skip != model->count)
            return false;
        int64_t origin = group->first + at.skip * offsets->step;
        for (int64_t i = 1; i <= period.last; i++) {
            --*budget;
            if (group[i].first - origin != model[i].first - model->first ||
                (i < period.last ? group[i].count != model[i].count : group[i].count < period.tail))
                return false;
        }
        next_group(&at, period, group[period.last].count);
    }
    return true;
}

/* The second group must start as the list does: with as many offsets up to the end of their
 * progression, and then the same jump. So each progression is one candidate for that start. */
static bool find_period(const struct pki_offsets *offsets, struct period *period)
{
    const struct pki_progression *all = offsets->progressions;
    int64_t budget = COMPARISONS_FOR_FREE + COMPARISONS_PER_PROGRESSION * offsets->length;
    int64_t before = all->count;
    for (int64_t i = 1; i + 1 < offsets->length && before <= offsets->total / 2 && budget > 0;
         before += all[i++].count) {
        int64_t skip = all[i].count - all->count;
        if (skip < 0 || (i == 1 && skip == 0) ||
            all[i + 1].first - (all[i].first + skip * offsets->step) != all[1].first - all->first)
            continue;
        *period = skip > 0 ? (struct period){before + skip, i, skip}
                           : (struct period){before, i - 1, all[i - 1].count};
        if (offsets->total % period->length == 0 && has_period(offsets, *period, &budget))
            return true;
    }
    return false;
}

/* Moves the first group into the child, and leaves the offset of each group. */
static const struct pki_node *peel_period(struct pki_builder *builder, struct pki_offsets *offsets,
                                          struct period period, const struct pki_node *child)
{
    struct pki_progression *progressions = offsets->progressions;
    struct pki_offsets group = pki_offsets_new(period.last + 1, offsets->step);
    if (!group.progressions)
        return NULL;
    for (int64_t i = 0; i <= period.last; i++)
        pki_offsets_add(&group, progressions[i].first,
                        i < period.last ? progressions[i].count : period.tail);

    /* In place: group i starts in progression i or a later one. */
    struct cursor at = {0, 0};
    offsets->length = offsets->total /= period.length;
    for (int64_t i = 0; i < offsets->length; i++) {
        int64_t offset = progressions[at.progression].first + at.skip * offsets->step;
        next_group(&at, period, progressions[at.progression + period.last].count);
        progressions[i] = (struct pki_progression){offset, 1};
    }
    return pki_factor(builder, group, child).node;
}

/* ---- What is left ---- */

static int64_t jump_before(const struct pki_offsets *offsets, int64_t i)
{
    return offsets->progressions[i].first -
           pki_last_offset(offsets->progressions[i - 1], offsets->step);
}

/* The jump that makes up more than half of all jumps, if one does (Boyer-Moore vote). */
static int64_t commonest_jump(const struct pki_offsets *offsets, int64_t *occurrences)
{
    int64_t candidate = 0, lead = 0;
    for (int64_t i = 1; i < offsets->length; i++) {
        int64_t jump = jump_before(offsets, i);
        candidate = lead == 0 ? jump : candidate;
        lead += jump == candidate ? 1 : -1;
    }
    *occurrences = 0;
    for (int64_t i = 1; i < offsets->length; i++)
        *occurrences += jump_before(offsets, i) == candidate;
    return candidate;
}

static bool progressions_are_long(int64_t total, int64_t progressions, int64_t step,
                                  const struct pki_node *child)
{
    bool touching = child->kind == PK_NODE_RUN && step == child->size;
    return total >
           progressions * (touching ? SHORT_TOUCHING_PROGRESSION : SHORT_STRIDED_PROGRESSION);
}

/* A list or a ragged node. The progressions may have the wrong step to show which is better, so
 * the commonest jump is tried as the step too. */
static const struct pki_node *irreducible(struct pki_builder *builder,
                                          const struct pki_offsets *offsets,
                                          const struct pki_node *child)
{
    if (progressions_are_long(offsets->total, offsets->length, offsets->step, child))
        return pki_node_ragged(builder, offsets, child);

    int64_t occurrences, step = commonest_jump(offsets, &occurrences);
    if (!progressions_are_long(offsets->total, offsets->total - occurrences, step, child))
        return pki_node_list(builder, offsets, child);

    struct pki_offsets better = pki_offsets_new(offsets->total - occurrences, step);
    if (!better.progressions)
        return NULL;
    for (int64_t i = 0; i < offsets->length; i++)
        for (int64_t j = 0; j < offsets->progressions[i].count; j++)
            pki_offsets_add(&better, offsets->progressions[i].first + j * offsets->step, 1);
    const struct pki_node *node = pki_node_ragged(builder, &better, child);
    free(better.progressions);
    return node;
}

struct pki_placed pki_factor(struct pki_builder *builder, struct pki_offsets offsets,
                             const struct pki_node *child)
{
    struct pki_placed result = {peel_loops(builder, &offsets, child),
                                offsets.progressions[0].first};
    struct period period;
    while (result.node && offsets.total > 1 && find_period(&offsets, &period)) {
        result.node = peel_period(builder, &offsets, period, result.node);
        result.node = peel_loops(builder, &offsets, result.node);
    }
    if (result.node && offsets.total > 1)
        result.node = irreducible(builder, &offsets, result.node);
    free(offsets.progressions);
    return result;
}

/* ---- The quick test ---- */

/* Whether the first few steps come again after `period` offsets. */
static bool may_have_period(const int32_t *offsets, uint32_t period)
{
    enum { STEPS_COMPARED = 4 };
    for (uint32_t i = 1; i < period && i <= STEPS_COMPARED; i++)
        if (offsets[period + i] - offsets[period] != offsets[i])
            return false;
    return true;
}

PKI_INLINE uint32_t repeated_steps_loop(const int32_t *offsets, size_t count)
{
    uint32_t repeated = 0;
    for (size_t i = 2; i < count; i++)
        repeated += offsets[i] - offsets[i - 1] == offsets[i - 1] - offsets[i - 2];
    return repeated;
}

PKI_VECTORISED(uint32_t, repeated_steps, (offsets, count), const int32_t *offsets, size_t count)

bool pki_is_plainly_irregular(const struct pki_node *list)
{
    const int32_t *offsets = list->offsets;
    if (list->count > INT32_MAX)
        return false;
    const uint32_t count = (uint32_t)list->count;
    for (uint32_t divisor = 2; divisor * divisor <= count; divisor++)
        if (count % divisor == 0 &&
            (may_have_period(offsets, divisor) || may_have_period(offsets, count / divisor)))
            return false;

    return 2 * repeated_steps(offsets, count) + 2 < count &&
           !(list->child->kind == PK_NODE_RUN &&
             progressions_are_long(count, list->shape.entries, list->child->size, list->child));
}
