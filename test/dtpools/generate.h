/* Random nested layouts that share a signature. */
#ifndef DTP_GENERATE_H
#define DTP_GENERATE_H

#include "signature.h"

enum { DTP_MAX_BUFFER_BYTES = 512 << 20 };

struct dtp_request {
    const struct dtp_signature *signature;
    int64_t repeats;   /* of the signature; at least 1 */
    int64_t max_bytes; /* from the lowest byte to the highest; at least dtp_least_bytes() */
    bool may_overlap;  /* elements may share bytes, as a source's may */
};

/* The bytes that the most compact layout of these repeats spans. */
int64_t dtp_least_bytes(const struct dtp_signature *signature, int64_t repeats);

/* A contiguous layout, whose count and element are the arguments for a call to the library. */
const struct dtp_layout *dtp_generate(struct dtp_pool *pool, struct dtp_rng *rng,
                                      struct dtp_request request);

/* One process's share, which may be empty, of a random array of up to about `most` elements. */
const struct dtp_layout *dtp_generate_darray(struct dtp_pool *pool, struct dtp_rng *rng,
                                             const struct dtp_layout *element, int64_t most);

#endif
