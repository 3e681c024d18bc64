/* A random layout, the library's type for it, and memory that holds it. */
#ifndef TEST_SAMPLE_H
#define TEST_SAMPLE_H

#include "dtpools/buffer.h"
#include "dtpools/generate.h"
#include "suite.h"

struct sample {
    struct dtp_pool pool;
    const struct dtp_layout *layout; /* all `count` copies */
    pk_type *type;
    int64_t count, size;
    const char *text; /* for messages */

    /* Two buffers with the same noise: one for the library, and one for the oracle. */
    uint8_t *memory, *expected;
    int64_t bytes;
    void *base;
    uintptr_t expected_base;
};

struct sample sample_of(struct dtp_rng *rng, const struct dtp_signature *signature, int64_t repeats,
                        bool may_overlap);

/* As sample_of(), with a random signature and number of repeats. */
struct sample any_sample(struct dtp_rng *rng, bool may_overlap);

void free_sample(struct sample *sample);

/* From 1 to about 4000, mostly small, and mostly with many divisors. */
int64_t any_repeats(struct dtp_rng *rng);

/* A window of a stream of `total` > 0 bytes, which often reaches the stream's start or end. */
struct dtp_run any_window(struct dtp_rng *rng, int64_t total);

struct dtp_signature signature_of(const char *text);

/* What the oracle packs from the expected buffer. The sample owns it. */
uint8_t *expected_stream(struct sample *sample);

void require_as_expected(const struct sample *sample);

/* Another type must have the bounds, the elements and the bytes of the sample's. */
void require_equivalent(struct sample *sample, pk_type *other);

#endif
