/* Reductions between random samples, against the oracle's arithmetic. */
#ifndef TEST_REDUCTION_H
#define TEST_REDUCTION_H

#include "arithmetic.h"
#include "transfer.h"

enum { FIRST_OP = PK_SUM, OPS = PK_MAXLOC, MIXTURES = 11 };

/* Signatures of several elements, each with an operation that suits them all. */
extern const struct mixture {
    const char *signature;
    pk_op op;
} mixtures[MIXTURES];

/* Does a job, and returns its bytes. */
typedef int64_t job_runner(const struct placed_job *placed, const pk_options *options);

/* A random window, while packing, unpacking or copying. */
void check_reduction(struct dtp_rng *rng, const struct dtp_signature *signature, int64_t repeats,
                     const pk_options *options, job_runner *run);

/* Every value of a 16-bit float, with random others. */
void check_all_halves(const struct dtp_layout *basic, pk_op op, job_runner *run);

#endif
