/* A driver that is not on the loader's search path. DRIVER_DOUBLE is its full path. */
#include <dlfcn.h>
#include <stdio.h>
#include <unistd.h>

#include "controls.h"

START_TEST(a_device_hint_finds_a_driver_loaded_by_its_path)
{
    ck_assert_int_eq(pk_gpu(), PK_GPU_NO_DRIVER);
    const char *path = getenv("DRIVER_DOUBLE");
    REQUIRE(path && dlopen(path, RTLD_NOW), "cannot load $DRIVER_DOUBLE");
    pk_job job = packing(type_of("vector(99,2,3,int)"), 1, ON_GPU(0), PINNED);

    /* libpack has stopped asking the loader, so it takes a hint to make it look again. */
    ck_assert_int_eq(pk_gpu(), PK_GPU_NO_DRIVER);
    ck_assert_int_eq(cost_of(&job, 1, OPTIONS(.from = ON_GPU(0))).launches, 1);
    ck_assert(is_packed(&job));
    ck_assert_int_eq(pk_gpu(), PK_GPU_DRIVER_LOADED);

    job = packing(job.from_type, 2, ON_GPU(0), PINNED);
    ck_assert(cost_of(&job, 1, NULL).launches == 1 && is_packed(&job));
}
END_TEST

/* The double on the search path is a mistake in the test's set-up, and no reason to skip it. */
static bool has_a_real_driver(void)
{
    void *driver = dlopen("libcuda.so.1", RTLD_LAZY);
    return (driver && !dlsym(driver, "double_set")) || access("/dev/nvidiactl", F_OK) == 0 ||
           access("/dev/dxg", F_OK) == 0 || access("/dev/nvmap", F_OK) == 0;
}

int main(void)
{
    if (has_a_real_driver()) {
        puts("1..0 # SKIP this machine has a CUDA driver, or NVIDIA's device files");
        return EXIT_SUCCESS;
    }
    const struct test tests[] = {{a_device_hint_finds_a_driver_loaded_by_its_path}};
    return run_suite("gpu off path", tests, LENGTH(tests));
}
