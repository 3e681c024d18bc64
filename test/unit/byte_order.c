/* PK_BIG_ENDIAN, against an oracle that reverses one number at a time. */
#include "support/guarded.h"
#include "support/reduction.h"

#define BIG_ENDIAN_WITH(...) OPTIONS(.flags = PK_BIG_ENDIAN, __VA_ARGS__)

START_TEST(every_element)
{
    struct dtp_rng rng = {(uint64_t)_i};
    for (const struct dtp_layout *basic = dtp_basics; basic->name; basic++) {
        struct dtp_signature signature = signature_of(basic->name);
        for (int i = 0; i < 40; i++)
            check_reduction(&rng, &signature, any_repeats(&rng), BIG_ENDIAN_WITH(), run_on_host);
    }
}
END_TEST

START_TEST(random_records)
{
    struct dtp_rng rng = {(uint64_t)_i};
    for (int i = 0; i < 500; i++) {
        struct dtp_signature signature = dtp_random_signature(&rng);
        check_reduction(&rng, &signature, any_repeats(&rng), BIG_ENDIAN_WITH(), run_on_host);
    }
}
END_TEST

/* Unlike elements of one width, and records around the length of a span and of a bounce buffer. */
static const char *const records[] = {
    "int:2+float",
    "c_complex+int+2int",
    "double+long:3+c_double_complex",
    "short+fp16:2",
    "double:31+int+short:2",
    "double:32+char",
    "int:900+double:1500+short:3",
    "char:5000+short_int:700+float:3000",
};

START_TEST(chosen_records)
{
    struct dtp_rng rng = {(uint64_t)_i};
    struct dtp_signature signature = signature_of(records[_i]);
    for (int i = 0; i < 60; i++)
        check_reduction(&rng, &signature, 1 + any_repeats(&rng) / (1 + signature.size / 40),
                        BIG_ENDIAN_WITH(), run_on_host);
    for (int i = 0; i < 3; i++)
        check_reduction(&rng, &signature, 600000 / signature.size, BIG_ENDIAN_WITH(.threads = 2),
                        run_on_host);
}
END_TEST

START_TEST(with_a_reduction)
{
    struct dtp_rng rng = {(uint64_t)_i};
    struct dtp_signature signature = signature_of(mixtures[_i].signature);
    for (int i = 0; i < 40; i++)
        check_reduction(&rng, &signature, 1 + any_repeats(&rng) / (1 + signature.size / 40),
                        BIG_ENDIAN_WITH(.op = mixtures[_i].op), run_on_host);
}
END_TEST

/* ---- A layout for each way to swap, between unmapped pages ---- */

#define RECORD "struct([1,1,1],[0,4,16],[char,int,double])"

static const struct {
    const char *layout;
    int64_t widths[9]; /* of the numbers, over and over */
} layouts[] = {
    {"contiguous(5001,short)", {2}},
    {"contiguous(900,struct([1,1,1],[0,8,12],[double,int,int]))", {8, 4, 4}},
    {"contiguous(900," RECORD ")", {1, 4, 8}},
    {"vector(300,3,5," RECORD ")", {1, 4, 8}},
    {"vector(30,70,75," RECORD ")", {1, 4, 8}},
    {"indexed_block(1,[9,2,5,0,14,30,21]," RECORD ")", {1, 4, 8}},
    {"ndarray([40,30],[24,960]," RECORD ")", {1, 4, 8}},
    {"ndarray([3,200],[6,18],struct([1,1],[0,2],[short,int]))", {2, 4}},
    {"ndarray([2,200],[6,12],resized(struct([1,1],[0,2],[short,int]),0,6))", {2, 4}},
    {"contiguous(90,resized(struct([3,1,3,1],[0,30,32,90],[char,short,int,double]),0,104))",
     {1, 1, 1, 2, 4, 4, 4, 8}},
    {"vector(900,1,-3,float)", {4}},
    {"vector(90,1,256,double)", {8}},
    {"vector(40,300,301,double)", {8}},
    {"hvector(40,37,301,long_double)", {16}},
    {"vector(9000,1,40,double)", {8}},
    {"ndarray([300,3],[900,120],double)", {8}},
    {"ndarray([70,50],[2,140],short)", {2}},
    {"ndarray([70,512],[4,2048],float)", {4}},
    {"ndarray([33,50],[16,560],double_complex)", {8}},
    {"ndarray([33,50,3],[12,400,4],float)", {4}},
    {"ndarray([9,20,30],[8,2400,80],double)", {8}},
    {"ndarray([3,500],[2,6],short)", {2}},
    {"ndarray([4,500],[4,16],float)", {4}},
    {"ndarray([2,500],[8,16],complex)", {4}},
    {"indexed([2,1,3,1,2,5,1,1,4,2,1,3],[0,3,5,9,11,14,20,22,24,29,32,34],int)", {4}},
    {"hindexed([2,1,3,1,2,5,1,1],[0,9,14,27,33,42,63,69],int)", {4}},
    {"indexed([90,3,70,200],[400,0,100,180],double)", {8}},
    {"hvector(50,1,900,indexed([20,1,30],[0,25,70],double))", {8}},
};

static void reverse_numbers(uint8_t *stream, int64_t bytes, const int64_t *widths)
{
    for (const int64_t *width = widths; bytes > 0; width = width[1] ? width + 1 : widths) {
        for (int64_t low = 0, high = *width - 1; low < high; low++, high--) {
            uint8_t byte = stream[low];
            stream[low] = stream[high];
            stream[high] = byte;
        }
        stream += *width, bytes -= *width;
    }
}

static void swap_job(pk_job job)
{
    run_on_host(&(struct placed_job){job}, BIG_ENDIAN_WITH());
}

START_TEST(each_way_stays_within_its_buffers)
{
    pk_type *type = type_of("%s", layouts[_i / 2].layout);
    struct bounds b = bounds_of(type);
    struct guarded data = map_guarded(b.true_extent, _i % 2), packed = map_guarded(b.size, _i % 2);
    uint8_t *base = data.start - b.true_lb;

    for (uint64_t use = 0; use < 3; use++) { /* a node's second use binds it */
        uint8_t *before = noise(b.true_extent, use), *right = noise(b.size, 9);
        memcpy(data.start, before, (size_t)b.true_extent);
        swap_job((pk_job){base, 1, type, 0, packed.start, b.size, PK_BYTE});
        pk_pack(base, 1, type_of("%s", layouts[_i / 2].layout), 0, right, b.size);
        reverse_numbers(right, b.size, layouts[_i / 2].widths);
        REQUIRE(memcmp(packed.start, right, (size_t)b.size) == 0, "packing differs");

        uint8_t *stream = noise(b.size, use + 5);
        memcpy(packed.start, stream, (size_t)b.size);
        swap_job((pk_job){packed.start, b.size, PK_BYTE, 0, base, 1, type});
        reverse_numbers(stream, b.size, layouts[_i / 2].widths);
        pk_unpack(stream, b.size, before - b.true_lb, 1, type_of("%s", layouts[_i / 2].layout), 0);
        REQUIRE(memcmp(data.start, before, (size_t)b.true_extent) == 0, "unpacking differs");
    }
    unmap_guarded(data), unmap_guarded(packed);
}
END_TEST

/* ---- Known values, and mistakes ---- */

START_TEST(the_most_significant_byte_comes_first)
{
    const struct {
        int16_t small;
        double large;
    } record = {0x0102, -2.5};
    uint8_t packed[10];
    swap_job((pk_job){&record, 1, type_of("struct([1,1],[0,8],[int16,double])"), 0, packed, 10,
                      PK_BYTE});
    ck_assert_mem_eq(packed, "\x01\x02\xC0\x04\0\0\0\0\0\0", 10);
}
END_TEST

START_TEST(mistakes_move_nothing)
{
    int to[2] = {0}, from[2] = {1, 1};
    pk_request *request;
    REQUIRE_ERROR(pk_iunpack(from, 4, to, 2, PK_INT, 2, BIG_ENDIAN_WITH(), NULL, &request),
                  PK_ERR_ARGUMENT, "a big-endian window must start on an element");
    REQUIRE_ERROR(pk_start(&(pk_job){from, 4, PK_SHORT, 0, to, 2, PK_INT, 0}, 1, BIG_ENDIAN_WITH(),
                           NULL, &request),
                  PK_ERR_OPERATION, "different elements");
    ck_assert(to[0] == 0 && to[1] == 0);

    pk_team team = {0};
    pk_job job = {from, 2, PK_INT, 0, to, 8, PK_BYTE};
    ck_assert_int_eq(pk_cooperate(&job, BIG_ENDIAN_WITH(), &team), 8);
    REQUIRE_ERROR(pk_cooperate(&job, NULL, &team), PK_ERR_ARGUMENT, "op 0 and PK_BIG_ENDIAN;");
    ck_assert(to[0] == 1 << 24 && to[1] == 1 << 24);
}
END_TEST

SUITE("byte order", {every_element, 2}, {random_records, 4}, {chosen_records, LENGTH(records)},
      {with_a_reduction, MIXTURES}, {each_way_stays_within_its_buffers, 2 * LENGTH(layouts)},
      {the_most_significant_byte_comes_first}, {mistakes_move_nothing})
