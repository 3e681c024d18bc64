/* Typed-to-typed copies, and batches. */
#include "support/transfer.h"

START_TEST(copies_between_random_layouts)
{
    struct dtp_rng rng = {(uint64_t)_i};
    for (int i = 0; i < 300; i++) {
        struct transfer t = any_transfer(&rng, any_repeats(&rng) * (i % 10 ? 1 : 16), true);
        ck_assert_int_eq(
            pk_copy(t.from.base, t.from.count, t.from.type, t.to.base, t.to.count, t.to.type),
            t.bytes);
        finish_transfer(&t);
    }
}
END_TEST

/* Two sides of one type, at one offset, have a path of their own. */
START_TEST(copies_within_one_layout)
{
    struct dtp_rng rng = {(uint64_t)_i};
    for (int i = 0; i < 400; i++) {
        struct dtp_signature signature = dtp_random_signature(&rng);
        struct sample to = sample_of(&rng, &signature, any_repeats(&rng) * 8 + 64, true);
        uint8_t *memory = dtp_allocate(&to.pool, to.bytes, 1);
        uint8_t *stream = dtp_allocate(&to.pool, to.size, 1);
        uintptr_t from = (uintptr_t)memory + ((uintptr_t)to.base - (uintptr_t)to.memory);
        dtp_fill(memory, to.bytes, dtp_random(&rng));
        dtp_gather(to.layout, from, stream);

        int64_t offset = i % 2 ? any_window(&rng, to.size).offset : 0;
        dtp_scatter(to.layout, to.expected_base, stream,
                    (struct dtp_run){offset, to.size - offset});
        pk_job job = {(void *)from, to.count, to.type, offset, to.base, to.count, to.type, offset};
        pk_request *request;
        REQUIRE_OK(pk_start(&job, 1, &(pk_options){sizeof(pk_options), .threads = 1 + i % 3}, NULL,
                            &request));
        REQUIRE_OK(pk_wait(&request));
        require_as_expected(&to);
        free_sample(&to);
    }
}
END_TEST

static const struct dtp_layout *view_of(int64_t axes, const int64_t *shape, const int64_t *strides,
                                        int64_t width)
{
    return DTP_MAKE(&test_pool, DTP_NDARRAY, .count = axes, .shape = shape, .strides = strides,
                    .element = DTP_MAKE(&test_pool, DTP_CONTIGUOUS, .count = width,
                                        .element = dtp_basic("char")));
}

/* An array of some shape, with random strides; where they are short, it overlaps itself. */
static const struct dtp_layout *any_view(struct dtp_rng *rng, int64_t axes, const int64_t *shape,
                                         int64_t width)
{
    int64_t *strides = dtp_numbers(&test_pool, axes), span = width;
    for (int64_t i = axes - 1; i >= 0; span = llabs(strides[i]) * shape[i], i--) {
        strides[i] = span + (dtp_one_in(rng, 3) ? 0 : dtp_between(rng, -1, 40));
        strides[i] *= dtp_one_in(rng, 4) ? -1 : 1;
    }
    return view_of(axes, shape, strides, width);
}

static void check_copy_between(const struct dtp_layout *from, const struct dtp_layout *to,
                               int64_t offset, int threads)
{
    uint8_t *source = noise(from->true_extent, 1), *stream = noise(from->size, 2);
    uint8_t *target = noise(to->true_extent, 3), *right = noise(to->true_extent, 3);
    dtp_gather(from, (uintptr_t)(source - from->true_lb), stream);
    dtp_scatter(to, (uintptr_t)(right - to->true_lb), stream,
                (struct dtp_run){offset, to->size - offset});
    pk_job job = {source - from->true_lb, 1, keep(dtp_build(from)), offset,
                  target - to->true_lb,   1, keep(dtp_build(to)),   offset};
    pk_request *request;
    REQUIRE_OK(pk_start(&job, 1, OPTIONS(.threads = threads), NULL, &request));
    REQUIRE_OK(pk_wait(&request));
    REQUIRE(memcmp(target, right, (size_t)to->true_extent) == 0, "%s into %s from %" PRId64,
            text_of(job.from_type), text_of(job.to_type), offset);
}

/* So have two nests of loops. */
START_TEST(copies_between_array_views)
{
    struct dtp_rng rng = {(uint64_t)_i};
    for (int i = 0; i < 1500; i++, free_kept()) {
        int64_t axes = dtp_between(&rng, 1, 4), shape[4];
        int64_t width = dtp_between(&rng, 1, i % 4 ? 18 : 140);
        for (int64_t axis = 0; axis < axes; axis++)
            shape[axis] = dtp_between(&rng, 1, axis == axes - 1 ? 20 : 5);
        const struct dtp_layout *from = any_view(&rng, axes, shape, width);
        const struct dtp_layout *to = any_view(&rng, axes, shape, width);
        check_copy_between(from, to, i % 2 ? any_window(&rng, to->size).offset : 0, i % 3);
    }
}
END_TEST

/* Its axes lie in memory in a random order. Some strides make it overlap, or share cache sets. */
static const struct dtp_layout *any_transpose(struct dtp_rng *rng, int64_t axes,
                                              const int64_t *shape, int64_t width)
{
    int64_t *strides = dtp_numbers(&test_pool, axes), span = width;
    for (int64_t placed = 0; placed < axes;) {
        int64_t i = dtp_between(rng, 0, axes - 1), stride = span;
        if (strides[i])
            continue;
        if (placed++ > 0 && dtp_one_in(rng, 4))
            stride = dtp_one_in(rng, 2) ? (span + 511) / 512 * 512 : span / 2 + 1;
        else if (dtp_one_in(rng, 2))
            stride += dtp_between(rng, 1, 16);
        strides[i] = dtp_one_in(rng, 4) ? -stride : stride;
        span = stride * shape[i];
    }
    return view_of(axes, shape, strides, width);
}

/* Those with long columns go by blocks, out of stream order. */
START_TEST(copies_between_transposed_views)
{
    static const int64_t longest[] = {600, 120, 32, 14};
    struct dtp_rng rng = {(uint64_t)_i};
    for (int i = 0; i < 120; i++, free_kept()) {
        int64_t axes = dtp_between(&rng, 2, 4), shape[4];
        int64_t width = i % 4 ? 1 << dtp_between(&rng, 0, 4) : dtp_between(&rng, 1, 40);
        for (int64_t axis = 0; axis < axes; axis++)
            shape[axis] = dtp_between(&rng, 2, longest[axes == 2 && axis == 1 ? 0 : axes - 1]);
        const struct dtp_layout *from = any_transpose(&rng, axes, shape, width);
        const struct dtp_layout *to = any_transpose(&rng, axes, shape, width);
        check_copy_between(from, to, i % 2 ? any_window(&rng, to->size).offset : 0, i % 3);
    }
}
END_TEST

START_TEST(batches_of_windows)
{
    static const int64_t counts[] = {0, 1, 26, 32, 33, 200};
    struct dtp_rng rng = {(uint64_t)_i};
    int64_t count = counts[_i], *actuals = dtp_numbers(&test_pool, count);
    struct transfer *transfers = dtp_allocate(&test_pool, count, sizeof *transfers);
    pk_job *jobs = dtp_allocate(&test_pool, count, sizeof *jobs);
    for (int64_t i = 0; i < count; i++) {
        transfers[i] = any_transfer(&rng, any_repeats(&rng), false);
        jobs[i] = transfers[i].job;
    }

    pk_request *request;
    REQUIRE_OK(pk_start(jobs, count, NULL, actuals, &request));
    ck_assert_ptr_null(request);
    for (int64_t i = 0; i < count; i++) {
        ck_assert_int_eq(actuals[i], transfers[i].bytes);
        finish_transfer(&transfers[i]);
    }
}
END_TEST

START_TEST(one_bad_job_stops_the_whole_batch)
{
    char to[] = "....";
    const pk_job jobs[] = {{"ab", 2, PK_CHAR, 0, to, 2, PK_CHAR, 0},
                           {"cd", 2, PK_CHAR, 0, to + 2, -2, PK_CHAR, 0}};
    int64_t actuals[] = {7, 7};
    pk_request *request;
    REQUIRE_ERROR(pk_start(jobs, 2, NULL, actuals, &request), PK_ERR_ARGUMENT,
                  "to_count is -2; it must not be negative (in jobs[1])");
    ck_assert_str_eq(to, "....");
    ck_assert(actuals[0] == 0 && actuals[1] == 0);
    REQUIRE_ERROR(pk_start(NULL, 1, NULL, NULL, &request), PK_ERR_ARGUMENT, "jobs is NULL");
}
END_TEST

START_TEST(a_copy_must_fit)
{
    char to[] = "......";
    pk_type *odd = type_of("resized(char,0,2)");
    REQUIRE_ERROR(pk_copy("abc", 3, PK_CHAR, to, 2, odd), PK_ERR_ARGUMENT,
                  "to_count is 2, which holds 2 bytes, but the source has 3");
    ck_assert_str_eq(to, "......");
    ck_assert_int_eq(pk_copy("abc", 2, odd, to, 3, odd), 2);
    ck_assert_str_eq(to, "a.c...");
}
END_TEST

SUITE("jobs", {copies_between_random_layouts, 2}, {copies_within_one_layout, 2},
      {copies_between_array_views, 2}, {copies_between_transposed_views, 2},
      {batches_of_windows, 6}, {one_bad_job_stops_the_whole_batch}, {a_copy_must_fit})
