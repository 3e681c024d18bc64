/* Sweeps widths, strides and alignments, and prints where the speed falls furthest below that of
 * the neighbouring cases. `cliffs all` prints every case. */
#include <math.h>
#include <string.h>

#include "driver.h"

enum { PACKED_BYTES = 32 << 10, USER_BYTES = 80 << 20, CACHE_LINE = 64, ITERATIONS = 200 };
enum { MAX_CASES = 300, MAX_SPARSE_BLOCKS = 1024 };

/* The baseline is one memcpy for each block, which any datatype engine could do. */
enum { PACK, UNPACK, PACK_BY_MEMCPY, UNPACK_BY_MEMCPY, METHODS };

struct vector {
    int64_t width, stride, count;
    char *user, *packed;
    pk_type *type;
};

static void run(void *context, int which)
{
    const struct vector v = *(const struct vector *)context;
    if (which == PACK)
        pk_pack(v.user, 1, v.type, 0, v.packed, PACKED_BYTES);
    else if (which == UNPACK)
        pk_unpack(v.packed, PACKED_BYTES, v.user, 1, v.type, 0);
    else if (which == PACK_BY_MEMCPY)
        for (int64_t i = 0; i < v.count; i++)
            memcpy(v.packed + i * v.width, v.user + i * v.stride, (size_t)v.width);
    else
        for (int64_t i = 0; i < v.count; i++)
            memcpy(v.user + i * v.stride, v.packed + i * v.width, (size_t)v.width);
}

static char *user, *packed;
static bool prints_all;

/* For each direction, libpack's GB/s and its speed over memcpy's. */
struct result {
    int64_t value; /* of what is being swept */
    double rates[2], gains[2];
};

static struct result time_case(int64_t value, int64_t width, int64_t stride, int64_t shift)
{
    int64_t count = PACKED_BYTES / width;
    count = stride > 1024 && count > MAX_SPARSE_BLOCKS ? MAX_SPARSE_BLOCKS : count;
    struct vector v = {width, stride, count, user + shift, packed + shift * 3 % CACHE_LINE};
    v.type = layout_of("vector(%ld,%ld,%ld,byte)", count, width, stride);
    run(&v, PACK);
    for (int64_t i = 0; i < count; i++)
        require_same("a block", v.packed + i * width, v.user + i * stride, width);
    struct timings t = measure((struct trial){run, NULL, &v, METHODS, ITERATIONS});
    pk_type_unref(v.type);
    struct result result = {value};
    for (int d = PACK; d <= UNPACK; d++) {
        result.rates[d] = (double)(count * width) / t.of[d].median / 1e9;
        result.gains[d] = t.of[PACK_BY_MEMCPY + d].median / t.of[d].median;
    }
    return result;
}

static void print_worst(const char *sweep, const struct result *results, int count)
{
    for (int d = 0; d < 2; d++) {
        const struct result *steepest = results, *closest = results;
        double share = 1;
        for (const struct result *r = results; r < results + count; r++) {
            double beside =
                r == results || r == results + count - 1 ? 0 : fmin(r[-1].rates[d], r[1].rates[d]);
            if (r->rates[d] < share * beside)
                steepest = r, share = r->rates[d] / beside;
            closest = r->gains[d] < closest->gains[d] ? r : closest;
        }
        printf("%-34s %-7s %8.2f at %-6ld %8.2f at %ld\n", sweep, d ? "unpack" : "pack", share,
               steepest->value, closest->gains[d], closest->value);
    }
    for (const struct result *r = results; prints_all && r < results + count; r++)
        printf("    %6ld: %6.2f and %6.2f GB/s\n", r->value, r->rates[0], r->rates[1]);
}

int main(int argc, char **argv)
{
    static struct result results[MAX_CASES];
    char name[80];
    prints_all = argc > 1 && strcmp(argv[1], "all") == 0;
    user = make_buffer(USER_BYTES, NULL);
    packed = (char *)make_buffer((int64_t)2 * PACKED_BYTES, NULL) + 2048;
    print_machine();
    printf("%-42s %-18s %s\n", "Worst case of each sweep", "Over its neighbours",
           "Over memcpy by block");
    for (int64_t gap = 5; gap < 200; gap += 95) {
        for (int64_t width = 1; width <= MAX_CASES; width++)
            results[width - 1] = time_case(width, width, width + gap, 0);
        snprintf(name, sizeof name, "widths 1 to %d, gaps of %ld", MAX_CASES, gap);
        print_worst(name, results, MAX_CASES);
    }
    for (int64_t width = 4; width <= 256; width *= 4) {
        int count = 0;
        for (int64_t stride = 2 * width; stride <= 1 << 16; stride *= 2)
            results[count++] = time_case(stride, width, stride, 0);
        snprintf(name, sizeof name, "power-of-two strides, width %ld", width);
        print_worst(name, results, count);
        for (int64_t shift = 0; shift < CACHE_LINE; shift++)
            results[shift] = time_case(shift, width, 2 * width, shift);
        snprintf(name, sizeof name, "misalignments, width %ld", width);
        print_worst(name, results, CACHE_LINE);
    }
    return EXIT_SUCCESS;
}
