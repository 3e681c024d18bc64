#include "run.h"

pk_memory memory_number(int64_t number)
{
    const pk_memory memories[MEMORIES] = {ON_HOST, PINNED, MANAGED, ON_GPU(0), ON_GPU(1)};
    return memories[number];
}

struct scenario scenario_for(struct dtp_rng *rng, pk_memory from, pk_memory to)
{
    bool can_capture = from.kind != PK_MEMORY_HOST && to.kind != PK_MEMORY_HOST &&
                       from.device == 0 && to.device == 0;
    return (struct scenario){from, to, (enum call)dtp_between(rng, 0, CALLS - 2 + can_capture)};
}

struct scenario any_scenario(struct dtp_rng *rng)
{
    pk_memory any = memory_number(dtp_between(rng, 0, MEMORIES - 1));
    any = dtp_one_in(rng, 3) ? ON_GPU(0) : any;
    return dtp_one_in(rng, 2) ? scenario_for(rng, any, ON_GPU(0))
                              : scenario_for(rng, ON_GPU(0), any);
}

CUgraphExec end_capture(CUstream stream)
{
    CUgraph graph;
    CUgraphExec instance;
    CUDA(cuStreamEndCapture, stream, &graph);
    CUDA(cuGraphInstantiate, &instance, graph, 0);
    CUDA(cuGraphDestroy, graph);
    return instance;
}

static void call_with_stream(const pk_job *jobs, int64_t count, const pk_options *options,
                             int64_t *actuals, bool captures)
{
    static CUstream stream;
    stream = stream ? stream : make_stream(0);
    pk_options for_device = *options;
    for_device.to = ON_GPU(0);
    for (int64_t i = 0; captures && i < 2 * count; i++) {
        pk_type *type = i % 2 ? jobs[i / 2].from_type : jobs[i / 2].to_type;
        for_device.op = type == PK_BYTE ? PK_REPLACE : options->op;
        REQUIRE_OK(pk_type_prepare(type, &for_device));
    }

    synchronize_gpus();
    push_gpu(0);
    if (captures)
        CUDA(cuStreamBeginCapture, stream, CU_STREAM_CAPTURE_MODE_GLOBAL);
    REQUIRE_OK(pk_enqueue(jobs, count, options, actuals, stream));
    if (captures) {
        CUgraphExec instance = end_capture(stream);
        CUDA(cuGraphLaunch, instance, stream);
        CUDA(cuGraphExecDestroy, instance);
    }
    CUDA(cuStreamSynchronize, stream);
    pop_gpu();
}

void call_library(const pk_job *jobs, int64_t count, const pk_options *options, int64_t *actuals,
                  struct scenario scenario)
{
    pk_options given = options ? *options : *OPTIONS();
    if (scenario.call >= BY_STREAM) {
        call_with_stream(jobs, count, &given, actuals, scenario.call == BY_GRAPH);
        return;
    }
    if (scenario.call == BY_HINTS) {
        given.from = (pk_memory){scenario.from.kind, scenario.from.device % gpu_count()};
        given.to = (pk_memory){scenario.to.kind, scenario.to.device % gpu_count()};
    }
    pk_request *request;
    REQUIRE_OK(pk_start(jobs, count, &given, actuals, &request));
    while (scenario.call == BY_TEST && request)
        REQUIRE_OK(pk_test(&request));
    REQUIRE_OK(pk_wait(&request));
}

int64_t run_mirrored(const struct placed_job *jobs, int64_t count, const pk_options *options,
                     struct scenario scenario)
{
    struct dtp_pool pool = {0};
    struct mirror *mirrors = dtp_allocate(&pool, 2 * count, sizeof *mirrors);
    pk_job *moved = dtp_allocate(&pool, count, sizeof *moved);
    int64_t *actuals = dtp_numbers(&pool, count), bytes = 0;
    for (int64_t i = 0; i < count; i++) {
        mirrors[2 * i] = mirror_of(jobs[i].from.memory, jobs[i].from.bytes, scenario.from);
        mirrors[2 * i + 1] = mirror_of(jobs[i].to.memory, jobs[i].to.bytes, scenario.to);
        moved[i] = jobs[i].job;
        moved[i].from = in_mirror(&mirrors[2 * i], moved[i].from);
        moved[i].to = in_mirror(&mirrors[2 * i + 1], moved[i].to);
    }
    call_library(moved, count, options, actuals, scenario);
    for (int64_t i = 0; i < 2 * count; i++) {
        fetch_mirror(&mirrors[i]);
        free_mirror(&mirrors[i]);
        bytes += i < count ? actuals[i] : 0;
    }
    dtp_empty(&pool);
    return bytes;
}

void *noise_in(pk_memory memory, int64_t bytes)
{
    void *copy = mirror_of(noise(bytes, (uint64_t)bytes), bytes, memory).copy;
    synchronize_gpus();
    return copy;
}
