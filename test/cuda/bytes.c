/* Copies between all kinds of memory, by every call. Random layouts are checked against the oracle,
 * and chosen ones against the CPU back end, which the oracle checks elsewhere. */
#include "families.h"
#include "run.h"

static void check_transfer(struct transfer transfer, struct scenario scenario)
{
    struct placed_job placed = placed_job_of(&transfer);
    REQUIRE(run_mirrored(&placed, 1, NULL, scenario) == transfer.bytes, "the length is wrong");
    finish_transfer(&transfer);
}

START_TEST(every_pairing_of_memory)
{
    struct dtp_rng rng = {(uint64_t)_i};
    for (int i = 0; i < 40; i++) {
        struct transfer transfer = any_transfer(&rng, any_repeats(&rng), i % 2);
        check_transfer(transfer, scenario_for(&rng, memory_number(_i / MEMORIES),
                                              memory_number(_i % MEMORIES)));
    }
}
END_TEST

START_TEST(random_layouts_on_one_device)
{
    struct dtp_rng rng = {1000 + (uint64_t)_i};
    for (int i = 0; i < 250; i++) {
        struct transfer transfer = any_transfer(&rng, any_repeats(&rng), i % 2);
        check_transfer(transfer, scenario_for(&rng, ON_GPU(0), ON_GPU(0)));
    }
}
END_TEST

START_TEST(batches)
{
    enum { MAX_JOBS = 400 };
    const int64_t counts[] = {2, 3, 26, 31, 32, 33, 70},
                  count = _i == 21 ? MAX_JOBS : counts[_i % LENGTH(counts)];
    struct dtp_rng rng = {(uint64_t)_i};
    struct transfer transfers[MAX_JOBS];
    struct placed_job jobs[MAX_JOBS];
    int64_t bytes = 0;
    for (int64_t i = 0; i < count; i++) {
        transfers[i] = any_transfer(&rng, any_repeats(&rng), i % 2);
        jobs[i] = placed_job_of(&transfers[i]);
        bytes += transfers[i].bytes;
    }
    REQUIRE(run_mirrored(jobs, count, NULL, any_scenario(&rng)) == bytes, "the lengths are wrong");
    for (int64_t i = 0; i < count; i++)
        finish_transfer(&transfers[i]);
}
END_TEST

/* ---- Chosen layouts ---- */

/* Noise around all the copies, whose lowest byte is `skew` past an aligned address. */
static void *make_room(struct chosen operand, int64_t skew, struct span *span)
{
    enum { MARGIN = 64 };
    struct bounds bounds = bounds_of(operand.type);
    span->bytes = (operand.count - 1) * bounds.extent + bounds.true_extent + 2 * (int64_t)MARGIN;
    span->memory = noise(span->bytes, (uint64_t)(span->bytes + skew));
    return (void *)((uintptr_t)span->memory + (uintptr_t)(MARGIN / 2 + skew - bounds.true_lb));
}

static void compare_with_cpu(struct chosen from, struct chosen to, int64_t offset,
                             const int64_t skews[2], const pk_options *options,
                             struct scenario scenario)
{
    struct placed_job placed = {{NULL, from.count, from.type, from.type == PK_BYTE ? 0 : offset,
                                 NULL, to.count, to.type, to.type == PK_BYTE ? 0 : offset}};
    placed.job.from = make_room(from, skews[0], &placed.from);
    placed.job.to = make_room(to, skews[1], &placed.to);

    struct span right;
    pk_job on_cpu = placed.job;
    on_cpu.to = make_room(to, skews[1], &right);
    int64_t bytes;
    call_library(&on_cpu, 1, options, &bytes, (struct scenario){ON_HOST, ON_HOST, BY_HINTS});

    REQUIRE(run_mirrored(&placed, 1, options, scenario) == bytes, "the length is wrong");
    int64_t at = dtp_first_difference(placed.to.memory, right.memory, right.bytes);
    REQUIRE(at < 0, "byte %" PRId64 " is wrong from offset %" PRId64 " of %.200s into %.200s", at,
            offset, text_of(from.type), text_of(to.type));
}

/* Packs, unpacks and copies in turn. The first three are whole and aligned: the fast methods.
 * Each family is done in both byte orders. */
START_TEST(each_family_in_any_window_and_alignment)
{
    struct dtp_rng rng = {(uint64_t)_i};
    struct chosen typed = family(_i % FAMILIES);
    const pk_options *options = _i < FAMILIES ? NULL : OPTIONS(.flags = PK_BIG_ENDIAN);
    int64_t total = typed.count * pk_type_size(typed.type);
    for (int i = 0; i < 24; i++) {
        struct dtp_run window = i < 3 ? (struct dtp_run){0, total} : any_window(&rng, total);
        window.offset = options ? pk_type_element_start(typed.type, window.offset) : window.offset;
        int64_t skews[2] = {i < 12 ? 0 : dtp_misalignment(&rng) % 32};
        skews[1] = i < 12 ? 0 : dtp_misalignment(&rng) % 32;
        if (i >= 3 && i < 12) /* words stay wide, with edges around them */
            skews[i % 3 == 0] = i % 3 < 2 ? window.offset % 16 : 0;
        struct chosen packed = {PK_BYTE, window.bytes};
        compare_with_cpu(i % 3 == 1 ? packed : typed, i % 3 == 0 ? packed : typed, window.offset,
                         skews, options, scenario_for(&rng, ON_GPU(0), ON_GPU(0)));
    }
}
END_TEST

/* The same layouts, though no longer aligned with each other or for their own elements. */
START_TEST(each_family_into_another_at_odd_places)
{
    struct dtp_rng rng = {(uint64_t)_i};
    for (int i = 0; i < 4; i++)
        compare_with_cpu(family(_i), family((int)dtp_between(&rng, 0, FAMILIES - 1)),
                         dtp_between(&rng, 0, 999),
                         (int64_t[]){dtp_between(&rng, 0, 31), dtp_between(&rng, 0, 31)}, NULL,
                         scenario_for(&rng, ON_GPU(0), ON_GPU(0)));
}
END_TEST

/* Loops whose strides do not nest, of which about half overlap. */
START_TEST(destinations_past_the_proof)
{
    struct dtp_rng rng = {(uint64_t)_i};
    for (int i = 0; i < 30; i++) {
        int64_t unit = dtp_one_in(&rng, 3) ? 4096 : 4, shorter = dtp_between(&rng, 2, 9);
        struct chosen typed = {type_of("ndarray([%" PRId64 ",%" PRId64 "],[%" PRId64 ",%" PRId64
                                       "],int)",
                                       dtp_between(&rng, 2, 90), dtp_between(&rng, 2, 9),
                                       unit * shorter, unit * dtp_between(&rng, shorter, 19)),
                               dtp_between(&rng, 1, 3)};
        int64_t total = typed.count * pk_type_size(typed.type);
        for (int turn = 0; turn < 3; turn++) {
            struct dtp_run window = turn ? (struct dtp_run){0, total} : any_window(&rng, total);
            compare_with_cpu((struct chosen){PK_BYTE, window.bytes}, typed, window.offset,
                             (int64_t[]){0, 0}, NULL, scenario_for(&rng, ON_GPU(0), ON_GPU(0)));
        }
    }
}
END_TEST

START_TEST(each_family_into_another)
{
    struct dtp_rng rng = {(uint64_t)_i};
    compare_with_cpu(family(_i), family((_i * 7 + 5) % FAMILIES), 0, (int64_t[]){0, 0}, NULL,
                     any_scenario(&rng));
}
END_TEST

/* More than a pipeline holds, so that its bounce buffers are reused. */
START_TEST(long_transfers_through_bounce_buffers)
{
    const pk_memory pairs[][2] = {{ON_GPU(0), ON_HOST},   {ON_HOST, ON_GPU(1)},
                                  {ON_GPU(0), ON_GPU(1)}, {ON_GPU(1), ON_GPU(0)},
                                  {PINNED, ON_GPU(0)},    {ON_GPU(0), PINNED}};
    struct dtp_rng rng = {(uint64_t)_i};
    struct chosen from = {type_of("vector(110000,6,8,double)"), 1};
    struct chosen to = {
        type_of(_i < 6 ? "vector(160000,4,6,double)" : "hvector(3,200000,64,double)"), 1};
    compare_with_cpu(from, to, 8 * (int64_t)_i, (int64_t[]){0, 0}, NULL,
                     scenario_for(&rng, pairs[_i % 6][0], pairs[_i % 6][1]));
}
END_TEST

/* Strides of 0 make streams of any length out of little memory. */
START_TEST(windows_far_into_huge_streams)
{
    static const char *const texts[] = {
        "ndarray([1099511627776,3,5],[0,100,12],int)",
        "ndarray([4,1073741824,3,5],[8,0,100,12],int)",
        "struct([1,1],[0,64],[ndarray([68719476736,7],[0,8],int),ndarray([999999,5],[0,6],short)])",
        "hindexed([3,1000000000,2],[0,16,40],resized(vector(3,1,2,int),0,0))",
    };
    struct dtp_rng rng = {(uint64_t)_i};
    struct chosen huge = {type_of("%s", texts[_i]), 1};
    int64_t size = pk_type_size(huge.type);
    const int64_t offsets[] = {size / 2 - 4000, size - 9000, 68719476736 * 28 % size - 3000, 20,
                               dtp_between(&rng, 0, size - 9000)};
    for (int i = 0; i < LENGTH(offsets); i++)
        compare_with_cpu(huge, (struct chosen){PK_BYTE, 9000}, offsets[i], (int64_t[]){0, 0}, NULL,
                         any_scenario(&rng));
}
END_TEST

/* A job holds a gibibyte at most. */
START_TEST(more_than_a_job_holds)
{
    enum { ROW = 1 << 20, ROWS = 1025, STEP = 16 };
    uint8_t *source = noise(ROW + ROWS * STEP, 1), *row = noise(ROW, 2);
    CUdeviceptr packed;
    push_gpu(0);
    CUDA(cuMemAlloc, &packed, (size_t)ROW * ROWS);
    struct mirror mirror = mirror_of(source, ROW + ROWS * STEP, ON_GPU(0));
    pk_job job = {
        mirror.copy, 1,      type_of("hvector(%d,%d,%d,byte)", ROWS, ROW, STEP), 0, (void *)packed,
        INT64_MAX,   PK_BYTE};
    call_library(&job, 1, NULL, NULL, (struct scenario){0});
    for (size_t i = 0; i < ROWS; i++) {
        CUDA(cuMemcpy, (uintptr_t)row, packed + i * ROW, ROW);
        REQUIRE(memcmp(row, source + i * STEP, ROW) == 0, "row %zu is wrong", i);
    }
    CUDA(cuMemFree, packed);
    free_mirror(&mirror);
    pop_gpu();
}
END_TEST

SUITE("gpu bytes", {every_pairing_of_memory, MEMORIES *MEMORIES}, {random_layouts_on_one_device, 4},
      {batches, 22}, {each_family_in_any_window_and_alignment, 2 * FAMILIES},
      {each_family_into_another, FAMILIES}, {each_family_into_another_at_odd_places, FAMILIES},
      {destinations_past_the_proof, 2}, {long_transfers_through_bounce_buffers, 9},
      {windows_far_into_huge_streams, 4}, {more_than_a_job_holds})
