#include "timer.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

enum { TURNS = 5, REPEATS = 32 };

/* Reading the clock would distort a shorter iteration, so one sample then times REPEATS of them. */
static const double min_sample_seconds = 1e-6;
static const double budget_seconds = 0.1;

struct timer_options timer_options = {.warmup = -1};

double now(void)
{
    struct timespec clock;
    clock_gettime(CLOCK_MONOTONIC, &clock);
    return (double)clock.tv_sec + (double)clock.tv_nsec * 1e-9;
}

static int by_value(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

struct timing summarise(double *seconds, int64_t count)
{
    qsort(seconds, (size_t)count, sizeof *seconds, by_value);
    double median = (seconds[(count - 1) / 2] + seconds[count / 2]) / 2, mean = 0;
    for (int64_t i = 0; i < count; i++)
        mean += seconds[i] / (double)count;
    return (struct timing){median,
                           seconds[count * 90 / 100],
                           seconds[count * 99 / 100],
                           (seconds[count * 3 / 4] - seconds[count / 4]) / median,
                           count,
                           mean};
}

static struct timing slowest_rank(struct timing own)
{
    struct timing *all = allgather(&own, sizeof own), slowest = all[0];
    double rates = 0;
    for (int i = 0; i < world.ranks; i++) {
        slowest = all[i].median > slowest.median ? all[i] : slowest;
        rates += 1 / all[i].median;
    }
    slowest.mean_rate = rates / world.ranks;
    free(all);
    return slowest;
}

/* Runs the method `repeats` times, and returns the mean seconds of one. */
static double sample(const struct trial *trial, int method, int64_t repeats)
{
    double start = now(), own_clock = 0;
    for (int64_t i = 0; i < repeats; i++) {
        if (trial->run)
            trial->run(trial->context, method);
        else
            own_clock += trial->run_timed(trial->context, method);
    }
    return (trial->run ? now() - start : own_clock) / (double)repeats;
}

struct samples {
    int64_t count, repeats, between_barriers;
    double *seconds;
};

/* The first iteration makes connections and plans, so the second tells how long one takes. */
static struct samples warm_up(const struct trial *trial, int method)
{
    int64_t warmup = timer_options.warmup, iterations = timer_options.iterations;
    double seconds = min_sample_seconds;
    for (int64_t i = 0; i < 2 && (i < warmup || warmup < 0 || !iterations); i++)
        seconds = slowest_rank((struct timing){sample(trial, method, 1)}).median;

    double fitting = fmax(TURNS, fmin((double)trial->usual_iterations, budget_seconds / seconds));
    struct samples s = {iterations ? iterations : (int64_t)fitting,
                        seconds < min_sample_seconds ? REPEATS : 1};
    s.seconds = ALLOCATE(double, s.count);

    /* A rank that takes no part waits in a barrier, which would time out during a long turn. */
    s.between_barriers = (int64_t)fmax(1, budget_seconds / (seconds * (double)s.repeats));
    for (warmup = warmup < 0 ? s.count / 10 : warmup - 2; warmup > 0;
         warmup -= s.between_barriers) {
        sample(trial, method, warmup < s.between_barriers ? warmup : s.between_barriers);
        barrier();
    }
    return s;
}

/* All ranks need the same seed. They take rank 0's, as the others may have missed some trials. */
static uint64_t next_seed(void)
{
    static uint64_t seed;
    uint64_t *all = allgather(&seed, sizeof seed);
    seed = all[0] + 1;
    free(all);
    return seed;
}

struct timings measure(struct trial trial)
{
    struct samples samples[MAX_METHODS];
    for (int method = 0; method < trial.methods; method++)
        samples[method] = warm_up(&trial, method);
    for (int turn = 0; turn < TURNS; turn++) {
        for (int n = 0; n < trial.methods; n++) {
            /* Each method finds the caches as the last one left them, so the order alternates. */
            int method = turn % 2 ? trial.methods - 1 - n : n;
            const struct samples *s = &samples[method];
            if (trial.methods > 1 && timer_options.warmup != 0)
                sample(&trial, method, 1);
            for (int64_t i = turn; i < s->count; i += TURNS) {
                if (i / TURNS % s->between_barriers == 0)
                    barrier();
                s->seconds[i] =
                    sample(&trial, method, s->repeats) / fmax(1, (double)trial.transfers);
            }
        }
    }
    struct timings timings = {trial.methods};
    for (int method = 0; method < trial.methods; method++) {
        timings.own[method] = summarise(samples[method].seconds, samples[method].count);
        timings.of[method] = slowest_rank(timings.own[method]);
        free(samples[method].seconds);
        for (int64_t i = 0; trial.validate && i < timer_options.validations; i++)
            trial.validate(trial.context, method, next_seed());
    }
    return timings;
}
