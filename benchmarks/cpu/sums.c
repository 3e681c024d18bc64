/* A strided sum of 64 KiB while unpacking and while packing, beside the hand-written loop. */
#include "driver.h"

enum { BYTES = 64 << 10 };

/* Blocks of `length` elements, `stride` elements apart. */
#define EACH_SHAPE(X, T)                                                                           \
    X(T, 1, 2) X(T, 1, 3) X(T, 3, 4) X(T, 1, 5) X(T, 1, 25) X(T, 5, 9) X(T, 32, 50)
#define EACH_CASE(X) EACH_SHAPE(X, int) EACH_SHAPE(X, float) EACH_SHAPE(X, double)

/* Every count is a constant. Sums of ints wrap, as the file is built with -fwrapv. */
#define LOOP(name, T, length, stride, statement)                                                   \
    static inline void name##_loop(const T from[restrict], T to[restrict])                         \
    {                                                                                              \
        for (size_t block = 0; block < BYTES / sizeof(T) / (length); block++)                      \
            for (size_t i = 0; i < (length); i++) {                                                \
                size_t strided = block * (stride) + i, packed = block * (length) + i;              \
                statement;                                                                         \
            }                                                                                      \
    }                                                                                              \
    static void name(const struct job *job)                                                        \
    {                                                                                              \
        name##_loop(job->from, job->to);                                                           \
    }

#define LOOPS(T, length, stride)                                                                   \
    LOOP(unpack_##T##_##length##_##stride, T, length, stride, to[strided] += from[packed])         \
    LOOP(pack_##T##_##length##_##stride, T, length, stride, to[packed] += from[strided])

EACH_CASE(LOOPS)

#define ROW(T, length, stride)                                                                     \
    {#T, length, stride, {unpack_##T##_##length##_##stride, pack_##T##_##length##_##stride}},

static const struct row {
    const char *element;
    int length, stride;
    method *loops[2];
} rows[] = {EACH_CASE(ROW)};

static const pk_options sum = {.size = sizeof sum, .op = PK_SUM};

int main(void)
{
    struct gains gains[2] = {0};
    print_machine();
    printf("\n%-16s%26s%27s\n", "SUM, GB/s", "unpack", "pack");
    printf("%-16s%12s %6s %7s%12s %6s\n", "", "libpack", "loop", "", "libpack", "loop");
    for (const struct row *row = rows; row < rows + LENGTH(rows); row++) {
        pk_type *element = layout_of("%s", row->element);
        pk_type *type =
            layout_of("vector(%ld,%d,%d,%s)", BYTES / pk_type_size(element) / row->length,
                      row->length, row->stride, row->element);
        struct job jobs[] = {{NULL, type, element}, {type, NULL, element}};
        printf("%-6s %2d of %-3d", row->element, row->length, row->stride);
        for (int i = 0; i < 2; i++) {
            const struct column columns[] = {{by_library, 12, &sum}, {row->loops[i], 7}, {0}};
            printf(" %6.2fx", add_gain(&gains[i], compare(row->element, jobs[i], columns), 1));
        }
        putchar('\n');
        pk_type_unref(type);
    }
    printf("%-16s%26.2fx%26.2fx\n", "geometric mean", geometric_mean(gains[0]),
           geometric_mean(gains[1]));
    return EXIT_SUCCESS;
}
