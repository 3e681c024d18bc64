/* Fails each driver call and each allocation in turn. The call must say so, leave nothing running,
 * and work when it is repeated. */
#include "controls.h"
#include "families.h"
#include "support/failing_malloc.h"

enum { ROUTES = 5 };

/* Fresh contexts, so that every attempt has all of the set-up still to do. */
static void reset_contexts(void)
{
    for (int i = 0; i < gpu_count(); i++) {
        CUdevice device;
        CUcontext context;
        CUDA(cuDeviceGet, &device, i);
        CUDA(cuDevicePrimaryCtxRelease, device);
        CUDA(cuDevicePrimaryCtxRetain, &context, device);
    }
}

/* The last is too long for a slot. */
static pk_job make_job(int route)
{
    const pk_memory pairs[ROUTES][2] = {{ON_GPU(0), PINNED},
                                        {ON_GPU(0), ON_HOST},
                                        {ON_GPU(1), MANAGED},
                                        {ON_GPU(1), ON_GPU(0)},
                                        {ON_GPU(0), ON_HOST}};
    pk_type *mixture = type_of("struct([1,700],[0,8],[char,short_int])");
    return packing(list_of(route == 4 ? 17 : 3, mixture), 1, pairs[route][0], pairs[route][1]);
}

static pk_status attempt(const pk_job *job, CUstream stream)
{
    pk_request *request = NULL;
    pk_status status =
        stream ? pk_enqueue(job, 1, NULL, NULL, stream) : pk_start(job, 1, NULL, NULL, &request);
    REQUIRE(status == PK_OK || !request, "a failed call gave a request");
    status = status == PK_OK ? pk_wait(&request) : status;
    REQUIRE(!request, "the request was not freed");
    return status;
}

/* Fetches the packed bytes, and says whether they are right. */
static bool has_arrived(pk_job job, int route)
{
    synchronize_gpus();
    struct mirror mirror = {noise(job.to_count, 0), job.to, job.to_count,
                            route == 3 ? ON_GPU(0) : PINNED};
    fetch_mirror(&mirror);
    job.to = mirror.original;
    return is_packed(&job);
}

START_TEST(each_driver_call)
{
    int64_t reported = 0;
    for (int64_t n = 1;; n++) {
        reset_contexts();
        CUstream stream = _i / ROUTES ? make_stream(0) : NULL;
        pk_job job = make_job(_i % ROUTES);
        SET(.failing_call = n);
        pk_status status = attempt(&job, stream);
        const char *function = DRIVER(double_failed_function)();
        SET(0);

        /* A failed query may just lead to a safer route. */
        if (status != PK_OK) {
            reported++;
            REQUIRE_ERROR(status, PK_ERR_DRIVER,
                          "CUDA_ERROR_UNKNOWN (999): a failure was injected");
            REQUIRE(strncmp(strstr(pk_last_error(), ": cu") + 2, function, 10) == 0, "%s",
                    pk_last_error());
            take_counts();
            synchronize_gpus();
            ck_assert_int_eq(take_counts().stores, 0);
            REQUIRE_OK(attempt(&job, stream));
        }
        REQUIRE(has_arrived(job, _i % ROUTES), "after a failure of %s", function);
        if (!function)
            break;
    }
    ck_assert_int_gt(reported, 15);
}
END_TEST

START_TEST(each_allocation)
{
    for (int64_t n = 1;; n++) {
        reset_contexts();
        CUstream stream = _i / ROUTES ? make_stream(0) : NULL;
        pk_job job = make_job(_i % ROUTES);
        countdown = n;
        pk_status status = attempt(&job, stream);
        bool has_failed = countdown == 0;
        countdown = 0;
        if (status != PK_OK) {
            REQUIRE_ERROR(status, PK_ERR_NO_MEMORY, "out of memory");
            REQUIRE(!has_arrived(job, _i % ROUTES), "allocation %" PRId64 " failed too late", n);
            REQUIRE_OK(attempt(&job, stream));
        }
        ck_assert(has_arrived(job, _i % ROUTES));
        if (!has_failed) {
            ck_assert_int_gt(n, 10);
            break;
        }
    }
}
END_TEST

START_TEST(a_kernel_that_faults_fails_its_request)
{
    pk_job job = packing(type_of("vector(99,2,3,int)"), 1, ON_GPU(0), memory_number(_i));
    job.from_type = type_of("vector(99,2,4,int)");
    pk_request *request;
    REQUIRE_OK(pk_start(&job, 1, OPTIONS(.from = ON_GPU(0)), NULL, &request));
    REQUIRE_ERROR(pk_wait(&request), PK_ERR_DRIVER,
                  "pk_wait: cuEventSynchronize failed with CUDA_ERROR_ILLEGAL_ADDRESS");
    ck_assert_ptr_null(request);
}
END_TEST

START_TEST(bad_hints_are_refused)
{
    pk_job job = packing(PK_INT, 9, ON_GPU(0), ON_HOST);
    pk_request *request;
    REQUIRE_ERROR(pk_start(&job, 1, OPTIONS(.from = ON_GPU(2)), NULL, &request), PK_ERR_DRIVER,
                  "CUDA_ERROR_INVALID_DEVICE");
    REQUIRE_ERROR(pk_start(&job, 1, OPTIONS(.from = ON_GPU(-2)), NULL, &request), PK_ERR_ARGUMENT,
                  "options->from.device is -2");
    REQUIRE_ERROR(pk_start(&job, 1, OPTIONS(.to = {(pk_memory_kind)5}), NULL, &request),
                  PK_ERR_UNSUPPORTED, "options->to.kind is 5");
    REQUIRE_ERROR(pk_start(&job, 1, OPTIONS(.from = ON_GPU(PK_CURRENT_DEVICE)), NULL, &request),
                  PK_ERR_DRIVER, "no current context");
}
END_TEST

START_TEST(memory_that_cannot_be_located_is_not_the_hosts)
{
    pk_job job = packing(type_of("vector(99,2,3,int)"), 1, memory_number(2 + _i / 2), ON_HOST);
    pk_memory memory = ON_HOST;
    pk_request *request;
    const char *function = _i % 2 ? "cuPointerGetAttributes" : "cuCtxGetId";
    SET(.failing_function = function);
    REQUIRE_ERROR(pk_memory_of(job.from, 1, job.from_type, &memory), PK_ERR_DRIVER, function);
    ck_assert_int_eq(memory.kind, PK_MEMORY_ANY);
    REQUIRE_ERROR(pk_start(&job, 1, NULL, NULL, &request), PK_ERR_DRIVER, function);
}
END_TEST

START_TEST(imported_memory_is_moved_where_it_is_mapped)
{
    pk_job job = packing(type_of("vector(99,2,3,int)"), 1, ON_GPU(0), PINNED);
    CUdevice other;
    CUDA(cuDeviceGet, &other, 1);
    if (_i)
        CUDA(cuDevicePrimaryCtxRelease, other);
    SET(.imports_memory = true);
    push_gpu(0);
    ck_assert(cost_of(&job, 1, NULL).launches == 1 && is_packed(&job));
    pk_memory hint;
    REQUIRE_OK(pk_memory_of(job.from, 1, job.from_type, &hint));
    ck_assert_int_eq(cost_of(&job, 1, OPTIONS(.from = hint)).launches, 1);
}
END_TEST

START_TEST(a_mistake_in_the_tuning_is_named)
{
    const char *const cases[][2] = {
        {"tile=4", "\"tile=4\" names no constant"},
        {"enough_tiles=9,words_per_thread=5", "words_per_thread must be"},
        {"bounce_kib", "bounce_kib must be a whole number from 64"},
        {"most_slot_bytes=1K", "most_slot_bytes must be"}};
    pk_job job = packing(PK_INT, 9, ON_GPU(0), ON_HOST);
    pk_request *request;
    setenv("PACK_GPU_TUNING", cases[_i][0], true);
    REQUIRE_ERROR(pk_start(&job, 1, NULL, NULL, &request), PK_ERR_ARGUMENT, cases[_i][1]);
}
END_TEST

SUITE("gpu failures", {each_driver_call, 2 * ROUTES}, {each_allocation, 2 * ROUTES},
      {a_kernel_that_faults_fails_its_request, MEMORIES - 1}, {bad_hints_are_refused},
      {memory_that_cannot_be_located_is_not_the_hosts, 4},
      {imported_memory_is_moved_where_it_is_mapped, 2}, {a_mistake_in_the_tuning_is_named, 4})
