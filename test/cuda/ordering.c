/* What a request waits for, and where memory that is not plainly a device's is moved. */
#include <yaksa.h>

#include "controls.h"

enum { ROWS = 99 };

static pk_type *column(void)
{
    return type_of("vector(%d,2,3,int)", ROWS);
}

/* Queues a copy on a device's legacy stream that puts back what a source held, and wipes it now. */
static void refill_late(const pk_job *job, int device)
{
    int64_t span = bounds_of(job->from_type).true_extent;
    void *saved = noise_in(ON_GPU(device), span);
    memset((void *)job->from, 0, (size_t)span);
    push_gpu(device);
    REQUIRE_OK(pk_enqueue(&(pk_job){saved, span, PK_BYTE, 0, (void *)job->from, span, PK_BYTE}, 1,
                          NULL, NULL, CU_STREAM_LEGACY));
}

/* The current device is the allocation's, or the other. The advice is to keep it on the host. */
START_TEST(managed_memory_follows_the_legacy_stream_and_is_packed_where_it_lives)
{
    bool is_advised = _i & 1, has_hint = _i & 2;
    pk_job job = packing(column(), 1, MANAGED, memory_number(_i / 8));
    if (is_advised)
        DRIVER(double_prefer_host)(job.from);
    if (is_advised && _i / 8 == 2)
        DRIVER(double_prefer_host)(job.to);
    refill_late(&job, _i >> 2 & 1);
    struct double_counts cost = cost_of(&job, 1, has_hint ? OPTIONS(.from = MANAGED) : NULL);
    ck_assert(is_packed(&job));
    ck_assert_int_eq(cost.launches, !is_advised);
}
END_TEST

START_TEST(managed_memory_between_host_blocks_is_ordered_too)
{
    pk_job job = packing(column(), 1, MANAGED, ON_HOST);
    int first = 1, last = 2, packed[2 + 2 * ROWS];
    pk_type *three;
    REQUIRE_OK(pk_type_struct(3, (int64_t[]){1, 1, 1},
                              (int64_t[]){(int64_t)&first, (int64_t)job.from, (int64_t)&last},
                              (pk_type *[]){PK_INT, job.from_type, PK_INT}, &three));
    refill_late(&job, 0);
    cost_of(&(pk_job){NULL, 1, keep(three), 0, packed, sizeof packed, PK_BYTE}, 1, NULL);
    job.to = packed + 1;
    ck_assert(is_packed(&job) && packed[0] == 1 && packed[LENGTH(packed) - 1] == 2);
}
END_TEST

/* The calling thread reads a short source itself, but only if the legacy stream is idle. */
START_TEST(a_pageable_source_follows_the_legacy_stream)
{
    pk_job job = packing(column(), 1, ON_HOST, MANAGED);
    refill_late(&job, 0);
    cost_of(&job, 1, NULL);
    ck_assert(is_packed(&job));
}
END_TEST

START_TEST(a_request_spoils_no_capture_of_a_blocking_stream)
{
    pk_job job = packing(column(), 1, ON_HOST, MANAGED);
    CUstream stream;
    push_gpu(0);
    CUDA(cuStreamCreate, &stream, CU_STREAM_DEFAULT);
    CUDA(cuStreamBeginCapture, stream, CU_STREAM_CAPTURE_MODE_GLOBAL);
    cost_of(&job, 1, NULL);
    CUDA(cuGraphExecDestroy, end_capture(stream));
    ck_assert(is_packed(&job));
}
END_TEST

/* The double ends the program at a deadlock. An ordered request is stuck behind the kernel too. */
START_TEST(yaksa_does_not_wait_for_a_kernel_in_the_legacy_stream)
{
    int64_t count = _i % 2 ? 200 : 1;
    pk_job job = packing(column(), count, ON_GPU(_i / 2 % 2), memory_number(_i / 4));
    pk_job stuck = packing(column(), 200, ON_GPU(0), ON_HOST);
    yaksa_type_t type;
    pk_request *request;
    uintptr_t actual;
    bool open = false;
    ck_assert_int_eq(yaksa_type_create_vector(ROWS, 2, 3, YAKSA_TYPE__INT, NULL, &type), 0);
    for (int device = 0; device < 2; device++) {
        push_gpu(device);
        DRIVER(double_gate)(CU_STREAM_LEGACY, &open);
    }
    REQUIRE_OK(pk_start(&stuck, 1, NULL, NULL, &request));
    ck_assert_int_eq(yaksa_pack(job.from, (uintptr_t)count, type, 0, job.to,
                                (uintptr_t)job.to_count, &actual, NULL, YAKSA_OP__REPLACE),
                     YAKSA_SUCCESS);
    ck_assert_int_eq(yaksa_unpack(job.to, actual, (void *)job.from, (uintptr_t)count, type, 0,
                                  &actual, NULL, YAKSA_OP__REPLACE),
                     YAKSA_SUCCESS);
    ck_assert(_i / 4 >= 3 || is_packed(&job));
    open = true;
    REQUIRE_OK(pk_wait(&request));
    yaksa_type_free(type);
}
END_TEST

START_TEST(more_short_requests_than_slots)
{
    enum { REQUESTS = 40 };
    pk_job jobs[REQUESTS];
    pk_request *requests[REQUESTS];
    for (int i = 0; i < REQUESTS; i++)
        jobs[i] = packing(column(), 1 + i, i % 2 ? ON_HOST : ON_GPU(0), i % 2 ? MANAGED : ON_HOST);
    for (int i = 0; i < REQUESTS; i++)
        REQUIRE_OK(pk_start(&jobs[i], 1, NULL, NULL, &requests[i]));
    for (int i = REQUESTS - 1; i >= 0; i--) {
        REQUIRE_OK(pk_wait(&requests[i]));
        ck_assert(is_packed(&jobs[i]));
    }
    ck_assert_int_eq(cost_of(jobs, 1, NULL).host_functions, 0);
}
END_TEST

SUITE("gpu ordering", {managed_memory_follows_the_legacy_stream_and_is_packed_where_it_lives, 24},
      {managed_memory_between_host_blocks_is_ordered_too},
      {a_pageable_source_follows_the_legacy_stream},
      {a_request_spoils_no_capture_of_a_blocking_stream},
      {yaksa_does_not_wait_for_a_kernel_in_the_legacy_stream, 4 * MEMORIES},
      {more_short_requests_than_slots})
