#include "transfer.h"

struct transfer any_transfer(struct dtp_rng *rng, int64_t repeats, bool whole)
{
    struct dtp_signature signature = dtp_random_signature(rng);
    struct transfer t = {.from = sample_of(rng, &signature, repeats, true)};
    signature = whole ? signature : dtp_random_signature(rng);
    t.to = sample_of(rng, &signature, repeats, dtp_one_in(rng, 3));

    int64_t from_offset = whole ? 0 : any_window(rng, t.from.size).offset;
    int64_t to_offset = whole ? 0 : any_window(rng, t.to.size).offset;
    t.job = (pk_job){t.from.base, t.from.count, t.from.type, from_offset,
                     t.to.base,   t.to.count,   t.to.type,   to_offset};
    t.bytes = t.from.size - from_offset;
    t.bytes = t.bytes < t.to.size - to_offset ? t.bytes : t.to.size - to_offset;

    uint8_t *stream = dtp_allocate(&t.to.pool, t.to.size, 1);
    memcpy(stream + to_offset, expected_stream(&t.from) + from_offset, (size_t)t.bytes);
    dtp_scatter(t.to.layout, t.to.expected_base, stream, (struct dtp_run){to_offset, t.bytes});
    return t;
}

void finish_transfer(struct transfer *transfer)
{
    require_as_expected(&transfer->from);
    require_as_expected(&transfer->to);
    free_sample(&transfer->from);
    free_sample(&transfer->to);
}
