/* Reductions and changes of byte order on a GPU, against the oracle's arithmetic. */
#include "run.h"
#include "support/reduction.h"

static struct dtp_rng scenario_rng;

static int64_t run_anywhere(const struct placed_job *placed, const pk_options *options)
{
    return run_mirrored(placed, 1, options, any_scenario(&scenario_rng));
}

START_TEST(every_element_with_every_operation)
{
    struct dtp_rng rng = scenario_rng = (struct dtp_rng){(uint64_t)_i};
    pk_op op = (pk_op)(FIRST_OP + _i);
    for (const struct dtp_layout *basic = dtp_basics; basic->name; basic++) {
        struct dtp_signature signature = signature_of(basic->name);
        for (int i = 0; i < 12 && has_operation(basic, op); i++)
            check_reduction(&rng, &signature, any_repeats(&rng), OPTIONS(.op = op), run_anywhere);
    }
}
END_TEST

START_TEST(structs_of_mixed_members)
{
    struct dtp_rng rng = scenario_rng = (struct dtp_rng){(uint64_t)_i};
    struct dtp_signature signature = signature_of(mixtures[_i].signature);
    for (int i = 0; i < 40; i++)
        check_reduction(&rng, &signature, 1 + any_repeats(&rng) / (1 + signature.size / 40),
                        OPTIONS(.op = mixtures[_i].op), run_anywhere);
}
END_TEST

START_TEST(big_endian_elements_and_records)
{
    struct dtp_rng rng = scenario_rng = (struct dtp_rng){(uint64_t)_i};
    for (const struct dtp_layout *basic = dtp_basics; basic->name; basic++) {
        struct dtp_signature signatures[] = {signature_of(basic->name), dtp_random_signature(&rng)};
        for (int i = 0; i < 6; i++)
            check_reduction(&rng, &signatures[i % 2], any_repeats(&rng),
                            OPTIONS(.flags = PK_BIG_ENDIAN), run_anywhere);
    }
}
END_TEST

START_TEST(big_endian_reductions)
{
    struct dtp_rng rng = scenario_rng = (struct dtp_rng){(uint64_t)_i};
    struct dtp_signature signature = signature_of(mixtures[_i].signature);
    for (int i = 0; i < 12; i++)
        check_reduction(&rng, &signature, 1 + any_repeats(&rng) / (1 + signature.size / 40),
                        OPTIONS(.flags = PK_BIG_ENDIAN, .op = mixtures[_i].op), run_anywhere);
}
END_TEST

/* Numbers of one width and of several take different kernels. */
START_TEST(a_batch_of_unlike_big_endian_jobs)
{
    const char *layouts[] = {"vector(2,1,2,int)", "struct([1,1],[0,8],[short,int])", "double"};
    const char *right[] = {"3210ba98", "10ba98", "76543210"};
    char from[] = "0123456789abcdef", to[3][9] = {""};
    struct placed_job jobs[3];
    for (int i = 0; i < 3; i++)
        jobs[i] = (struct placed_job){{from, 1, type_of("%s", layouts[i]), 0, to[i], 8, PK_BYTE},
                                      {(uint8_t *)from, sizeof from},
                                      {(uint8_t *)to[i], sizeof to[i]}};
    run_mirrored(jobs, 3, OPTIONS(.flags = PK_BIG_ENDIAN),
                 (struct scenario){ON_GPU(0), ON_GPU(0), (enum call)_i});
    for (int i = 0; i < 3; i++)
        ck_assert_str_eq(to[i], right[i]);
}
END_TEST

static int64_t run_bounced(const struct placed_job *placed, const pk_options *options)
{
    const pk_memory pairs[][2] = {
        {ON_GPU(0), ON_HOST}, {ON_HOST, ON_GPU(0)}, {ON_GPU(1), ON_GPU(0)}};
    const pk_memory *pair = pairs[scenario_rng.state % 3];
    return run_mirrored(placed, 1, options, (struct scenario){pair[0], pair[1]});
}

/* A bounce buffer ends inside one of these elements. */
START_TEST(elements_are_not_split_between_chunks)
{
    struct dtp_rng rng = scenario_rng = (struct dtp_rng){(uint64_t)_i};
    struct dtp_signature signature = signature_of("double_int:2+long_double_int");
    check_reduction(&rng, &signature, 70000, OPTIONS(.op = PK_MAX), run_bounced);
}
END_TEST

static int64_t run_on_device(const struct placed_job *placed, const pk_options *options)
{
    return run_mirrored(placed, 1, options, (struct scenario){ON_GPU(0), ON_GPU(0)});
}

/* A GPU's own NaN has every bit set, which a careless rounding turns into 0. */
START_TEST(all_halves_round_correctly)
{
    check_all_halves(dtp_basic(_i % 2 ? "bf16" : "fp16"), _i / 2 ? PK_PROD : PK_SUM, run_on_device);
}
END_TEST

START_TEST(a_histogram_loses_no_update)
{
    enum { BINS = 50, SAMPLES = 3000 };
    struct dtp_rng rng = {(uint64_t)_i};
    int64_t displs[SAMPLES];
    float bins[BINS] = {0}, right[BINS] = {0}, weights[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        displs[i] = dtp_between(&rng, 0, BINS - 1);
        weights[i] = 1.0F / (float)dtp_between(&rng, 1, 999);
        right[displs[i]] += weights[i];
    }
    pk_type *type;
    REQUIRE_OK(pk_type_indexed_block(SAMPLES, 1, displs, PK_FLOAT, &type));
    struct placed_job placed = {{weights, SAMPLES, PK_FLOAT, 0, bins, 1, keep(type)},
                                {(uint8_t *)weights, sizeof weights},
                                {(uint8_t *)bins, sizeof bins}};
    run_mirrored(&placed, 1, OPTIONS(.op = PK_SUM),
                 scenario_for(&rng, memory_number(_i), ON_GPU(0)));
    for (int i = 0; i < BINS; i++)
        REQUIRE(bins[i] == right[i], "bin %d has %a, not %a", i, bins[i], right[i]);
}
END_TEST

SUITE("gpu sums", {every_element_with_every_operation, OPS}, {structs_of_mixed_members, MIXTURES},
      {big_endian_elements_and_records, 6}, {big_endian_reductions, MIXTURES},
      {a_batch_of_unlike_big_endian_jobs, CALLS}, {elements_are_not_split_between_chunks, 6},
      {all_halves_round_correctly, 4}, {a_histogram_loses_no_update, MEMORIES})
