/* Random windows of random layouts against the oracle, among unmapped pages. */
#include "support/guarded.h"
#include "support/islands.h"

enum { ROUNDS = 8, SAMPLES_PER_ROUND = 400 };

START_TEST(random_windows_among_unmapped_pages)
{
    struct dtp_rng rng = {(uint64_t)_i};
    for (int i = 0; i < SAMPLES_PER_ROUND; i++) {
        struct sample sample = any_sample(&rng, i % 2);
        const struct dtp_layout *one = sample.layout->element;
        require_bounds(sample.type, (struct bounds){one->size, one->lb, one->extent, one->true_lb,
                                                    one->true_extent});
        check_pack(&rng, &sample, any_window(&rng, sample.size));
        check_unpack(&rng, &sample, any_window(&rng, sample.size));
        free_sample(&sample);
    }
}
END_TEST

START_TEST(first_uses_of_random_layouts)
{
    struct dtp_rng rng = {(uint64_t)_i};
    for (int i = 0; i < SAMPLES_PER_ROUND; i++) {
        struct dtp_signature signature = dtp_random_signature(&rng);
        struct sample sample =
            sample_of(&rng, &signature, dtp_between(&rng, 1, i % 4 ? 40 : 400), i % 2);
        check_first_uses(&rng, &sample, sample.layout->element);
        free_sample(&sample);
    }
}
END_TEST

/* Lists that ascend closely, of runs and of records; some have one long gap. */
START_TEST(dense_lists)
{
    static const char *const elements[] = {"char", "short", "int", "double", "short_int"};
    struct dtp_rng rng = {(uint64_t)_i};
    for (int round = 0; round < 150; round++) {
        int64_t count = dtp_between(&rng, 2, 600),
                longest = round % 3 ? dtp_between(&rng, 1, 30) : 1;
        int64_t *lengths = dtp_numbers(&test_pool, count), *places = dtp_numbers(&test_pool, count);
        for (int64_t i = 0, end = -9; i < count; end = places[i] + lengths[i], i++) {
            lengths[i] = dtp_between(&rng, 1, longest);
            places[i] = end + (round % 5 == 0 && i == count / 2 ? 9000 : dtp_between(&rng, 0, 4));
        }
        check_whole(&rng,
                    DTP_MAKE(&test_pool, DTP_INDEXED, .count = count, .lengths = lengths,
                             .displacements = places, .element = dtp_basic(elements[_i])),
                    elements[_i]);
    }
}
END_TEST

/* Structs of unlike members that ascend closely, with too many runs to be written out. */
START_TEST(dense_sequences)
{
    struct dtp_rng rng = {(uint64_t)_i};
    for (int round = 0; round < 200; round++) {
        enum { MEMBERS = 4 };
        const struct dtp_layout *members[MEMBERS];
        int64_t places[MEMBERS], end = 0;
        for (int i = 0; i < MEMBERS; end = places[i] + members[i]->true_extent, i++) {
            int64_t length = dtp_between(&rng, 1, 5);
            members[i] = DTP_MAKE(&test_pool, DTP_HVECTOR, .count = dtp_between(&rng, 20, 60),
                                  .length = length, .stride = length + dtp_between(&rng, 1, 6),
                                  .element = dtp_basic("char"));
            places[i] = end + dtp_between(&rng, round % 8 ? 0 : -3, 70);
        }
        check_whole(&rng,
                    DTP_MAKE(&test_pool, DTP_STRUCT, .count = MEMBERS, .members = members,
                             .lengths = ((int64_t[]){1, 1, 1, 1}), .displacements = places),
                    "a dense sequence");
    }
}
END_TEST

/* Far enough apart, and enough of them, for the loops that prefetch; at one stride and at two. */
START_TEST(blocks_beyond_the_cache)
{
    static const int64_t widths[] = {1, 3, 8, 12, 24, 40, 64, 100, 128, 300};
    struct dtp_rng rng = {(uint64_t)_i};
    int64_t width = widths[_i], stride = 2 * width + 97, count = (5 << 19) / (width + 64);
    const struct dtp_layout *block =
        DTP_MAKE(&test_pool, DTP_CONTIGUOUS, .count = width, .element = dtp_basic("char"));
    int64_t inner = (int64_t[]){count, 3, 250}[_i % 3];
    for (int nests = 0; nests < 2; nests++, inner = inner == count ? 5 : count)
        check_whole(&rng,
                    DTP_MAKE(&test_pool, DTP_NDARRAY, .count = 2,
                             .shape = ((int64_t[]){count / inner, inner}),
                             .strides = ((int64_t[]){inner * stride + 5, nests ? -stride : stride}),
                             .element = block),
                    "far blocks");
}
END_TEST

START_TEST(blocks_that_share_cache_sets)
{
    struct dtp_rng rng = {1};
    for (int64_t width = 1; width < 70; width++)
        check_whole(&rng,
                    DTP_MAKE(&test_pool, DTP_HVECTOR, .count = dtp_between(&rng, 15, 60),
                             .length = width, .stride = 2048 * dtp_between(&rng, -2, 3),
                             .element = dtp_basic("char")),
                    "aliased blocks");
}
END_TEST

/* A few arrays that are packed as records. They may touch, overlap or descend. */
START_TEST(separate_arrays)
{
    static const char *const elements[] = {"char", "short", "int", "double", "c_double_complex"};
    struct dtp_rng rng = {(uint64_t)_i};
    const struct dtp_layout *element = dtp_basic(elements[_i]);
    for (int round = 0; round < 300; round++) {
        int64_t count = dtp_between(&rng, 8, 300), arrays = dtp_between(&rng, 2, 6);
        int64_t apart =
            round % 4 ? count * element->size + dtp_between(&rng, -2, 2) * dtp_between(&rng, 1, 9)
                      : dtp_between(&rng, 0, 9000);
        check_whole(&rng,
                    DTP_MAKE(&test_pool, DTP_NDARRAY, .count = 2,
                             .shape = ((int64_t[]){count, arrays}),
                             .strides = ((int64_t[]){element->size, round % 3 ? apart : -apart}),
                             .element = element),
                    "separate arrays");
    }
}
END_TEST

START_TEST(records_beyond_the_cache)
{
    struct dtp_rng rng = {(uint64_t)_i};
    const struct dtp_layout *record = DTP_MAKE(
        &test_pool, DTP_HINDEXED, .count = 3, .lengths = ((int64_t[]){_i ? 37 : 1, 7, 3}),
        .displacements = ((int64_t[]){0, _i ? 50 : 2, _i ? 80 : 11}), .element = dtp_basic("char"));
    check_whole(&rng, DTP_MAKE(&test_pool, DTP_CONTIGUOUS, .count = 100003, .element = record),
                "many records");
}
END_TEST

/* At a shorter stride, a wide load would take each of these in one go, and run over its end. */
START_TEST(small_structs_with_unmapped_pages_between_them)
{
    struct dtp_rng rng = {1};
    const struct dtp_layout *fields =
        DTP_MAKE(&test_pool, DTP_HINDEXED, .count = 2, .lengths = ((int64_t[]){1, 2}),
                 .displacements = ((int64_t[]){0, 3}), .element = dtp_basic("char"));
    for (int64_t count = 8; count < 48; count++)
        check_whole(&rng,
                    DTP_MAKE(&test_pool, DTP_HVECTOR, .count = count, .length = 1,
                             .stride = (count % 2 ? 2 : -2) * page_size(), .element = fields),
                    "small structs");
}
END_TEST

/* A seek in a long list starts from a guess, which lengths that drift or jump throw far off. */
START_TEST(windows_of_long_ragged_lists)
{
    enum { COUNT = 9001 };
    struct dtp_rng rng = {(uint64_t)_i};
    int64_t *lengths = dtp_numbers(&test_pool, COUNT), *places = dtp_numbers(&test_pool, COUNT);
    for (int64_t i = 0, end = 0; i < COUNT; end = places[i] + lengths[i], i++) {
        int64_t longest[] = {9, 2 + i / 200, 2 + (COUNT - i) / 200, i % 3000 == 2999 ? 90000 : 2};
        lengths[i] = dtp_between(&rng, 1, longest[_i]);
        places[i] = end + dtp_between(&rng, 1, 5);
    }
    const struct dtp_layout *list =
        DTP_MAKE(&test_pool, DTP_INDEXED, .count = COUNT, .lengths = lengths,
                 .displacements = places, .element = dtp_basic("char"));
    pk_type *type = keep(dtp_build(list));
    uint8_t *data = noise(list->true_lb + list->true_extent, 1);
    uint8_t *stream = dtp_allocate(&test_pool, list->size, 1);
    dtp_gather(list, (uintptr_t)data, stream);
    for (int64_t offset = 0; offset < list->size; offset++) {
        uint8_t packed[5];
        int64_t bytes = pk_pack(data, 1, type, offset, packed, sizeof packed);
        REQUIRE(bytes > 0 && memcmp(packed, stream + offset, (size_t)bytes) == 0,
                "wrong bytes at %" PRId64, offset);
    }
}
END_TEST

/* Bounds are first sought in 32 bits, around the first displacement. */
START_TEST(bounds_of_lists_that_lie_wide)
{
    const int64_t half = INT64_C(1) << 31, firsts[] = {0, -5, INT64_MAX / 2, INT64_MIN / 2};
    const int64_t distances[] = {half - 1, half, half + 1, 2 * half, 2 * half + 3, half << 9};
    for (int i = 0; i < 2 * LENGTH(distances) * 37; i++) {
        int64_t places[38], distance = distances[i / 2 % LENGTH(distances)];
        for (int j = 0; j < LENGTH(places); j++)
            places[j] = firsts[_i];
        places[1 + i % 37] += i % 2 ? distance : -distance;
        pk_type *type;
        REQUIRE_OK(pk_type_hindexed_block(LENGTH(places), 1, places, PK_BYTE, &type));
        int64_t low = firsts[_i] - (i % 2 ? 0 : distance);
        require_bounds(keep(type), (struct bounds){38, low, distance + 1, low, distance + 1});
    }
}
END_TEST

struct element_check {
    const struct sample *sample;
    int64_t start;
};

static void check_element(void *context, const struct dtp_layout *basic, int64_t at)
{
    (void)at;
    struct element_check *check = context;
    for (int64_t i = 0; i < basic->size; i++)
        REQUIRE(pk_type_element_start(check->sample->type, check->start + i) == check->start,
                "wrong start for byte %" PRId64 " of %s", check->start + i, check->sample->text);
    check->start += basic->size;
}

START_TEST(every_byte_knows_its_element)
{
    struct dtp_rng rng = {1};
    for (int i = 0; i < 200; i++) {
        struct sample sample = any_sample(&rng, true);
        dtp_walk_basics(sample.layout, check_element, &(struct element_check){&sample, 0});
        free_sample(&sample);
    }
}
END_TEST

SUITE("windows", {random_windows_among_unmapped_pages, ROUNDS},
      {small_structs_with_unmapped_pages_between_them}, {first_uses_of_random_layouts, 4},
      {dense_lists, 5}, {dense_sequences}, {blocks_that_share_cache_sets},
      {blocks_beyond_the_cache, 10}, {records_beyond_the_cache, 2}, {separate_arrays, 5},
      {windows_of_long_ragged_lists, 4}, {bounds_of_lists_that_lie_wide, 4},
      {every_byte_knows_its_element})
