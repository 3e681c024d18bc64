/* Reductions while packing, unpacking and copying, against the oracle's arithmetic. */
#include <math.h>

#include "support/reduction.h"

static void require_undefined_op(pk_type *type, pk_op op)
{
    uint8_t *to = noise(256, 1);
    int64_t actual = 1;
    pk_request *request;
    REQUIRE_ERROR(
        pk_iunpack(noise(256, 2), 256, to, 1, type, 0, OPTIONS(.op = op), &actual, &request),
        PK_ERR_OPERATION, "means nothing for the type's");
    ck_assert_int_eq(actual, 0);
    ck_assert_int_eq(dtp_first_change(to, 256, 1), -1);
}

START_TEST(every_element_with_every_operation)
{
    struct dtp_rng rng = {(uint64_t)_i};
    pk_op op = (pk_op)(FIRST_OP + _i);
    for (const struct dtp_layout *basic = dtp_basics; basic->name; basic++) {
        struct dtp_signature signature = signature_of(basic->name);
        for (int i = 0; i < 20 && has_operation(basic, op); i++)
            check_reduction(&rng, &signature, any_repeats(&rng), OPTIONS(.op = op), run_on_host);
        if (!has_operation(basic, op))
            require_undefined_op(basic->builtin, op);
    }
}
END_TEST

START_TEST(structs_of_mixed_members)
{
    struct dtp_rng rng = {(uint64_t)_i};
    struct dtp_signature signature = signature_of(mixtures[_i].signature);
    for (int i = 0; i < 60; i++)
        check_reduction(&rng, &signature, 1 + any_repeats(&rng) / (1 + signature.size / 40),
                        OPTIONS(.op = mixtures[_i].op), run_on_host);
    for (int i = 0; i < 4; i++)
        check_reduction(&rng, &signature, 600000 / signature.size,
                        OPTIONS(.op = mixtures[_i].op, .threads = 2), run_on_host);
}
END_TEST

static void reduce_array(pk_type *type, pk_op op, void *to, const void *from, int64_t count)
{
    pk_request *request;
    REQUIRE_OK(pk_iunpack(from, INT64_MAX, to, count, type, 0, OPTIONS(.op = op), NULL, &request));
}

START_TEST(all_halves_round_correctly)
{
    check_all_halves(dtp_basic(_i % 2 ? "bf16" : "fp16"), _i / 2 ? PK_PROD : PK_SUM, run_on_host);
}
END_TEST

START_TEST(unsigned_integers_compare_as_unsigned)
{
    size_t width = (size_t)1 << _i / 2;
    uint8_t to[16] = {0}, from[16] = {0}, right[16];
    memset(to, 0xFF, width);
    memset(from + width, 0xFF, width);
    memset(right, _i % 2 ? 0xFF : 0, sizeof right);
    reduce_array(type_of("uint%zu", 8 * width), _i % 2 ? PK_MAX : PK_MIN, to, from, 2);
    ck_assert_mem_eq(to, right, 2 * width);
}
END_TEST

START_TEST(the_source_wins_over_a_nan_and_as_one)
{
    double to[2] = {NAN, 1};
    reduce_array(PK_DOUBLE, _i ? PK_MAX : PK_MIN, to, (double[]){2, NAN}, 2);
    ck_assert(to[0] == 2 && isnan(to[1]));
}
END_TEST

START_TEST(an_element_named_twice_is_updated_twice)
{
    int to[2] = {100, 200};
    reduce_array(type_of("indexed_block(1,[1,0,1,1],int)"), PK_SUM, to, (int[]){1, 2, 3, 4}, 1);
    ck_assert(to[0] == 102 && to[1] == 208);
}
END_TEST

START_TEST(invalid_reductions_are_refused)
{
    require_undefined_op(type_of("struct([1,1],[0,8],[int,double])"), PK_BAND);
    ck_assert_ptr_nonnull(
        strstr(pk_last_error(), "PK_BAND, which means nothing for the type's double"));
    /* A member of length 0 has no elements, so the operation need not suit it. */
    REQUIRE_OK(
        pk_type_prepare(type_of("struct([1,0],[0,8],[int,double])"), OPTIONS(.op = PK_BAND)));

    int to[2] = {0}, from[2] = {1, 1};
    pk_request *request;
    REQUIRE_ERROR(pk_iunpack(from, 4, to, 2, PK_INT, 2, OPTIONS(.op = PK_SUM), NULL, &request),
                  PK_ERR_ARGUMENT, "offset is 2, inside the element at 0");
    REQUIRE_ERROR(pk_start(&(pk_job){from, 2, PK_FLOAT, 0, to, 2, PK_INT, 0}, 1,
                           OPTIONS(.op = PK_SUM), NULL, &request),
                  PK_ERR_OPERATION, "different elements");
    ck_assert(to[0] == 0 && to[1] == 0);
}
END_TEST

START_TEST(two_typed_operands_must_match_in_order_and_phase)
{
    pk_type *int_first = type_of("struct([1,1],[0,4],[int,float])");
    pk_type *float_first = type_of("struct([1,1],[0,4],[float,int])");
    int to[4] = {0}, from[4] = {1, 0, 2, 0};
    pk_request *request;
    const pk_options *sum = OPTIONS(.op = PK_SUM);
    REQUIRE_ERROR(
        pk_start(&(pk_job){from, 2, int_first, 0, to, 2, float_first, 0}, 1, sum, NULL, &request),
        PK_ERR_OPERATION, "different elements");
    REQUIRE_ERROR(
        pk_start(&(pk_job){from, 2, int_first, 0, to, 2, int_first, 4}, 1, sum, NULL, &request),
        PK_ERR_OPERATION, "from_type at 0 and to_type at 4");
    REQUIRE_OK(
        pk_start(&(pk_job){from, 2, int_first, 0, to, 2, float_first, 4}, 1, sum, NULL, &request));
    ck_assert(to[0] == 0 && to[1] == 1 && to[2] == 0 && to[3] == 2);
    /* The signatures need match only within the window. */
    REQUIRE_OK(
        pk_start(&(pk_job){from, 1, int_first, 0, to, 1, PK_INT, 0}, 1, sum, NULL, &request));
    ck_assert_int_eq(to[0], 1);
}
END_TEST

SUITE("reductions", {two_typed_operands_must_match_in_order_and_phase},
      {every_element_with_every_operation, OPS}, {structs_of_mixed_members, MIXTURES},
      {all_halves_round_correctly, 4}, {unsigned_integers_compare_as_unsigned, 8},
      {the_source_wins_over_a_nan_and_as_one, 2}, {an_element_named_twice_is_updated_twice},
      {invalid_reductions_are_refused})
