/* What calls cost, in launches, allocations, driver queries and sectors: speed, without a clock. */
#include <sys/mman.h>
#include <yaksa.h>

#include "controls.h"
#include "families.h"

START_TEST(any_layout_is_one_launch)
{
    const int64_t scale = _i % 2 ? 30 : 1;
    enum { TYPES = 5 };
    pk_type *const types[TYPES] = {list_of(100 * scale, PK_FLOAT),
                                   ragged_of(100 * scale, 9, PK_INT), fields_of(3 * scale),
                                   nest_of(_i % 2 ? 14 : 3), list_of(2 * scale, fields_of(3))};
    for (int i = 0; i < TYPES; i++) {
        pk_job job = packing(types[i], 1 + _i / 2, ON_GPU(0), ON_GPU(0)), back = reversed(job);
        struct double_counts cold = cost_of(&job, 1, NULL);
        struct double_counts warm = cost_of(&back, 1, OPTIONS(.op = _i % 2 ? PK_SUM : PK_REPLACE));
        ck_assert(cold.launches == 1 && cold.allocations <= 1 && cold.module_loads == (i == 0));
        ck_assert(warm.launches == 1 && warm.allocations == 0 && warm.copies == 0);
        ck_assert(warm.host_functions == 0 && warm.host_waits == 1 && warm.pointer_queries == 2);
    }
}
END_TEST

START_TEST(the_faces_of_a_halo_are_one_launch)
{
    pk_job jobs[26];
    char *grid = noise_in(ON_GPU(0), sizeof(double[20][20][20]));
    for (int i = 0, count = 0; i < 27; i++) {
        const int sizes[] = {2, 16, 2}, starts[] = {2, 2, 16}, x = i % 3, y = i / 3 % 3, z = i / 9;
        pk_type *face = type_of("subarray([20,20,20],[%d,%d,%d],[%d,%d,%d],double)", sizes[x],
                                sizes[y], sizes[z], starts[x], starts[y], starts[z]);
        if (i != 13)
            jobs[count++] =
                (pk_job){grid, 1, face, 0, noise_in(memory_number(_i), 4096), 4096, PK_BYTE};
    }
    struct double_counts cost = cost_of(jobs, 26, NULL);
    ck_assert_int_eq(cost.launches, _i < 4 ? 1 : 2);
    ck_assert_int_eq(cost.host_functions, 0);
    ck_assert_int_eq(cost.allocations, _i == 0 ? 1 : _i == 4 ? 2 : 0); /* only bounce pools */
}
END_TEST

static const struct {
    const char *text;
    int64_t count, word;
    double max_sectors; /* in the typed buffer, for each 32 bytes of data */
} patterns[] = {
    {"vector(256,32,48,double)", 1, 16, 1},
    {"vector(256,32,49,double)", 1, 8, 1.15},
    {"vector(4096,3,4,float)", 1, 4, 1.5},
    {"vector(4096,1,25,double)", 1, 8, 4},
    {"resized(vector(256,1,256,char),0,1)", 256, 1, 1},
    {"resized(vector(128,1,128,float),0,4)", 128, 4, 1},
    {"resized(vector(96,2,128,double),0,16)", 64, 16, 1},
    {"ndarray([32,16,32],[8,256,4096],double)", 1, 8, 1},
    {"resized(vector(3,1,4096,float),0,4)", 4096, 4, 1},
    {"resized(vector(4096,1,4,float),0,4)", 4, 4, 1},
    {"struct([3,2],[0,16],[int,double])", 2048, 4, 1.4},
};

START_TEST(words_are_wide_and_coalesced)
{
    pk_job job =
        packing(type_of("%s", patterns[_i / 2].text), patterns[_i / 2].count, ON_GPU(0), ON_GPU(0));
    int64_t bytes = job.to_count;
    job = _i % 2 ? reversed(job) : job;
    SET(.counts_sectors = true);
    struct double_counts cost = cost_of(&job, 1, NULL);
    ck_assert_int_eq(cost.loads, bytes / patterns[_i / 2].word);
    ck_assert_int_eq(cost.stores, cost.loads);
    ck_assert_int_eq(_i % 2 ? cost.sectors_loaded : cost.sectors_stored, bytes / 32);
    ck_assert_double_le((double)(_i % 2 ? cost.sectors_stored : cost.sectors_loaded) * 32,
                        patterns[_i / 2].max_sectors * (double)bytes);
}
END_TEST

START_TEST(narrow_words_are_stored_wide)
{
    pk_job job =
        packing(type_of("vector(8192,%d,%d,char)", 1 + _i, 2 + 2 * _i), 1, ON_GPU(0), PINNED);
    SET(.counts_sectors = true);
    struct double_counts cost = cost_of(&job, 1, NULL);
    ck_assert(is_packed(&job) && cost.loads <= 2 * job.to_count / 16 + 32);
    ck_assert_int_eq(cost.stores, job.to_count / 16);
    ck_assert_int_eq(cost.sectors_stored, job.to_count / 32);
}
END_TEST

START_TEST(odd_ends_do_not_narrow_the_words)
{
    pk_job job =
        packing(type_of("vector(256,32,48,double)"), 1, ON_GPU(0), _i ? ON_HOST : ON_GPU(0));
    job.from_offset = 3, job.to_offset = _i ? 0 : 3, job.to_count -= 10;
    ck_assert_int_le(cost_of(&job, 1, NULL).loads, 65536 / 16 + 30);
}
END_TEST

START_TEST(the_bounce_pool_is_bounded_and_made_once)
{
    pk_job job = packing(type_of("vector(20480,1024,1040,byte)"), 1, ON_GPU(0), ON_HOST);
    struct double_counts cold = cost_of(&job, 1, NULL), warm = cost_of(&job, 1, NULL);
    ck_assert(is_packed(&job));
    ck_assert_int_eq(cold.pinned_bytes, 13 << 20);
    ck_assert(warm.allocations == 0 && warm.launches == 20 && warm.host_waits == 1);
}
END_TEST

START_TEST(peers_are_used_once_the_program_allows_it)
{
    pk_job job = packing(type_of("vector(99,2,3,int)"), 1, ON_GPU(1), ON_GPU(0));
    pk_job plain = packing(PK_INT, 99, ON_GPU(1), ON_GPU(0));
    ck_assert_int_eq(cost_of(&job, 1, NULL).launches, 1);
    ck_assert_int_eq(cost_of(&job, 1, NULL).copies, 1);
    struct double_counts cost = cost_of(&plain, 1, NULL);
    ck_assert(cost.launches == 0 && cost.copies == 1);

    push_gpu(0);
    CUDA(cuCtxEnablePeerAccess, gpu_context(1), 0);
    cost = cost_of(&job, 1, NULL);
    ck_assert(cost.launches == 1 && cost.copies == 0);
    ck_assert_int_eq(cost_of(&job, 1, OPTIONS(.from = ON_GPU(1), .to = ON_GPU(0))).copies, 0);
}
END_TEST

START_TEST(hints_save_the_pointer_queries)
{
    pk_job job = packing(type_of("vector(99,2,3,int)"), 1, ON_GPU(1), PINNED);
    ck_assert_int_eq(cost_of(&job, 1, OPTIONS(.from = ON_GPU(1), .to = PINNED)).pointer_queries, 0);
    ck_assert(is_packed(&job));
    job = packing(type_of("struct([1,1],[0,8],[char,double])"), 2000000, ON_HOST, ON_HOST);
    ck_assert_int_le(cost_of(&job, 1, NULL).calls, 4);
    job = packing(list_of(999999, PK_INT), 1, ON_HOST, ON_HOST);
    ck_assert_int_eq(cost_of(&job, 1, OPTIONS(.from = ON_HOST, .to = ON_HOST)).calls, 0);

    /* A list has each of its pages asked about, but only once. */
    ck_assert_int_le(cost_of(&job, 1, NULL).calls, 40);
    ck_assert_int_le(cost_of(&job, 1, NULL).calls, 4);

    /* With absolute addresses each page is asked about, but not each block. */
    pk_type *absolute;
    REQUIRE_OK(pk_type_hindexed_block(1, 1, &(int64_t){(int64_t)job.from}, list_of(999999, PK_INT),
                                      &absolute));
    job.from = NULL, job.from_type = keep(absolute);
    ck_assert_int_le(cost_of(&job, 1, NULL).calls, 40);
}
END_TEST

START_TEST(a_sparse_list_is_searched_once_for_each_array)
{
    enum { BLOCKS = 40, ARRAYS = 6, SPREAD = 8 << 20 };
    pk_type *list;
    REQUIRE_OK(
        pk_type_hindexed_block(BLOCKS, 1, scattered_displs(BLOCKS, SPREAD, true), PK_BYTE, &list));
    size_t bytes = (size_t)BLOCKS * SPREAD;
    char packed[BLOCKS],
        *arrays = mmap(NULL, ARRAYS * bytes, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    keep(list), gpu_count();
    for (size_t i = 0; i < 2 * (size_t)ARRAYS; i++) {
        pk_job job = {arrays + i % ARRAYS * bytes, 1, list, 0, packed, BLOCKS, PK_BYTE};
        int64_t queries = cost_of(&job, 1, NULL).pointer_queries;
        ck_assert(i < ARRAYS ? queries >= BLOCKS : queries <= 4);
    }
}
END_TEST

/* An MPI makes these all the time. */
START_TEST(a_small_call_takes_a_handful_of_driver_calls)
{
    const struct {
        pk_memory from, to;
        int64_t most;
    } cases[] = {{ON_GPU(0), ON_GPU(0), 6},
                 {ON_GPU(0), PINNED, 6},
                 {ON_GPU(0), ON_HOST, 6},
                 {ON_HOST, ON_GPU(0), 8},
                 {MANAGED, ON_HOST, 8}};
    pk_type *type = _i % 2 ? type_of("vector(512,1,3,double)") : PK_DOUBLE;
    pk_job job = packing(type, 1, cases[_i / 2].from, cases[_i / 2].to);
    cost_of(&job, 1, NULL);
    struct double_counts cost = cost_of(&job, 1, NULL);
    ck_assert_int_le(cost.calls, cases[_i / 2].most);
    ck_assert(cost.host_functions == 0 && cost.launches + cost.copies == 1);
    if (cases[_i / 2].from.kind == PK_MEMORY_HOST)
        ck_assert_int_le(cost_of(&job, 1, OPTIONS(.flags = PK_UNORDERED)).calls, 6);
}
END_TEST

START_TEST(a_thousand_jobs_take_a_few_launches)
{
    enum { JOBS = 1000, ROOM = 256 };
    static pk_job jobs[JOBS];
    char *from = noise_in(ON_GPU(0), 4096),
         *to = noise_in(_i / 2 ? ON_HOST : ON_GPU(0), (int64_t)JOBS * ROOM);
    for (int64_t i = 0; i < JOBS; i++)
        jobs[i] = (pk_job){from,
                           1,
                           type_of("vector(%d,1,%d,int)", 2 + (int)i % 60, 2 + (int)i / 99),
                           0,
                           to + i * ROOM,
                           ROOM,
                           PK_BYTE};
    ck_assert_int_le(cost_of(jobs, JOBS, OPTIONS(.op = _i % 2 ? PK_SUM : PK_REPLACE)).launches,
                     _i / 2 ? 6 : 5);
}
END_TEST

START_TEST(a_disjoint_destination_past_the_proof_has_the_whole_gpu)
{
    const char *const texts[] = {"ndarray([3000,5],[40,56],double)",
                                 "ndarray([600,5],[40960,57344],double)",
                                 "ndarray([3000,6],[40,56],double)"};
    pk_job job = reversed(packing(type_of("%s", texts[_i]), 1, ON_GPU(0), ON_GPU(0)));
    for (int turn = 0; turn < 2; turn++)
        ck_assert_int_eq(cost_of(&job, 1, NULL).thread_blocks > 10, _i < 2);
}
END_TEST

static yaksa_info_t info_with(const char *key, const char *value)
{
    yaksa_info_t info;
    ck_assert_int_eq(yaksa_info_create(&info), YAKSA_SUCCESS);
    yaksa_info_keyval_append(info, key, value, (unsigned)strlen(value) + 1);
    return info;
}

static int64_t calls_in_yaksa_pack(yaksa_info_t info)
{
    int from = 1, to = 1;
    uintptr_t actual;
    take_counts();
    yaksa_pack(&from, 1, YAKSA_TYPE__INT, 0, &to, sizeof to, &actual, info, YAKSA_OP__SUM);
    ck_assert_int_eq(to, 2);
    return take_counts().calls;
}

START_TEST(yaksa_heeds_nogpu_and_wait_kernels)
{
    yaksa_info_t no_gpu = info_with("yaksa_gpu_driver", "nogpu");
    yaksa_info_t waits = info_with("yaksa_has_wait_kernel", "1");
    push_gpu(1);
    yaksa_init(no_gpu);
    ck_assert_int_eq(calls_in_yaksa_pack(NULL), 0);
    yaksa_finalize();

    yaksa_init(waits);
    struct double_counts cost = take_counts();
    ck_assert(cost.module_loads == 1 && cost.pinned_bytes > 0);
    ck_assert(calls_in_yaksa_pack(no_gpu) == 0 && calls_in_yaksa_pack(NULL) > 0);
    yaksa_info_free(no_gpu);
    yaksa_info_free(waits);
}
END_TEST

SUITE("gpu costs", {any_layout_is_one_launch, 4}, {the_faces_of_a_halo_are_one_launch, MEMORIES},
      {words_are_wide_and_coalesced, 2 * LENGTH(patterns)}, {narrow_words_are_stored_wide, 2},
      {odd_ends_do_not_narrow_the_words, 2}, {the_bounce_pool_is_bounded_and_made_once},
      {peers_are_used_once_the_program_allows_it}, {hints_save_the_pointer_queries},
      {a_sparse_list_is_searched_once_for_each_array},
      {a_small_call_takes_a_handful_of_driver_calls, 10}, {a_thousand_jobs_take_a_few_launches, 4},
      {a_disjoint_destination_past_the_proof_has_the_whole_gpu, 3},
      {yaksa_heeds_nogpu_and_wait_kernels})
