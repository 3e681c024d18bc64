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

/* Runs a job to its end, and returns the number of bytes moved. */
typedef int64_t job_runner(const struct placed_job *placed, const pk_options *options);

job_runner run_on_host;

/* Checks a reduction or a change of byte order over a random window, done as a pack, an unpack or a
 * typed copy. */
void check_reduction(struct dtp_rng *rng, const struct dtp_signature *signature, int64_t repeats,
                     const pk_options *options, job_runner *run);

/* Checks the operation on all 65536 values of a 16-bit float, each with random sources. */
void check_all_halves(const struct dtp_layout *basic, pk_op op, job_runner *run);

#endif
