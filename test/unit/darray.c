/* Distributed arrays, against an oracle that asks of each element whose it is. */
#include "support/islands.h"

/* Often with gaps, an lb that is not 0, or an extent that is 0 or negative. */
static const struct dtp_layout *any_element(struct dtp_pool *pool, struct dtp_rng *rng)
{
    static const char *const names[] = {"char", "float", "double", "short_int"};
    const struct dtp_layout *basic = dtp_basic(names[dtp_between(rng, 0, LENGTH(names) - 1)]);
    int64_t *places = dtp_numbers(pool, 2);
    places[0] = dtp_between(rng, -9, 9), places[1] = dtp_between(rng, -30, 30);
    switch (dtp_between(rng, 0, 5)) {
    case 0:
        return DTP_MAKE(pool, DTP_RESIZED, .lb = places[0], .extent = places[1], .element = basic);
    case 1:
        return DTP_MAKE(pool, DTP_HINDEXED_BLOCK, .count = 2, .length = 1, .displacements = places,
                        .element = basic);
    case 2:
        return dtp_generate_darray(pool, rng, basic, 12);
    default:
        return basic;
    }
}

static pk_type *through_blob(pk_type *type)
{
    uint8_t blob[256];
    pk_type *copy;
    REQUIRE_OK(pk_type_deserialize(blob, pk_type_serialize(type, blob, sizeof blob), &copy));
    return keep(copy);
}

START_TEST(random_shares_have_the_oracles_bounds_and_bytes)
{
    struct dtp_rng rng = {(uint64_t)_i};
    int empty = 0;
    for (int i = 0; i < 500; i++) {
        struct dtp_pool pool = {0};
        const struct dtp_layout *element = any_element(&pool, &rng);
        const struct dtp_layout *l = dtp_generate_darray(&pool, &rng, element, i % 4 ? 400 : 5000);
        pk_type *type = keep(dtp_build(l));
        REQUIRE(type, "%s", pk_last_error());
        require_bounds(type, (struct bounds){l->size, 0, l->extent, l->true_lb, l->true_extent});

        const char *text = text_of(type);
        ck_assert_str_eq(text_of(type_of("%s", text)), text);
        ck_assert_str_eq(text_of(through_blob(type)), text);
        if (l->size > 0) {
            check_whole(&rng, l, text);
            check_whole(&rng, DTP_MAKE(&pool, DTP_CONTIGUOUS, .count = 2, .element = l), text);
        }
        empty += l->size == 0;
        dtp_empty(&pool);
    }
    ck_assert(empty > 20 && empty < 250);
}
END_TEST

/* Short last blocks on both axes, with too many runs for a plan to list. */
START_TEST(the_shares_of_all_ranks_make_up_the_array)
{
    enum { ROWS = 603, COLUMNS = 1207, BYTES = ROWS * COLUMNS, RANKS = 6 };
    uint8_t *array = noise(BYTES, 1), *sum = dtp_allocate(&test_pool, BYTES, 1);
    int64_t total = 0;
    for (int rank = 0; rank < RANKS; rank++) {
        pk_type *share = type_of("darray(%d,%d,[%d,%d],[cyclic,cyclic],[2,3],[3,2],uint8)", RANKS,
                                 rank, ROWS, COLUMNS);
        pk_job job = {array, 1, share, 0, sum, 1, share, 0};
        pk_request *request;
        int64_t moved;
        REQUIRE_OK(pk_start(&job, 1, OPTIONS(.op = PK_SUM, .threads = 2), &moved, &request));
        REQUIRE_OK(pk_wait(&request));
        total += moved;
    }
    ck_assert_int_eq(total, BYTES);
    ck_assert_mem_eq(sum, array, BYTES);
}
END_TEST

START_TEST(a_huge_array_has_a_small_plan)
{
    /* Along each axis, rank 0 has 500,000,000 pairs and then one more. */
    const int64_t side = 2000000001, owned = 1000000001;
    pk_type *type = type_of(
        "darray(4,0,[%" PRId64 ",%" PRId64 "],[cyclic,cyclic],[2,2],[2,2],char)", side, side);
    require_bounds(type, (struct bounds){owned * owned, 0, side * side, 0, side * side});
    ck_assert_int_lt(pk_type_plan(type, 1, NULL, 0), 16);

    struct iovec last[2];
    ck_assert_int_eq(pk_iov(NULL, 1, type, owned * owned - 3, 3, last, 2, NULL), 2);
    ck_assert((int64_t)last[0].iov_base == side * side - 5 && last[0].iov_len == 2);
    ck_assert((int64_t)last[1].iov_base == side * side - 1 && last[1].iov_len == 1);
}
END_TEST

#define MAX "9223372036854775807"

static const struct {
    const char *text;
    struct bounds bounds;
} extremes[] = {
    {"darray(2,0,[5],[cyclic],[" MAX "],[2],int)", {20, 0, 20, 0, 20}},
    {"darray(3,2,[5],[block],[" MAX "],[3],int)", {0, 0, 20, 0, 0}},
    {"darray(" MAX ",4,[5],[cyclic],[1],[" MAX "],int)", {4, 0, 20, 16, 4}},
    {"darray(2,1,[" MAX "],[block],[default],[2],char)",
     {INT64_MAX / 2, 0, INT64_MAX, INT64_MAX / 2 + 1, INT64_MAX / 2}},
    {"darray(1,0,[3],[none],[-7],[1],resized(int,-4,8))", {12, 0, 24, 0, 20}},
    {"darray(2,1,[1," MAX "],[block,none],[1,1],[2,1],resized(int,0,0))", {0}},
};

START_TEST(extreme_arguments_do_not_overflow)
{
    pk_type *type = type_of("%s", extremes[_i].text);
    require_bounds(type, extremes[_i].bounds);
    REQUIRE_OK(pk_type_prepare(type, NULL));
}
END_TEST

static const struct {
    const char *arguments;
    pk_status status;
    const char *message;
} mistakes[] = {
    {"-1,0,[4],[block],[2],[2],int", PK_ERR_ARGUMENT, "pk_type_darray: size is -1"},
    {"2,-1,[4],[block],[2],[2],int", PK_ERR_ARGUMENT, "rank is -1"},
    {"2,2,[4],[block],[2],[2],int", PK_ERR_ARGUMENT, "rank is 2; it must be less than size, 2"},
    {"2,0,[-4],[block],[2],[2],int", PK_ERR_ARGUMENT, "sizes[0] is -4"},
    {"0,0,[4],[block],[2],[0],int", PK_ERR_ARGUMENT, "grid[0] is 0; it must be at least 1"},
    {"2,0,[4],[none],[2],[2],int", PK_ERR_ARGUMENT, "grid[0] is 2; it must be 1 on an axis"},
    {"2,0,[4],[cyclic],[0],[2],int", PK_ERR_ARGUMENT, "blocks[0] is 0; it must be at least 1, or"},
    {"2,0,[4,5],[none,block],[1,2],[1,2],int", PK_ERR_ARGUMENT,
     "blocks[1] is 2; it must be at least 3 for 2 processes to cover 5"},
    {"5,0,[4,4],[block,block],[2,2],[2,3],int", PK_ERR_ARGUMENT, "size is 5, but the grid has 6"},
    {"1,0,[4,4],[block,block],[2,2],[" MAX "," MAX "],int", PK_ERR_ARGUMENT,
     "grid has more than " MAX},
    {"2,1,[" MAX "],[block],[" MAX "],[2],short", PK_ERR_OVERFLOW, "sizes [" MAX "]"},
    {"1,0,[" MAX "],[none],[1],[1],resized(int,0,0)", PK_ERR_OVERFLOW, "element of size 4"},
    {"2,1,[9],[block],[5],[2],hindexed([1],[9223372036854775800],char)", PK_ERR_OVERFLOW,
     "a bound overflows"},
};

START_TEST(a_mistake_is_named)
{
    char text[200];
    pk_type *type;
    snprintf(text, sizeof text, "darray(%s)", mistakes[_i].arguments);
    REQUIRE_ERROR(pk_type_parse(text, -1, &type), mistakes[_i].status, mistakes[_i].message);
}
END_TEST

START_TEST(so_is_one_that_text_cannot_make)
{
    const int64_t one[] = {1}, three[] = {3};
    pk_type *type = PK_INT;
    REQUIRE_ERROR(pk_type_darray(1, 0, 1, one, three, one, one, PK_ORDER_C, PK_INT, &type),
                  PK_ERR_ARGUMENT, "distributions[0] is 3; it must be PK_DISTRIBUTE_NONE,");
    ck_assert_ptr_null(type);
    REQUIRE_ERROR(pk_type_darray(1, 0, 1, one, one, one, NULL, PK_ORDER_C, PK_INT, &type),
                  PK_ERR_ARGUMENT, "grid is NULL");
    REQUIRE_ERROR(pk_type_darray(1, 0, 1, one, one, one, one, (pk_order)56, PK_INT, &type),
                  PK_ERR_ARGUMENT, "order is 56");
    REQUIRE_ERROR(pk_type_darray(1, 0, -1, one, one, one, one, PK_ORDER_C, PK_INT, &type),
                  PK_ERR_ARGUMENT, "ndims is -1");
    REQUIRE_ERROR(pk_type_darray(1, 0, 1, one, one, one, one, PK_ORDER_C, NULL, &type),
                  PK_ERR_ARGUMENT, "element is NULL");
}
END_TEST

SUITE("darray", {random_shares_have_the_oracles_bounds_and_bytes, 4},
      {the_shares_of_all_ranks_make_up_the_array}, {a_huge_array_has_a_small_plan},
      {extreme_arguments_do_not_overflow, LENGTH(extremes)}, {a_mistake_is_named, LENGTH(mistakes)},
      {so_is_one_that_text_cannot_make})
