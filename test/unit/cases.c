/* Inputs that broke other datatype engines, with the right values. */
#include <limits.h>

#include "support/guarded.h"
#include "support/sample.h"

/* The source holds a[k] = k, for negative k too. */
static const struct {
    const char *text;
    int64_t count;
    struct bounds bounds;
    int width; /* of a[k] */
    const char *packs;
} cases[] = {
    /* Empty types: no seed of a minimum leaks out, and nothing is refused. */
    {"contiguous(0,char)", 1, {0}, 1, ""},
    {"indexed([0],[0],double)", 1, {0}, 4, ""},
    {"hindexed([],[],char)", 1, {0}, 1, ""},
    {"hvector(0,1,8,int)", 1, {0}, 4, ""},
    {"vector(3,0,2,int)", 5, {0}, 4, ""},
    {"resized(empty,4,8)", 3, {0, 4, 8, 0, 0}, 4, ""},

    /* Size equals extent, and yet they are not contiguous. */
    {"indexed([2,2,2],[0,1,4],int)", 1, {24, 0, 24, 0, 24}, 4, "0 1 1 2 4 5"},
    {"contiguous(2,resized(contiguous(2,int),0,-8))", 1, {16, -8, 0, -8, 16}, 4, "0 1 -2 -1"},
    {"struct([1,1],[0,12],[vector(3,1,0,int),int])", 1, {16, 0, 16, 0, 16}, 4, "0 0 0 3"},
    {"indexed_block(1,[1,0],int)", 2, {8, 0, 8, 0, 8}, 4, "1 0 3 2"},

    {"resized(contiguous(4,int),0,4)", 2, {16, 0, 4, 0, 16}, 4, "0 1 2 3 1 2 3 4"},
    {"resized(contiguous(2,int),0,0)", 2, {8, 0, 0, 0, 8}, 4, "0 1 0 1"},
    {"indexed_block(16,[4],int)",
     2,
     {64, 16, 64, 16, 64},
     4,
     "4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32 33 34 35"},
    {"struct([1,1],[0,0],[double,resized(int,0,4)])", 1, {12, 0, 8, 0, 8}, 4, "0 1 0"},
    {"contiguous(3,resized(contiguous(4,char),6,-9))",
     1,
     {12, -12, 9, -18, 22},
     1,
     "0 1 2 3 -9 -8 -7 -6 -18 -17 -16 -15"},
    {"subarray([4,6],[2,3],[1,2],int)",
     2,
     {24, 0, 96, 32, 36},
     4,
     "8 9 10 14 15 16 32 33 34 38 39 40"},
    {"subarray([4,6],[2,3],[1,2],fortran,int)", 1, {24, 0, 96, 36, 40}, 4, "9 10 13 14 17 18"},
    {"ndarray([2,3],[4,-8],int)", 1, {24, -16, 24, -16, 24}, 4, "0 -2 -4 1 -1 -3"},
    {"ndarray([],[],int)", 2, {4, 0, 4, 0, 4}, 4, "0 1"},

    /* A complex number is aligned as its parts are. */
    {"struct([1,1],[0,4],[char,float_complex])", 0, {9, 0, 12, 0, 12}, 1, ""},
    {"struct([1,1],[0,8],[char,double_complex])", 0, {17, 0, 24, 0, 24}, 1, ""},
    {"struct([1,1],[0,16],[char,long_double_complex])", 0, {33, 0, 48, 0, 48}, 1, ""},
};

START_TEST(bounds_and_bytes)
{
    enum { MIDDLE = 64 };
    int ints[2 * MIDDLE];
    signed char bytes[2 * MIDDLE];
    for (int k = 0; k < 2 * MIDDLE; k++)
        bytes[k] = (signed char)(ints[k] = k - MIDDLE);

    pk_type *type = type_of("%s", cases[_i].text);
    require_bounds(type, cases[_i].bounds);
    union {
        int ints[MIDDLE];
        signed char bytes[MIDDLE];
    } packed;
    bool of_ints = cases[_i].width == 4;
    int64_t length = pk_pack(of_ints ? (void *)&ints[MIDDLE] : &bytes[MIDDLE], cases[_i].count,
                             type, 0, &packed, sizeof packed);

    char text[256] = "";
    for (int i = 0; i < length / cases[_i].width; i++)
        snprintf(text + strlen(text), sizeof text - strlen(text), "%s%d", i ? " " : "",
                 of_ints ? packed.ints[i] : packed.bytes[i]);
    ck_assert_int_eq(length, cases[_i].count * cases[_i].bounds.size);
    ck_assert_str_eq(text, cases[_i].packs);
}
END_TEST

START_TEST(empty_arrays_may_be_null)
{
    pk_type *type;
    REQUIRE_OK(pk_type_hindexed(0, NULL, NULL, PK_CHAR, &type));
    require_bounds(keep(type), (struct bounds){0});
    REQUIRE_OK(pk_type_struct(0, NULL, NULL, NULL, &type));
    require_bounds(keep(type), (struct bounds){0});
}
END_TEST

START_TEST(unpacking_into_nothing_writes_nothing)
{
    char target = 'a';
    ck_assert_int_eq(pk_unpack("b", 1, &target, 1, type_of("contiguous(0,char)"), 0), 0);
    ck_assert_int_eq(target, 'a');
}
END_TEST

START_TEST(a_window_may_end_inside_an_element)
{
    pk_type *type = type_of("struct([1,1],[0,8],[int,long])");
    char packed[8];
    int64_t actual;
    pk_request *request;
    ck_assert_int_eq(pk_pack("abcd....efghijkl", 1, type, 0, packed, 8), 8);
    ck_assert_mem_eq(packed, "abcdefgh", 8);
    REQUIRE_OK(pk_ipack("ABCD....EFGHIJKL", 1, type, 0, packed, 8,
                        OPTIONS(.flags = PK_WHOLE_ELEMENTS), &actual, &request));
    ck_assert_int_eq(actual, 4);
    ck_assert_mem_eq(packed, "ABCDefgh", 8);
}
END_TEST

START_TEST(unpacking_resumes_at_any_byte)
{
    enum { SIZE = 128, SPAN = 176 };
    pk_type *type = type_of("vector(4,2,3,double)");
    uint8_t *stream = noise(SIZE, 1), *right = noise(SPAN, 2);
    for (int64_t i = 0; i < SIZE; i++)
        right[i / 64 * 88 + i % 64 / 16 * 24 + i % 16] = stream[i];

    for (int64_t k = 0; k <= SIZE; k++) {
        uint8_t *to = noise(SPAN, 2);
        for (int half = _i; half < _i + 2; half++) {
            int64_t offset = half % 2 ? k : 0, bytes = half % 2 ? SIZE - k : k;
            ck_assert_int_eq(pk_unpack(stream + offset, bytes, to, 2, type, offset), bytes);
        }
        ck_assert_mem_eq(to, right, SPAN);
    }
}
END_TEST

START_TEST(tail_padding_is_not_touched)
{
    pk_type *type = type_of("struct([1,1,1],[0,8,16],[long,long,char])");
    struct guarded data = map_guarded(12593, true), packed = map_guarded(8925, true);
    dtp_fill(data.start, 12593, 1);
    ck_assert_int_eq(pk_pack(data.start, 525, type, 0, packed.start, INT64_MAX), 8925);
    ck_assert_mem_eq(packed.start + 8925 - 17, data.start + 12593 - 17, 17);
    ck_assert_int_eq(pk_unpack(packed.start, 8925, data.start, 525, type, 0), 8925);
    ck_assert_int_eq(dtp_first_change(data.start, 12593, 1), -1);
}
END_TEST

START_TEST(sizes_pass_32_bits)
{
    ck_assert_int_eq(pk_type_size(type_of("vector(3,%d,%d,char)", INT_MAX, INT_MAX)), 6442450941);
}
END_TEST

START_TEST(long_doubles_are_copied_as_bytes)
{
    uint8_t from[48], packed[32] = {0};
    memset(from, 0xAB, sizeof from);
    ck_assert_int_eq(pk_pack(from, 1, type_of("vector(2,1,2,long_double)"), 0, packed, 32), 32);
    ck_assert_mem_eq(packed, from, 32);
}
END_TEST

START_TEST(the_built_in_types_match_the_compiler)
{
    for (const struct dtp_layout *basic = dtp_basics; basic->name; basic++) {
        require_bounds(basic->builtin,
                       (struct bounds){basic->size, 0, basic->extent, 0, basic->true_extent});
        ck_assert_ptr_eq(type_of("%s", basic->name), basic->builtin);
        /* A byte after it is padded to its alignment. */
        pk_type *padded =
            type_of("struct([1,1,1],[0,%" PRId64 ",0],[%s,char,byte])", basic->extent, basic->name);
        ck_assert_int_eq(bounds_of(padded).extent, basic->extent + basic->alignment);
    }
}
END_TEST

SUITE("cases", {bounds_and_bytes, LENGTH(cases)}, {empty_arrays_may_be_null},
      {unpacking_into_nothing_writes_nothing}, {a_window_may_end_inside_an_element},
      {unpacking_resumes_at_any_byte, 2}, {tail_padding_is_not_touched}, {sizes_pass_32_bits},
      {long_doubles_are_copied_as_bytes}, {the_built_in_types_match_the_compiler})
