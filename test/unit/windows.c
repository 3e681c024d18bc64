/* Random windows of random layouts against the oracle. Every page that holds none of a window's
 * bytes is unmapped, and a source is read-only, so a stray access is a crash. */
#include <sys/mman.h>

#include "support/guarded.h"
#include "support/sample.h"

enum { ROUNDS = 8, SAMPLES_PER_ROUND = 400 };

/* The displacement of each byte of the stream. */
static void note_places(void *context, struct dtp_run run)
{
    int64_t **next = context;
    for (int64_t i = 0; i < run.bytes; i++)
        *(*next)++ = run.offset + i;
}

/* A copy of a sample's data in which only the pages of one window can be reached. */
struct islands {
    struct guarded memory;
    uint8_t *lowest, *base;
};

static struct islands make_islands(struct dtp_rng *rng, struct sample *sample,
                                   struct dtp_run window, int protection)
{
    int64_t *places = dtp_numbers(&sample->pool, sample->size), *next = places, page = page_size();
    dtp_walk(sample->layout, note_places, &next);
    places += window.offset;

    /* Puts the window's lowest byte, its highest or some other at the edge of a page. */
    int64_t low = places[0], high = places[0], true_lb = sample->layout->true_lb;
    for (int64_t i = 0; i < window.bytes; i++) {
        low = places[i] < low ? places[i] : low;
        high = places[i] > high ? places[i] : high;
    }
    int64_t some = places[dtp_between(rng, 0, window.bytes - 1)];
    int64_t edge = (int64_t[]){low, high + 1, some, some + 1}[dtp_between(rng, 0, 3)];

    struct islands islands = {map_guarded(sample->layout->true_extent + page, false)};
    islands.lowest = islands.memory.pages + page - 1 - (edge - true_lb + page - 1) % page;
    islands.base = (uint8_t *)((uintptr_t)islands.lowest - (uintptr_t)true_lb);
    memcpy(islands.lowest, (void *)(sample->expected_base + (uintptr_t)true_lb),
           (size_t)sample->layout->true_extent);

    int page_bits = __builtin_ctzll((uint64_t)page);
    bool *open = dtp_allocate(&sample->pool, islands.memory.page_bytes / page, sizeof *open);
    mprotect(islands.memory.pages, (size_t)islands.memory.page_bytes, PROT_NONE);
    for (int64_t i = 0; i < window.bytes; i++) {
        int64_t number = (islands.lowest - islands.memory.pages + places[i] - true_lb) >> page_bits;
        if (!open[number])
            mprotect(islands.memory.pages + number * page, (size_t)page, protection);
        open[number] = true;
    }
    return islands;
}

/* Moves a window by any of the calls that can. All must do the same, and leave no request. */
static int64_t move_somehow(struct dtp_rng *rng, pk_job job, bool packs)
{
    const pk_options *choices[] = {NULL, OPTIONS(.flags = 0),
                                   OPTIONS(.from = {PK_MEMORY_HOST}, .to = {PK_MEMORY_HOST})};
    const pk_options *options = choices[dtp_between(rng, 0, 2)];
    int64_t call = dtp_between(rng, 0, 2), moved = -1;
    if (call == 0)
        return packs ? pk_pack(job.from, job.from_count, job.from_type, job.from_offset, job.to,
                               job.to_count)
                     : pk_unpack(job.from, job.from_count, job.to, job.to_count, job.to_type,
                                 job.to_offset);
    pk_request *request = (pk_request *)&job;
    if (call == 1)
        REQUIRE_OK(pk_start(&job, 1, options, &moved, &request));
    else if (packs)
        REQUIRE_OK(pk_ipack(job.from, job.from_count, job.from_type, job.from_offset, job.to,
                            job.to_count, options, &moved, &request));
    else
        REQUIRE_OK(pk_iunpack(job.from, job.from_count, job.to, job.to_count, job.to_type,
                              job.to_offset, options, &moved, &request));
    REQUIRE(!request, "host work left a request");
    return moved;
}

static void check_pack(struct dtp_rng *rng, struct sample *s, struct dtp_run window)
{
    struct islands data = make_islands(rng, s, window, PROT_READ);
    struct guarded packed = map_guarded(window.bytes, dtp_one_in(rng, 2));
    pk_job job = {data.base, s->count, s->type, window.offset, packed.start, window.bytes, PK_BYTE};
    int64_t moved = move_somehow(rng, job, true);
    REQUIRE(moved == window.bytes, "%" PRId64 ": %s", moved, pk_last_error());

    uint8_t *right = dtp_allocate(&s->pool, packed.page_bytes, 1);
    memcpy(right + (packed.start - packed.pages), expected_stream(s) + window.offset,
           (size_t)moved);
    REQUIRE(dtp_first_difference(packed.pages, right, packed.page_bytes) < 0,
            "wrong pack of %" PRId64 " bytes at %" PRId64 " of %s", moved, window.offset, s->text);
    unmap_guarded(packed);
    unmap_guarded(data.memory);
}

/* The layout may overlap itself, and the oracle writes in stream order. */
static void check_unpack(struct dtp_rng *rng, struct sample *s, struct dtp_run window)
{
    struct islands data = make_islands(rng, s, window, PROT_READ | PROT_WRITE);
    struct guarded packed = map_guarded(window.bytes, dtp_one_in(rng, 2));
    uint8_t *stream = dtp_allocate(&s->pool, s->size, 1);
    dtp_fill(stream, s->size, dtp_random(rng));
    memcpy(packed.start, stream + window.offset, (size_t)window.bytes);
    mprotect(packed.pages, (size_t)packed.page_bytes, PROT_READ);
    pk_job job = {packed.start, window.bytes, PK_BYTE, 0,
                  data.base,    s->count,     s->type, window.offset};
    int64_t moved = move_somehow(rng, job, false);
    REQUIRE(moved == window.bytes, "%" PRId64 ": %s", moved, pk_last_error());

    dtp_scatter(s->layout, s->expected_base, stream, window);
    mprotect(data.memory.pages, (size_t)data.memory.page_bytes, PROT_READ);
    REQUIRE(memcmp(data.lowest, (void *)(s->expected_base + (uintptr_t)s->layout->true_lb),
                   (size_t)s->layout->true_extent) == 0,
            "wrong unpack of %" PRId64 " bytes at %" PRId64 " of %s", moved, window.offset,
            s->text);
    unmap_guarded(packed);
    unmap_guarded(data.memory);
}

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

/* A type's first use makes its plan, so each direction gets a new type. */
static void check_first_uses(struct dtp_rng *rng, struct sample *s, const struct dtp_layout *one)
{
    for (int packs = 0; packs < 2; packs++) {
        pk_type_unref(s->type);
        s->type = dtp_build(one);
        (packs ? check_pack : check_unpack)(rng, s, (struct dtp_run){0, s->size});
    }
}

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

/* On first use, with the best kernels, and in some windows. */
static void check_whole(struct dtp_rng *rng, const struct dtp_layout *layout, const char *text)
{
    struct sample s = {.layout = layout, .count = 1, .size = layout->size, .text = text};
    uint8_t *data = dtp_allocate(&s.pool, layout->true_extent, 1);
    dtp_fill(data, layout->true_extent, dtp_random(rng));
    s.expected_base = (uintptr_t)data - (uintptr_t)layout->true_lb;
    check_first_uses(rng, &s, layout);
    REQUIRE_OK(pk_type_prepare(s.type, NULL));
    for (int i = 0; i < (s.size < 20000 ? 4 : 1); i++) {
        struct dtp_run window = i == 0 ? (struct dtp_run){0, s.size} : any_window(rng, s.size);
        check_pack(rng, &s, window);
        check_unpack(rng, &s, window);
    }
    free_sample(&s);
}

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

/* Large enough to go by blocks that are fetched ahead, and no multiple of one. */
START_TEST(large_transposes)
{
    static const char *const elements[] = {
        "char", "short", "int", "double", "c_double_complex", "double_int"};
    struct dtp_rng rng = {(uint64_t)_i};
    const struct dtp_layout *element = dtp_basic(elements[_i]);
    int64_t rows = 1100 / element->size + 301, columns = 1500 / element->size + 203;
    check_whole(&rng,
                DTP_MAKE(&test_pool, DTP_NDARRAY, .count = 2, .shape = ((int64_t[]){columns, rows}),
                         .strides = ((int64_t[]){element->extent, (columns + 1) * element->extent}),
                         .element = element),
                elements[_i]);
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
      {small_structs_with_unmapped_pages_between_them}, {large_transposes, 6},
      {first_uses_of_random_layouts, 4}, {dense_lists, 5}, {dense_sequences},
      {blocks_beyond_the_cache, 10}, {records_beyond_the_cache, 2}, {separate_arrays, 5},
      {every_byte_knows_its_element})
