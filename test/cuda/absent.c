/* A build without CUDA says so, and still takes the hints that it can follow. */
#include "support/suite.h"

START_TEST(device_work_is_refused)
{
    int from = 1, to = 0;
    pk_job job = {&from, 1, PK_INT, 0, &to, 1, PK_INT};
    const pk_options *device = OPTIONS(.to = {PK_MEMORY_DEVICE});
    pk_request *request;
    ck_assert_int_eq(pk_gpu(), PK_GPU_NOT_BUILT);
    REQUIRE_ERROR(pk_enqueue(&job, 1, NULL, NULL, NULL), PK_ERR_UNSUPPORTED, "without CUDA");
    REQUIRE_ERROR(pk_start(&job, 1, device, NULL, &request), PK_ERR_UNSUPPORTED, "without CUDA");
    REQUIRE_ERROR(pk_type_prepare(PK_INT, device), PK_ERR_UNSUPPORTED, "without CUDA");
    REQUIRE_ERROR(pk_start(&job, 1, OPTIONS(.from = {PK_MEMORY_MANAGED}), NULL, &request),
                  PK_ERR_UNSUPPORTED, "without CUDA");
    ck_assert_int_eq(to, 0);

    pk_memory memory;
    REQUIRE_OK(pk_memory_of(&from, 1, PK_INT, &memory));
    REQUIRE_OK(
        pk_start(&job, 1, OPTIONS(.from = memory, .to = {PK_MEMORY_PINNED}), NULL, &request));
    ck_assert(memory.kind == PK_MEMORY_HOST && to == 1);
}
END_TEST

SUITE("without cuda", {device_work_is_refused})
