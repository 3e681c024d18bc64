/* libpack finds a driver that the program loads late. Each test starts without one. */
#include <dlfcn.h>
#include <yaksa.h>

#include "controls.h"

START_TEST(the_driver_is_found_late_and_never_started)
{
    int from[2] = {1, 2}, to[2];
    pk_job job = {from, 2, PK_INT, 0, to, 2, PK_INT};
    pk_request *request;
    for (int i = 0; i < 2; i++) {
        ck_assert_int_eq(pk_gpu(), PK_GPU_NO_DRIVER);
        REQUIRE_OK(pk_start(&job, 1, NULL, NULL, &request));
        REQUIRE_ERROR(pk_enqueue(&job, 1, NULL, NULL, NULL), PK_ERR_DRIVER, "has not loaded");
        REQUIRE_ERROR(pk_start(&job, 1, OPTIONS(.to = ON_GPU(0)), NULL, &request), PK_ERR_DRIVER,
                      "pk_start: the program has not loaded the CUDA driver");
        ck_assert_ptr_null(dlopen("libcuda.so.1", RTLD_LAZY | RTLD_NOLOAD));
        ck_assert_ptr_nonnull(dlopen("libresolv.so.2", RTLD_LAZY));
    }
    take_counts();
    ck_assert_int_eq(pk_gpu(), PK_GPU_DRIVER_LOADED);
    REQUIRE_OK(pk_start(&job, 1, NULL, NULL, &request));
    REQUIRE_ERROR(pk_enqueue(&job, 1, NULL, NULL, NULL), PK_ERR_DRIVER,
                  "CUDA_ERROR_NOT_INITIALIZED");
    ck_assert(!request && to[1] == 2 && take_counts().inits == 0);
}
END_TEST

enum { ROWS = 99, HOST_PACKS = 10000 };

/* Packs a job of packing() without options, by yaksa_ipack() or else by pk_ipack(). */
static void pack_without_options(const pk_job *job, const yaksa_type_t *by_yaksa)
{
    if (by_yaksa) {
        yaksa_request_t request;
        uintptr_t actual;
        REQUIRE(yaksa_ipack(job->from, 1, *by_yaksa, 0, job->to, (uintptr_t)job->to_count, &actual,
                            NULL, YAKSA_OP__REPLACE, &request) == YAKSA_SUCCESS &&
                    yaksa_request_wait(request) == YAKSA_SUCCESS,
                "%s", pk_last_error());
        REQUIRE(actual == (uintptr_t)job->to_count, "the length is wrong");
    } else {
        pk_request *request;
        int64_t actual;
        REQUIRE_OK(pk_ipack(job->from, 1, job->from_type, 0, job->to, job->to_count, NULL, &actual,
                            &request));
        REQUIRE_OK(pk_wait(&request));
        REQUIRE(actual == job->to_count, "the length is wrong");
    }
}

/* Each round uses a different call first after the load, since that call must notice it. */
START_TEST(a_type_used_on_the_host_moves_device_memory_once_the_driver_is_loaded)
{
    pk_type *type = type_of("vector(%d,2,3,int)", ROWS);
    yaksa_type_t same;
    ck_assert_int_eq(yaksa_init(NULL), YAKSA_SUCCESS);
    ck_assert_int_eq(yaksa_type_create_vector(ROWS, 2, 3, YAKSA_TYPE__INT, NULL, &same),
                     YAKSA_SUCCESS);

    struct bounds bounds = bounds_of(type);
    pk_job on_host = {noise(bounds.extent, (uint64_t)bounds.extent),
                      1,
                      type,
                      0,
                      noise(bounds.size, 1),
                      bounds.size,
                      PK_BYTE};
    for (int i = 0; i < 2 * HOST_PACKS; i++)
        pack_without_options(&on_host, i % 2 ? &same : NULL);
    ck_assert(is_packed(&on_host));
    ck_assert_ptr_null(dlopen("libcuda.so.1", RTLD_LAZY | RTLD_NOLOAD));

    /* The CPU cannot read the double's device memory, so a stale fast path would crash. */
    for (int i = _i; i < _i + 2; i++) {
        pk_job on_device = packing(type, 1, ON_GPU(0), PINNED);
        take_counts();
        pack_without_options(&on_device, i % 2 ? &same : NULL);
        ck_assert(take_counts().launches == 1 && is_packed(&on_device));
    }
    yaksa_type_free(same);
    yaksa_finalize();
}
END_TEST

SUITE("gpu detection", {the_driver_is_found_late_and_never_started},
      {a_type_used_on_the_host_moves_device_memory_once_the_driver_is_loaded, 2})
