/* A job between two random samples, with what the oracle expects of it. */
#ifndef TEST_TRANSFER_H
#define TEST_TRANSFER_H

#include "sample.h"

struct transfer {
    struct sample from, to;
    pk_job job;
    int64_t bytes;
};

struct span {
    uint8_t *memory;
    int64_t bytes;
};

/* A job, and the buffers that hold its two operands. */
struct placed_job {
    pk_job job;
    struct span from, to;
};

static inline struct placed_job placed_job_of(const struct transfer *t)
{
    return (struct placed_job){
        t->job, {t->from.memory, t->from.bytes}, {t->to.memory, t->to.bytes}};
}

/* The samples have `repeats` each, and differ in signature and offset unless `whole`. The
 * destination may overlap itself. Its expected buffer already has the result. */
struct transfer any_transfer(struct dtp_rng *rng, int64_t repeats, bool whole);

/* Requires the expected bytes in both samples, and frees them. */
void finish_transfer(struct transfer *transfer);

#endif
