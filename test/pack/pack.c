/* The stress test: every thread runs trials of its own, until all are done or one has failed. */
#include <err.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "trial.h"

struct worker {
    pthread_t thread;
    const struct options *options;
    int64_t number;
};

static atomic_bool failed;

/* Trial 0 has the given seed itself, so that any trial can be run again as the only one. */
static int64_t seed_of(const struct options *options, int64_t trial)
{
    return options->seed ^ (int64_t)(dtp_hash((uint64_t)trial) >> 16);
}

static void *work(void *argument)
{
    const struct worker *worker = argument;
    const struct options *options = worker->options;
    for (int64_t i = 0; i < options->iterations && !failed; i++)
        if (!run_trial(options, seed_of(options, i * options->threads + worker->number)))
            failed = true;
    return NULL;
}

int main(int argc, char **argv)
{
    const struct options options = parse_options(argc, argv);
    if (!pk_isa())
        errx(EXIT_FAILURE, "%s", pk_last_error());
    report_crashes();

    struct dtp_pool pool = {0};
    struct worker *workers = dtp_allocate(&pool, options.threads, sizeof *workers);
    for (int64_t i = 0; i < options.threads; i++) {
        workers[i] = (struct worker){.options = &options, .number = i};
        int error = pthread_create(&workers[i].thread, NULL, work, &workers[i]);
        if (error)
            errx(EXIT_FAILURE, "cannot start thread %" PRId64 ": %s", i, strerror(error));
    }
    for (int64_t i = 0; i < options.threads; i++)
        pthread_join(workers[i].thread, NULL);
    dtp_empty(&pool);

    if (failed)
        return EXIT_FAILURE;
    printf("passed: %" PRId64 " trials on the %s kernels\n", options.threads * options.iterations,
           pk_isa());
    return EXIT_SUCCESS;
}
