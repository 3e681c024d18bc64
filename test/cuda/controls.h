/* The double's own functions, for the suites that run on nothing else. */
#ifndef TEST_CONTROLS_H
#define TEST_CONTROLS_H

#include "double/double.h"
#include "run.h"

#define SET(...) DRIVER(double_set)((struct double_settings){__VA_ARGS__})

static inline struct double_counts take_counts(void)
{
    return DRIVER(double_take_counts)();
}

/* A job that packs all of a type's copies, between fresh buffers. */
static inline pk_job packing(pk_type *type, int64_t count, pk_memory from, pk_memory to)
{
    struct bounds bounds = bounds_of(type);
    char *memory = noise_in(from, (count - 1) * bounds.extent + bounds.true_extent);
    return (pk_job){(void *)((uintptr_t)memory - (uintptr_t)bounds.true_lb),
                    count,
                    type,
                    0,
                    noise_in(to, count * bounds.size),
                    count * bounds.size,
                    PK_BYTE};
}

static inline pk_job reversed(pk_job job)
{
    return (pk_job){job.to,           job.to_count,   job.to_type,   job.to_offset,
                    (void *)job.from, job.from_count, job.from_type, job.from_offset};
}

/* Whether a job of packing() has been done, into memory that the CPU can read. */
static inline bool is_packed(const pk_job *job)
{
    struct bounds bounds = bounds_of(job->from_type);
    int64_t span = (job->from_count - 1) * bounds.extent + bounds.true_extent;
    uint8_t *right = noise(job->to_count, 0);
    pk_pack((void *)((uintptr_t)noise(span, (uint64_t)span) - (uintptr_t)bounds.true_lb),
            job->from_count, job->from_type, 0, right, job->to_count);
    return memcmp(right, job->to, (size_t)job->to_count) == 0;
}

static inline struct double_counts cost_of(const pk_job *jobs, int64_t count,
                                           const pk_options *options)
{
    take_counts();
    call_library(jobs, count, options, NULL, (struct scenario){0});
    return take_counts();
}

#endif
