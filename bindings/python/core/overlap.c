/* Count each array's items up from its lowest, and one array's backwards from its highest. Then two
 * items meet if a sum of positive strides, each taken a bounded number of times, falls in a short
 * interval. That is a knapsack problem, but slices of one array leave few choices at each step. */
#include "overlap.h"

/* Past this many steps, a temporary copy is the cheaper way to be right. */
enum { MOST_STEPS = 200 };

struct term {
    int64_t stride, most;
    int64_t reach, divisor; /* the greatest sum of this term and the later ones; their gcd */
};

struct search {
    int count, steps;
    struct term terms[PKP_SIDES * PKP_MOST_AXES]; /* by falling stride */
};

static void add_term(struct search *search, int64_t stride, int64_t most)
{
    struct term *terms = search->terms;
    int place = 0;
    while (place < search->count && terms[place].stride > stride)
        place++;
    if (place < search->count && terms[place].stride == stride) {
        terms[place].most += most;
        return;
    }
    for (int i = search->count++; i > place; i--)
        terms[i] = terms[i - 1];
    terms[place] = (struct term){stride, most};
}

static int64_t gcd(int64_t a, int64_t b)
{
    return b == 0 ? a : gcd(b, a % b);
}

/* Whether the terms from `first` on may have a sum from `low` to `high`. */
static bool may_reach(struct search *search, int first, int64_t low, int64_t high)
{
    if (high < 0)
        return false;
    if (low <= 0 || ++search->steps > MOST_STEPS)
        return true;
    const struct term *term = &search->terms[first];
    if (first == search->count || low > term->reach || high - high % term->divisor < low)
        return false;

    const int64_t rest = term->reach - term->most * term->stride;
    for (int64_t times = pkp_min(term->most, high / term->stride);
         times >= 0 && times * term->stride + rest >= low; times--)
        if (may_reach(search, first + 1, low - times * term->stride, high - times * term->stride))
            return true;
    return false;
}

bool pkp_may_overlap(const struct pkp_view *to, const struct pkp_view *from,
                     const struct pkp_axes *axes)
{
    if (!pkp_ranges_meet(to->range, from->range))
        return false;

    struct search search;
    search.count = search.steps = 0;
    for (int i = 0; i < axes->ndim; i++)
        for (int side = 0; side < PKP_SIDES; side++)
            if (axes->axis[i].strides[side] != 0)
                add_term(&search, llabs(axes->axis[i].strides[side]), axes->axis[i].count - 1);
    int64_t reach = 0, divisor = 0;
    for (int i = search.count - 1; i >= 0; i--) {
        struct term *term = &search.terms[i];
        term->reach = reach += term->most * term->stride;
        term->divisor = divisor = gcd(term->stride, divisor);
    }

    /* With a sum of `distance`, the two items start at the same address. Only their fields count,
     * so that a[['x', 'y']] keeps clear of a[['u', 'v']]. */
    const int64_t distance = (int64_t)(from->range.high - to->range.low) - from->itemsize;
    const struct pkp_type *target = pkp_element_type(to->element);
    const struct pkp_type *source = pkp_element_type(from->element);
    const int64_t level = distance + source->true_lb - target->true_lb;
    return may_reach(&search, 0, level - target->true_extent + 1, level + source->true_extent - 1);
}
