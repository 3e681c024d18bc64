/* Moves jobs between mirrors of their buffers, by any of the library's calls. */
#ifndef TEST_RUN_H
#define TEST_RUN_H

#include "gpu.h"
#include "mirror.h"
#include "support/transfer.h"

#define ON_HOST   ((pk_memory){PK_MEMORY_HOST})
#define PINNED    ((pk_memory){PK_MEMORY_PINNED})
#define MANAGED   ((pk_memory){PK_MEMORY_MANAGED})
#define ON_GPU(n) ((pk_memory){PK_MEMORY_DEVICE, n})

enum call { BY_WAIT, BY_TEST, BY_HINTS, BY_STREAM, BY_GRAPH, CALLS };

/* Where the buffers lie, and which call moves them. */
struct scenario {
    pk_memory from, to;
    enum call call;
};

/* Pageable, pinned, managed, and each of two devices. */
enum { MEMORIES = 5 };
pk_memory memory_number(int64_t number);

/* Any call that suits the two, at least one of which is a device's. */
struct scenario scenario_for(struct dtp_rng *rng, pk_memory from, pk_memory to);
struct scenario any_scenario(struct dtp_rng *rng);

/* Does jobs that are at their final addresses, and waits for them. */
void call_library(const pk_job *jobs, int64_t count, const pk_options *options, int64_t *actuals,
                  struct scenario scenario);

/* Mirrors the buffers, does the jobs as one batch, and copies all back. Returns the bytes moved. */
int64_t run_mirrored(const struct placed_job *jobs, int64_t count, const pk_options *options,
                     struct scenario scenario);

/* Noise in some memory, which lasts until the process ends. */
void *noise_in(pk_memory memory, int64_t bytes);

/* Ends a stream's capture, and instantiates its graph. */
CUgraphExec end_capture(CUstream stream);

#endif
