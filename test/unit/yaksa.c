/* The yaksa interface: what MPICH relies on, and the defects of yaksa that are not copied. */
#include <yaksa.h>

#include "support/suite.h"

#define T(name)      YAKSA_TYPE__##name
#define NUMBERS(...) ((intptr_t[]){__VA_ARGS__})
#define YES(call)    REQUIRE((call) == YAKSA_SUCCESS, "%s: %s", #call, pk_last_error())

/* Calls a constructor, and frees the result when the test ends. */
static yaksa_type_t made[64];
static int made_count;

#define MAKE(constructor, ...)                                                                     \
    (made_by(yaksa_type_create_##constructor(__VA_ARGS__, NULL, &made[made_count])))

static yaksa_type_t made_by(int code)
{
    YES(code);
    return made[made_count++];
}

static void __attribute__((destructor)) free_made(void)
{
    while (made_count > 0)
        yaksa_type_free(made[--made_count]);
}

static yaksa_type_t two_members(yaksa_type_t first, yaksa_type_t second, intptr_t at)
{
    return MAKE(struct, 2, NUMBERS(1, 1), NUMBERS(0, at), ((yaksa_type_t[]){first, second}));
}

static void require_measures(yaksa_type_t type, struct bounds right, uintptr_t entries)
{
    struct bounds got;
    uintptr_t size, counted;
    YES(yaksa_type_get_size(type, &size));
    YES(yaksa_type_get_extent(type, &got.lb, &got.extent));
    YES(yaksa_type_get_true_extent(type, &got.true_lb, &got.true_extent));
    YES(yaksa_iov_len(1, type, &counted));
    got.size = (int64_t)size;
    ck_assert_mem_eq(&got, &right, sizeof got);
    ck_assert_uint_eq(counted, entries);
}

START_TEST(built_in_handles_have_their_numbers_and_sizes)
{
    static const uint8_t sizes[] = {0, 1, 1, 1, 1, 4, 1, 2, 4, 8,  1, 2,  4,  8, 4,  4,  2, 2, 8,
                                    8, 8, 8, 1, 8, 8, 8, 1, 8, 8,  8, 1,  2,  4, 8,  1,  2, 4, 8,
                                    1, 8, 8, 8, 8, 8, 8, 4, 8, 16, 8, 16, 32, 8, 12, 12, 8, 6, 20};
    ck_assert(T(INT) == 14 && T(BYTE) == 38 && T(DOUBLE) == 46 && T(LONG_DOUBLE_INT) == 56);
    for (yaksa_type_t type = 0; type < LENGTH(sizes); type++) {
        uintptr_t size;
        YES(yaksa_type_free(type));
        YES(yaksa_type_get_size(type, &size));
        ck_assert_uint_eq(size, sizes[type]);
    }
    ck_assert_int_eq(yaksa_type_get_size(57, &(uintptr_t){0}), YAKSA_ERR__INTERNAL);
    require_measures(T(DOUBLE_INT), (struct bounds){12, 0, 16, 0, 12}, 1);
    require_measures(T(SHORT_INT), (struct bounds){6, 0, 8, 0, 8}, 2);
    require_measures(T(LONG_DOUBLE_INT), (struct bounds){20, 0, 32, 0, 20}, 1);
}
END_TEST

START_TEST(bounds_are_those_that_yaksa_gives)
{
    yaksa_type_t dup = MAKE(dup, T(INT)), five = MAKE(resized, T(INT), 0, 5);
    yaksa_type_t back = MAKE(resized, T(INT), 0, -4);
    require_measures(two_members(T(INT), T(UNSIGNED), 5), (struct bounds){8, 0, 9, 0, 9}, 2);
    require_measures(two_members(T(INT), dup, 5), (struct bounds){8, 0, 9, 0, 9}, 2);
    require_measures(two_members(T(INT), T(FLOAT), 5), (struct bounds){8, 0, 12, 0, 9}, 2);
    require_measures(two_members(T(INT), T(NULL), 21), (struct bounds){4, 0, 24, 0, 21}, 1);
    require_measures(two_members(T(CHAR), five, 4), (struct bounds){5, 0, 12, 0, 8}, 2);
    require_measures(two_members(T(DOUBLE), T(INT), 8), (struct bounds){12, 0, 16, 0, 12}, 1);
    require_measures(MAKE(contig, 3, back), (struct bounds){12, -8, 4, -8, 12}, 3);
    require_measures(MAKE(resized, T(NULL), 4, 8), (struct bounds){0, 4, 8, 0, 0}, 0);
}
END_TEST

START_TEST(every_constructor_gives_a_fresh_handle)
{
    const struct bounds same = {8, 4, 12, 4, 12};
    require_measures(MAKE(indexed, 2, NUMBERS(1, 1), NUMBERS(1, 3), T(INT)), same, 2);
    require_measures(MAKE(hindexed, 2, NUMBERS(1, 1), NUMBERS(4, 12), T(INT)), same, 2);
    require_measures(MAKE(indexed_block, 2, 1, NUMBERS(1, 3), T(INT)), same, 2);
    require_measures(MAKE(hindexed_block, 2, 1, NUMBERS(4, 12), T(INT)), same, 2);
    require_measures(MAKE(vector, 2, 1, 2, T(INT)), (struct bounds){8, 0, 12, 0, 12}, 2);
    require_measures(MAKE(hvector, 2, 1, 8, T(INT)), (struct bounds){8, 0, 12, 0, 12}, 2);
    require_measures(MAKE(subarray, 2, NUMBERS(4, 6), NUMBERS(2, 3), NUMBERS(1, 2),
                          YAKSA_SUBARRAY_ORDER__FORTRAN, T(INT)),
                     (struct bounds){24, 0, 96, 36, 40}, 3);
    MAKE(dup, T(NULL));
    MAKE(contig, 1, T(INT));
    MAKE(resized, T(INT), 0, 4);
    for (int i = 0; i < made_count; i++)
        ck_assert(made[i] > 56 && (i == 0 || made[i] != made[i - 1]));
}
END_TEST

START_TEST(a_type_without_data_is_null)
{
    MAKE(contig, 0, T(INT));
    MAKE(vector, 3, 1, 2, T(NULL));
    MAKE(hindexed, 0, NULL, NULL, T(CHAR));
    MAKE(indexed, 1, NUMBERS(0), NUMBERS(7), T(DOUBLE));
    MAKE(subarray, 0, NULL, NULL, NULL, YAKSA_SUBARRAY_ORDER__C, T(INT));
    two_members(T(NULL), T(NULL), 4);
    for (int i = 0; i < made_count; i++)
        ck_assert_uint_eq(made[i], T(NULL));
}
END_TEST

START_TEST(windows_end_on_whole_elements)
{
    yaksa_type_t type = two_members(T(INT), T(LONG), 8);
    char packed[] = "............", data[] = "abcd....efghijkl";
    uintptr_t actual;
    yaksa_request_t request = 1;
    YES(yaksa_ipack(data, 1, type, 0, packed, 8, &actual, NULL, YAKSA_OP__REPLACE, &request));
    ck_assert(actual == 4 && request == YAKSA_REQUEST__NULL);
    ck_assert_str_eq(packed, "abcd........");
    YES(yaksa_unpack("1234567", 7, data, 1, type, 4, &actual, NULL, YAKSA_OP__REPLACE));
    ck_assert_uint_eq(actual, 0);
    YES(yaksa_pack(data, 1, T(DOUBLE_INT), 0, packed, 11, &actual, NULL, YAKSA_OP__REPLACE));
    ck_assert_uint_eq(actual, 0);

    /* Where yaksa would abort: from inside an element, too many bytes, and past the end. */
    YES(yaksa_iunpack("123456789", UINTPTR_MAX, data, 1, type, 6, &actual, NULL, YAKSA_OP__REPLACE,
                      &request));
    ck_assert_uint_eq(actual, 6);
    ck_assert_str_eq(data, "abcd....ef123456");
    YES(yaksa_pack_stream(data, 1, type, 99, packed, 8, &actual, NULL, YAKSA_OP__REPLACE, NULL));
    ck_assert_uint_eq(actual, 0);
    YES(yaksa_unpack_stream("ABCDEFGHIJKL", 12, data, 1, type, 0, &actual, NULL, YAKSA_OP__REPLACE,
                            NULL));
    ck_assert_str_eq(data, "ABCD....EFGHIJKL");

    int completed = 0;
    YES(yaksa_request_test(request, &completed));
    YES(yaksa_request_wait(request));
    ck_assert_int_eq(completed, 1);
    ck_assert_int_eq(
        yaksa_pack(data, UINTPTR_MAX / 4, type, 0, packed, 8, &actual, NULL, YAKSA_OP__REPLACE),
        YAKSA_ERR__INTERNAL);
}
END_TEST

START_TEST(operations_have_their_numbers)
{
    static const uint8_t results[] = {200, 6, 206, 176, 1, 0, 1, 206, 0, 206, 6};
    static const yaksa_type_t types[] = {T(UINT8_T), T(UNSIGNED_CHAR), T(BYTE)};
    uint8_t to = 200, packed = 200;
    uintptr_t actual;
    YES(yaksa_unpack(&(uint8_t){6}, 1, &to, 1, types[_i % 3], 0, &actual, NULL, (yaksa_op_t)_i));
    YES(yaksa_pack(&(uint8_t){6}, 1, types[_i % 3], 0, &packed, 1, &actual, NULL, (yaksa_op_t)_i));
    ck_assert(to == results[_i] && packed == results[_i] && actual == 1);
}
END_TEST

START_TEST(an_operation_without_meaning_is_an_error)
{
    double to = 1;
    uintptr_t actual = 1;
    ck_assert_int_eq(
        yaksa_unpack(&(double){2}, 8, &to, 1, T(DOUBLE), 0, &actual, NULL, YAKSA_OP__BOR),
        YAKSA_ERR__NOT_SUPPORTED);
    ck_assert_int_eq(
        yaksa_unpack(&(double){2}, 8, &to, 1, T(DOUBLE), 0, &actual, NULL, YAKSA_OP__LAST),
        YAKSA_ERR__NOT_SUPPORTED);
    ck_assert(to == 1 && actual == 0);
    YES(yaksa_unpack(NULL, 0, NULL, 0, T(CHAR), 0, &actual, NULL, YAKSA_OP__SUM));

    int pair[] = {1, 2};
    YES(yaksa_unpack((int[]){10, 20}, 8, pair, 1, T(2INT), 0, &actual, NULL, YAKSA_OP__SUM));
    ck_assert(pair[0] == 11 && pair[1] == 22);
}
END_TEST

START_TEST(segment_lists_resume_at_any_entry)
{
    struct iovec iov[8];
    uintptr_t count, bytes;
    /* Two copies touch, but MPICH would take one entry for them to mean "dense". */
    YES(yaksa_iov_len(2, MAKE(vector, 2, 1, 2, T(INT)), &count));
    ck_assert_uint_eq(count, 4);
    YES(yaksa_iov_len(2, MAKE(contig, 3, T(INT)), &count));
    ck_assert_uint_eq(count, 1);

    YES(yaksa_iov(NULL, 3, T(SHORT_INT), 3, iov, 2, &count));
    ck_assert(count == 2 && iov[0].iov_base == (void *)12 && iov[0].iov_len == 4 &&
              iov[1].iov_base == (void *)16 && iov[1].iov_len == 2);
    YES(yaksa_iov(NULL, 3, T(SHORT_INT), 5, iov, UINTPTR_MAX, &count));
    ck_assert_uint_eq(count, 1);
    YES(yaksa_iov(NULL, 3, T(INT), 7, iov, 8, &count));
    ck_assert_uint_eq(count, 0);
    YES(yaksa_iov(NULL, 3, T(INT), 0, NULL, 0, &count));
    ck_assert_uint_eq(count, 0);

    YES(yaksa_iov_len_max(2, MAKE(vector, 3, 2, 4, T(INT)), 39, &count, &bytes));
    ck_assert(count == 4 && bytes == 32);
    YES(yaksa_iov_len_max(3, T(INT), 11, &count, &bytes));
    ck_assert(count == 0 && bytes == 0);
    YES(yaksa_iov_len_max(3, T(INT), UINTPTR_MAX, &count, &bytes));
    ck_assert(count == 1 && bytes == 12);
}
END_TEST

START_TEST(flattened_types_come_back)
{
    const yaksa_type_t types[] = {T(NULL), T(SHORT_INT), two_members(T(INT), T(UNSIGNED), 5),
                                  MAKE(resized, T(NULL), 4, 8)};
    static const struct bounds bounds[] = {{0}, {6, 0, 8, 0, 8}, {8, 0, 9, 0, 9}, {0, 4, 8, 0, 0}};
    uintptr_t size;
    YES(yaksa_flatten_size(types[_i], &size));
    uint8_t *blob = noise((int64_t)size + 1, 0) + 1;
    YES(yaksa_flatten(types[_i], blob));
    yaksa_type_t copy = made_by(yaksa_unflatten(&made[made_count], blob));
    memset(blob, 0, size);
    require_measures(copy, bounds[_i], bounds[_i].size ? 2 : 0);
    ck_assert(_i == 0 ? copy == T(NULL) : copy > 56);
    ck_assert_int_eq(yaksa_unflatten(&copy, blob), YAKSA_ERR__INTERNAL);
}
END_TEST

/* MPICH reads a peer's blocks one by one, unless the flattened type is too long for a header. */
START_TEST(only_types_of_short_blocks_are_flattened_past_a_header)
{
    enum { HEADER = 800 };
    const struct {
        yaksa_type_t type;
        bool is_padded;
    } cases[] = {{MAKE(vector, 512, 32, 64, T(DOUBLE)), true},
                 {MAKE(vector, 512, 32, 32, T(DOUBLE)), false},   /* contiguous */
                 {MAKE(vector, 8, 32, 64, T(DOUBLE)), false},     /* short */
                 {MAKE(vector, 8, 1024, 2048, T(DOUBLE)), false}, /* long blocks */
                 {MAKE(vector, 4096, 1, 2, T(DOUBLE)), false}};   /* never read so */
    yaksa_type_t type = cases[_i].type;
    uintptr_t length, size, size_of_copy;
    YES(yaksa_flatten_size(type, &length));
    ck_assert_int_eq(length >= HEADER, cases[_i].is_padded);

    uint8_t *blob = noise((int64_t)length + 1, 0), *again = noise((int64_t)length, 1);
    uint8_t past_end = blob[length];
    YES(yaksa_flatten(type, blob));
    YES(yaksa_flatten(type, again));
    ck_assert_mem_eq(blob, again, length);
    ck_assert_uint_eq(blob[length], past_end);
    YES(yaksa_type_get_size(made_by(yaksa_unflatten(&made[made_count], blob)), &size_of_copy));
    YES(yaksa_type_get_size(type, &size));
    ck_assert_uint_eq(size_of_copy, size);
}
END_TEST

START_TEST(a_driver_that_this_build_lacks_is_refused)
{
    const char *name = (const char *[]){"hip", "ze", "cuda"}[_i];
    int wanted = _i == 2 && pk_gpu() != PK_GPU_NOT_BUILT ? YAKSA_SUCCESS : YAKSA_ERR__NOT_SUPPORTED;
    int from[] = {1, 0, 2}, to[2] = {0};
    yaksa_type_t type = MAKE(vector, 2, 1, 2, T(INT));
    yaksa_info_t info;
    uintptr_t actual;
    YES(yaksa_info_create(&info));
    ck_assert_int_eq(
        yaksa_info_keyval_append(info, "yaksa_gpu_driver", name, (unsigned)strlen(name)), wanted);
    ck_assert_int_eq(yaksa_pack(from, 1, type, 0, to, sizeof to, &actual, info, YAKSA_OP__REPLACE),
                     wanted);
    ck_assert_int_eq(yaksa_unpack_stream(to, sizeof to, from, 1, type, 0, &actual, info,
                                         YAKSA_OP__REPLACE, NULL),
                     wanted);
    ck_assert(from[2] == 2 && to[1] == (wanted == YAKSA_SUCCESS ? 2 : 0));
    ck_assert_int_eq(yaksa_init(info), wanted);
    YES(yaksa_finalize());
    YES(yaksa_info_free(info));
}
END_TEST

START_TEST(set_up_nests_and_repeats)
{
    yaksa_info_t info;
    YES(yaksa_info_create(&info));
    YES(yaksa_info_keyval_append(info, "yaksa_gpu_driver", "nogpu", 6));
    YES(yaksa_info_keyval_append(info, "yaksa_seq_iov_pack_threshold", (void *)16384, 8));
    YES(yaksa_init(info));
    for (int round = 0; round < 2; round++) {
        char packed = 0;
        uintptr_t actual;
        YES(yaksa_init(NULL));
        YES(round == 0 ? yaksa_finalize() : YAKSA_SUCCESS);
        YES(yaksa_pack("x", 1, T(CHAR), 0, &packed, 1, &actual, info, YAKSA_OP__REPLACE));
        ck_assert_int_eq(packed, 'x');
        YES(yaksa_finalize());
    }
    YES(yaksa_info_free(info));
}
END_TEST

SUITE("yaksa", {built_in_handles_have_their_numbers_and_sizes}, {bounds_are_those_that_yaksa_gives},
      {every_constructor_gives_a_fresh_handle}, {a_type_without_data_is_null},
      {windows_end_on_whole_elements}, {operations_have_their_numbers, YAKSA_OP__LAST},
      {an_operation_without_meaning_is_an_error}, {segment_lists_resume_at_any_entry},
      {flattened_types_come_back, 4}, {only_types_of_short_blocks_are_flattened_past_a_header, 5},
      {a_driver_that_this_build_lacks_is_refused, 3}, {set_up_nests_and_repeats})
