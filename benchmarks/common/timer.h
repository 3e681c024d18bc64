/* The timer of every benchmark: it times several methods of doing one thing, and validates them. */
#ifndef BENCH_TIMER_H
#define BENCH_TIMER_H

#include "world.h"

enum { MAX_METHODS = 5 };

extern struct timer_options {
    int64_t iterations;  /* 0 for the trial's usual number, or fewer if those take over 0.1 s */
    int64_t warmup;      /* -1 for a tenth of the iterations */
    int64_t validations; /* of each method */
} timer_options;

struct trial {
    /* One iteration. A rank that takes no part returns at once. */
    void (*run)(void *context, int method);

    /* Optional, and untimed. Moves data made from the seed, and fails if it arrives wrong. Every
     * call has a new seed, which is the same on all ranks. */
    void (*validate)(void *context, int method, uint64_t seed);

    void *context;
    int methods;
    int64_t usual_iterations;
    int64_t transfers; /* in one iteration, if there are several: times are given for one */

    /* Replaces `run` for work that times itself, such as a GPU's. Returns seconds. */
    double (*run_timed)(void *context, int method);
};

/* In seconds. */
struct timing {
    double median, p90, p99;
    double spread; /* the interquartile range, over the median */
    int64_t iterations;
    double mean;
    double mean_rate; /* of 1 / median, over all ranks */
};

struct timings {
    int methods;
    struct timing of[MAX_METHODS];  /* on the rank whose median is the longest */
    struct timing own[MAX_METHODS]; /* on this rank */
};

/* Collective. The methods take turns, so that a disturbance hits all alike. */
struct timings measure(struct trial trial);

/* For work that measure() cannot repeat: the statistics of the caller's own samples. Sorts them. */
struct timing summarise(double *seconds, int64_t count);

double now(void);

#endif
