/* Matrices by columns and arrays with permuted axes, which are not moved in stream order. */
#include "support/islands.h"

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

static const int64_t widths[] = {1, 2, 3, 4, 6, 8, 12, 16, 20, 24, 32, 40};

static const struct dtp_layout *bytes_of(int64_t width)
{
    return DTP_MAKE(&test_pool, DTP_CONTIGUOUS, .count = width, .element = dtp_basic("char"));
}

/* Strides are tight, padded, a power of two (so that rows share cache sets), or short enough to
 * overlap. Any but the unit stride may descend. */
static const struct dtp_layout *any_permutation(struct dtp_rng *rng, int64_t width, int64_t axes)
{
    const int64_t longest[] = {0, 0, 150, 36, 13};
    int64_t *shape = dtp_numbers(&test_pool, axes), *strides = dtp_numbers(&test_pool, axes);
    int64_t order[] = {0, 1, 2, 3}, stride = width;
    dtp_shuffle(rng, order, axes);
    for (int64_t i = 0; i < axes; i++) {
        shape[order[i]] = dtp_between(rng, 2, longest[axes]);
        strides[order[i]] = i > 0 && dtp_one_in(rng, 5) ? -stride : stride;
        stride *= shape[order[i]];
        int64_t choices[] = {stride, stride, stride + dtp_between(rng, 1, 40),
                             (stride + 4095) / 4096 * 4096, dtp_between(rng, 1, stride)};
        stride = choices[dtp_between(rng, 0, LENGTH(choices) - 1)];
    }
    return DTP_MAKE(&test_pool, DTP_NDARRAY, .count = axes, .shape = shape, .strides = strides,
                    .element = bytes_of(width));
}

START_TEST(permuted_axes)
{
    struct dtp_rng rng = {(uint64_t)_i};
    for (int round = 0; round < 45; round++)
        check_whole(&rng, any_permutation(&rng, widths[_i], 2 + round % 3), "permuted axes");
}
END_TEST

SUITE("transposes", {large_transposes, 6}, {permuted_axes, LENGTH(widths)})
