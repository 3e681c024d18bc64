/* Order in streams, graphs, and how long what the library keeps on a device lives. */
#include <pthread.h>

#include "controls.h"
#include "families.h"

static pk_type *unowned_list(void)
{
    pk_type *type;
    REQUIRE_OK(pk_type_indexed_block(999, 1, scattered_displs(999, 8, true), PK_INT, &type));
    return type;
}

/* Tables are freed by a later call. It takes two, since the double fails an event's first poll. */
static int64_t frees_by_next_call(const pk_job *idle)
{
    return cost_of(idle, 1, NULL).frees + cost_of(idle, 1, NULL).frees;
}

START_TEST(a_blocked_stream_holds_up_neither_the_host_nor_another)
{
    bool open = false;
    CUstream blocked = make_stream(0), other = make_stream(0);
    pk_job jobs[3];
    for (int i = 0; i < 3; i++)
        jobs[i] = packing(list_of(999, PK_INT), 2, memory_number(_i), ON_HOST);
    DRIVER(double_gate)(blocked, &open);
    for (int i = 0; i < 9; i++)
        REQUIRE_OK(pk_enqueue(&jobs[0], 1, NULL, NULL, blocked));

    REQUIRE_OK(pk_enqueue(&jobs[1], 1, NULL, NULL, other));
    CUDA(cuStreamSynchronize, other);
    cost_of(&jobs[2], 1, NULL);
    ck_assert(!is_packed(&jobs[0]) && is_packed(&jobs[1]) && is_packed(&jobs[2]));
    open = true;
    CUDA(cuStreamSynchronize, blocked);
    ck_assert(is_packed(&jobs[0]));
}
END_TEST

/* Each step reads what the one before wrote, and there are more streams than pipelines. */
START_TEST(steps_keep_their_order_in_many_streams)
{
    enum { STREAMS = 7 };
    CUstream streams[STREAMS];
    pk_job packs[STREAMS];
    void *stops[STREAMS][MEMORIES];
    for (int i = 0; i < STREAMS; i++) {
        streams[i] = make_stream(i);
        packs[i] = packing(type_of("vector(%d,4,5,int)", 500 + i), 1, ON_GPU(0), ON_HOST);
        for (int hop = 0; hop < MEMORIES; hop++)
            stops[i][hop] = noise_in(memory_number((hop * 2 + i) % MEMORIES), packs[i].to_count);
    }
    pk_type *word = type_of("contiguous(16,byte)");
    for (int n = 0; n < (MEMORIES + 1) * STREAMS; n++) {
        int i = n % STREAMS, hop = n / STREAMS;
        pk_job step = packs[i];
        if (hop > 0)
            step.from = stops[i][hop - 1], step.from_count = step.to_count / 16,
            step.from_type = word;
        step.to = hop < MEMORIES ? stops[i][hop] : step.to;
        REQUIRE_OK(pk_enqueue(&step, 1, NULL, NULL, streams[i]));
    }
    for (int i = STREAMS - 1; i >= 0; i--) {
        CUDA(cuStreamSynchronize, streams[i]);
        ck_assert(is_packed(&packs[i]));
    }
}
END_TEST

START_TEST(null_is_the_legacy_stream)
{
    pk_job job = packing(type_of("vector(99,2,3,int)"), 1, ON_GPU(1), PINNED);
    REQUIRE_ERROR(pk_enqueue(&job, 1, NULL, NULL, NULL), PK_ERR_DRIVER, "INVALID_CONTEXT");
    push_gpu(1);
    REQUIRE_OK(pk_enqueue(&job, 1, NULL, NULL, NULL));
    REQUIRE_OK(pk_enqueue(NULL, 0, NULL, NULL, NULL));
    CUDA(cuStreamSynchronize, CU_STREAM_LEGACY);
    ck_assert(is_packed(&job));

    CUcontext current;
    CUDA(cuCtxGetCurrent, &current);
    ck_assert_ptr_eq(current, gpu_context(1));
}
END_TEST

START_TEST(tables_last_as_long_as_work_or_a_graph_needs_them)
{
    pk_job job = packing(unowned_list(), 1, ON_GPU(0), PINNED),
           idle = packing(PK_INT, 1, ON_GPU(0), PINNED);
    CUstream stream = make_stream(0);
    CUgraphExec graph = NULL;
    bool open = false;
    push_gpu(0);
    REQUIRE_OK(pk_type_prepare(job.from_type, OPTIONS(.from = ON_GPU(PK_CURRENT_DEVICE))));
    if (_i)
        CUDA(cuStreamBeginCapture, stream, CU_STREAM_CAPTURE_MODE_GLOBAL);
    else
        DRIVER(double_gate)(stream, &open);

    take_counts();
    REQUIRE_OK(pk_enqueue(&job, 1, NULL, NULL, stream));
    struct double_counts cost = take_counts();
    ck_assert(cost.launches == 1 && cost.allocations == 0 && cost.host_waits == 0);
    pk_type_unref(job.from_type);
    job.from_type = list_of(999, PK_INT);
    graph = _i ? end_capture(stream) : NULL;
    ck_assert_int_eq(frees_by_next_call(&idle), 0);

    open = true;
    for (int replay = 0; graph && replay < 2; replay++)
        CUDA(cuGraphLaunch, graph, stream);
    CUDA(cuStreamSynchronize, stream);
    ck_assert(is_packed(&job));
    if (graph)
        CUDA(cuGraphExecDestroy, graph);
    ck_assert_int_eq(frees_by_next_call(&idle), 1);
}
END_TEST

START_TEST(an_error_leaves_the_capture_intact)
{
    pk_type *nest = type_of("vector(99,2,3,int)");
    pk_job good = packing(nest, 1, ON_GPU(0), PINNED),
           pageable = packing(nest, 1, ON_GPU(0), ON_HOST);
    pk_job foreign = packing(nest, 1, ON_GPU(1), ON_GPU(0));
    pk_job both[] = {packing(nest, 1, ON_GPU(0), PINNED),
                     packing(list_of(99, PK_INT), 1, ON_GPU(0), PINNED)};
    CUstream stream = make_stream(0);
    push_gpu(0);
    CUDA(cuStreamBeginCapture, stream, CU_STREAM_CAPTURE_MODE_GLOBAL);
    REQUIRE_ERROR(pk_enqueue(&good, 1, NULL, NULL, stream), PK_ERR_CAPTURE, "pk_type_prepare");

    /* Other work goes on beside a capture, and does not invalidate it. */
    REQUIRE_OK(pk_type_prepare(nest, OPTIONS(.to = ON_GPU(0))));
    cost_of(&pageable, 1, NULL);
    REQUIRE_ERROR(pk_enqueue(&pageable, 1, NULL, NULL, stream), PK_ERR_CAPTURE,
                  "pageable host memory");
    REQUIRE_ERROR(pk_enqueue(&foreign, 1, NULL, NULL, stream), PK_ERR_CAPTURE, "another context");
    REQUIRE_ERROR(pk_enqueue(both, 2, NULL, NULL, stream), PK_ERR_CAPTURE, "has not been prepared");
    REQUIRE_OK(pk_enqueue(&good, 1, NULL, NULL, stream));

    CUgraphExec graph = end_capture(stream);
    CUDA(cuGraphLaunch, graph, stream);
    CUDA(cuStreamSynchronize, stream);
    CUDA(cuGraphExecDestroy, graph);
    ck_assert(is_packed(&good) && is_packed(&pageable) && !is_packed(&both[0]));
}
END_TEST

START_TEST(a_type_outlives_a_reset_of_its_device)
{
    pk_type *list = list_of(999, PK_INT);
    CUdevice device;
    CUcontext context;
    for (int generation = 0; generation < 2; generation++) {
        pk_job job = packing(list, 1, ON_GPU(0), ON_HOST);
        struct double_counts cost = cost_of(&job, 1, NULL);
        ck_assert(is_packed(&job) && cost.module_loads == 1 && cost.allocations == 2);
        CUDA(cuDeviceGet, &device, 0);
        CUDA(cuDevicePrimaryCtxRelease, device);
        REQUIRE_ERROR(pk_type_prepare(list, OPTIONS(.to = ON_GPU(0))), PK_ERR_DRIVER,
                      "device 0 has no context");
        CUDA(cuDevicePrimaryCtxRetain, &context, device);
    }
}
END_TEST

START_TEST(adjacent_pooled_and_aliased_memory)
{
    pk_type *pair;
    SET(.aliases_registered = true, .packs_allocations = true);
    char *first = noise_in(ON_GPU(0), 512), *second = noise_in(ON_GPU(0), 512);
    ck_assert_ptr_eq(second, first + 512);
    REQUIRE_OK(pk_type_hindexed_block(2, 512, (int64_t[]){(int64_t)first, (int64_t)second}, PK_BYTE,
                                      &pair));

    uint8_t *registered = noise(1024, 0);
    CUdeviceptr pooled;
    push_gpu(0);
    CUDA(cuMemHostRegister, registered, 1024, 0);
    CUDA(cuMemAllocAsync, &pooled, 1024, NULL);
    pop_gpu();
    cost_of(&(pk_job){NULL, 1, keep(pair), 0, (void *)pooled, 1024, PK_BYTE}, 1, NULL);
    cost_of(&(pk_job){(void *)pooled, 1, type_of("contiguous(1024,byte)"), 0, registered, 1024,
                      PK_BYTE},
            1, NULL);
    ck_assert(dtp_first_change(registered, 512, 512) < 0 &&
              dtp_first_change(registered + 512, 512, 512) < 0);
}
END_TEST

static void *pack_often(void *job)
{
    CUstream stream = make_stream(0);
    for (int i = 0; i < 50; i++) {
        pk_request *request;
        if (pk_enqueue(job, 1, NULL, NULL, stream) != PK_OK)
            return job;
        CUDA(cuStreamSynchronize, stream);
        if (pk_start(job, 1, NULL, NULL, &request) != PK_OK || pk_wait(&request) != PK_OK)
            return job;
    }
    return NULL;
}

START_TEST(threads_share_types_and_pipelines)
{
    enum { THREADS = 6 };
    pthread_t threads[THREADS];
    pk_job jobs[THREADS];
    pk_type *list = list_of(999, PK_INT);
    for (int i = 0; i < THREADS; i++)
        jobs[i] = packing(list, 1 + i, ON_GPU(i % 2), ON_HOST);
    for (int i = 0; i < THREADS; i++)
        pthread_create(&threads[i], NULL, pack_often, &jobs[i]);
    for (int i = 0; i < THREADS; i++) {
        void *failed;
        pthread_join(threads[i], &failed);
        ck_assert(!failed && is_packed(&jobs[i]));
    }
}
END_TEST

SUITE("gpu streams", {a_blocked_stream_holds_up_neither_the_host_nor_another, MEMORIES},
      {steps_keep_their_order_in_many_streams}, {null_is_the_legacy_stream},
      {tables_last_as_long_as_work_or_a_graph_needs_them, 2}, {an_error_leaves_the_capture_intact},
      {a_type_outlives_a_reset_of_its_device}, {adjacent_pooled_and_aliased_memory},
      {threads_share_types_and_pipelines})
