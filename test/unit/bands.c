/* pk_copy() of a transpose, which goes through buffers that all threads share. */
#include <pthread.h>

#include "support/sample.h"

static const int64_t widths[] = {1, 2, 3, 4, 6, 8, 12, 16, 20, 24, 32, 40};

static const struct dtp_layout *bytes_of(int64_t width)
{
    return DTP_MAKE(&test_pool, DTP_CONTIGUOUS, .count = width, .element = dtp_basic("char"));
}

struct copy {
    pk_type *from_type, *to_type;
    const uint8_t *from, *right;
    uint8_t *to;
    int64_t to_bytes;
    bool is_right;
};

/* Between a matrix by columns and every other element of a vector. */
static struct copy copy_of(struct dtp_rng *rng, int64_t width, bool transposes_source)
{
    int64_t rows = dtp_between(rng, 150, 300), columns = dtp_between(rng, 30, 300);
    const struct dtp_layout *layouts[] = {
        DTP_MAKE(&test_pool, DTP_NDARRAY, .count = 2, .shape = ((int64_t[]){columns, rows}),
                 .strides = ((int64_t[]){width, (columns + 1) * width}),
                 .element = bytes_of(width)),
        DTP_MAKE(&test_pool, DTP_VECTOR, .count = rows * columns, .length = 1, .stride = 2,
                 .element = bytes_of(width))};
    const struct dtp_layout *from = layouts[!transposes_source], *to = layouts[transposes_source];
    uint8_t *source = noise(from->true_extent, dtp_random(rng)), *right = noise(to->true_extent, 1);
    uint8_t *stream = dtp_allocate(&test_pool, from->size, 1);
    dtp_gather(from, (uintptr_t)source, stream);
    dtp_scatter(to, (uintptr_t)right, stream, (struct dtp_run){0, to->size});
    return (struct copy){keep(dtp_build(from)),     keep(dtp_build(to)), source, right,
                         noise(to->true_extent, 1), to->true_extent,     true};
}

static void *repeat_copy(void *argument)
{
    struct copy *c = argument;
    for (int round = 0; round < 4; round++)
        c->is_right &=
            pk_copy(c->from, 1, c->from_type, c->to, 1, c->to_type) == pk_type_size(c->to_type) &&
            memcmp(c->to, c->right, (size_t)c->to_bytes) == 0;
    return NULL;
}

/* There are more threads than buffers. */
START_TEST(copies_by_many_threads)
{
    enum { THREADS = 2 * LENGTH(widths) };
    struct dtp_rng rng = {1};
    struct copy copies[THREADS];
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        copies[i] = copy_of(&rng, widths[i / 2], i % 2);
    for (int i = 0; i < THREADS; i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, repeat_copy, &copies[i]), 0);
    for (int i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
        REQUIRE(copies[i].is_right, "copy %d is wrong", i);
    }
}
END_TEST

SUITE("bands", {copies_by_many_threads})
