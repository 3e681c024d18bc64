/* Cuts a packed stream into the windows that the options ask for. */
#ifndef PACK_SEGMENTS_H
#define PACK_SEGMENTS_H

#include "options.h"

/* options->segments windows that cover `total` bytes, in the order that they are to be moved. Each
 * starts inside the stream or at its end, and may reach past it. */
struct dtp_run *cut_segments(struct dtp_pool *pool, struct dtp_rng *rng,
                             const struct options *options, int64_t total);

#endif
