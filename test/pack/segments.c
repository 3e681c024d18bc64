#include "segments.h"

static int64_t length_of(struct dtp_rng *rng, const struct options *options, int64_t step)
{
    if (options->overlap != OVERLAP_IRREGULAR)
        return options->overlap == OVERLAP_REGULAR ? 2 * step : step;
    int64_t length = step + dtp_between(rng, 1, step + options->signature.size);
    return length + (length % options->signature.basics[0]->size == 0);
}

struct dtp_run *cut_segments(struct dtp_pool *pool, struct dtp_rng *rng,
                             const struct options *options, int64_t total)
{
    int64_t count = options->segments, *order = dtp_numbers(pool, count);
    for (int64_t i = 0; i < count; i++)
        order[i] = options->ordering == ORDER_REVERSE ? count - 1 - i : i;
    if (options->ordering == ORDER_RANDOM)
        dtp_shuffle(rng, order, count);

    struct dtp_run *segments = dtp_allocate(pool, count, sizeof *segments);
    for (int64_t i = 0; i < count; i++) {
        int64_t start = total * order[i] / count, end = total * (order[i] + 1) / count;
        segments[i] = (struct dtp_run){start, length_of(rng, options, end - start)};
    }
    return segments;
}
