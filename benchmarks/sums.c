/* A strided sum of 64 KiB while unpacking and while packing, beside the hand-written loop. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "harness.h"

enum { BYTES = 64 << 10 };

struct job {
    pk_type *type;
    void *user, *packed;
};

/* Blocks of `length` elements, `stride` elements apart. */
#define EACH_SHAPE(X, T)                                                                           \
    X(T, 1, 2) X(T, 1, 3) X(T, 3, 4) X(T, 1, 5) X(T, 1, 25) X(T, 5, 9) X(T, 32, 50)
#define EACH_CASE(X) EACH_SHAPE(X, int) EACH_SHAPE(X, float) EACH_SHAPE(X, double)

/* Every count is a constant. Sums of ints wrap, as the file is built with -fwrapv. */
#define LOOP(name, T, length, stride, statement)                                                   \
    static inline void name##_##T##_##length##_##stride##_loop(T user[restrict],                   \
                                                               T packed[restrict])                 \
    {                                                                                              \
        for (size_t block = 0; block < BYTES / sizeof(T) / (length); block++)                      \
            for (size_t i = 0; i < (length); i++) {                                                \
                size_t there = block * (stride) + i, here = block * (length) + i;                  \
                statement;                                                                         \
            }                                                                                      \
    }                                                                                              \
    static void name##_##T##_##length##_##stride(void *job)                                        \
    {                                                                                              \
        name##_##T##_##length##_##stride##_loop(((struct job *)job)->user,                         \
                                                ((struct job *)job)->packed);                      \
    }

#define LOOPS(T, length, stride)                                                                   \
    LOOP(unpack, T, length, stride, user[there] += packed[here])                                   \
    LOOP(pack, T, length, stride, packed[here] += user[there])

EACH_CASE(LOOPS)

#define ROW(T, length, stride)                                                                     \
    {#T, length, stride, {unpack_##T##_##length##_##stride, pack_##T##_##length##_##stride}},

static const struct row {
    const char *element;
    int length, stride;
    contender *loops[2];
} rows[] = {EACH_CASE(ROW)};

static const pk_options sum = {.size = sizeof sum, .op = PK_SUM};

static void unpack_by_library(void *context)
{
    const struct job *job = context;
    pk_request *request;
    require_ok(pk_iunpack(job->packed, BYTES, job->user, 1, job->type, 0, &sum, NULL, &request));
}

static void pack_by_library(void *context)
{
    const struct job *job = context;
    pk_request *request;
    require_ok(pk_ipack(job->user, 1, job->type, 0, job->packed, BYTES, &sum, NULL, &request));
}

/* Prints both rates, and returns libpack's speed over the loop's. */
static double measure(const struct row *row, contender *library, contender *loop)
{
    pk_type *element = make_type("%s", row->element);
    pk_type *type =
        make_type("vector(%d,%d,%d,%s)", BYTES / (int)pk_type_size(element) / row->length,
                  row->length, row->stride, row->element);
    struct job jobs[2];
    for (int i = 0; i < 2; i++) {
        jobs[i] =
            (struct job){type, make_buffer(span_of(type), element), make_buffer(BYTES, element)};
        (i ? loop : library)(&jobs[i]);
    }
    require_same(row->element, jobs[0].user, jobs[1].user, span_of(type));
    require_same(row->element, jobs[0].packed, jobs[1].packed, BYTES);

    double seconds[2], gigabytes = (double)pk_type_size(type) / 1e9;
    race((contender *[]){library, loop}, 2, &jobs[0], seconds);
    printf("%12.1f %6.1f %6.2fx", gigabytes / seconds[0], gigabytes / seconds[1],
           seconds[1] / seconds[0]);
    for (int i = 0; i < 2; i++) {
        free(jobs[i].user);
        free(jobs[i].packed);
    }
    pk_type_unref(type);
    return seconds[1] / seconds[0];
}

int main(void)
{
    enum { ROWS = sizeof rows / sizeof *rows };
    double logs[2] = {0};
    print_machine();
    printf("\n%-16s%26s%27s\n", "SUM, GB/s", "unpack", "pack");
    printf("%-16s%12s %6s %7s%12s %6s\n", "", "libpack", "loop", "", "libpack", "loop");
    for (const struct row *row = rows; row < rows + ROWS; row++) {
        printf("%-6s %2d of %-3d", row->element, row->length, row->stride);
        logs[0] += log(measure(row, unpack_by_library, row->loops[0]));
        logs[1] += log(measure(row, pack_by_library, row->loops[1]));
        putchar('\n');
    }
    printf("%-16s%26.2fx%26.2fx\n", "geometric mean", exp(logs[0] / ROWS), exp(logs[1] / ROWS));
    return EXIT_SUCCESS;
}
