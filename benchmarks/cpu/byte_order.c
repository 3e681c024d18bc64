/* Each family packed and unpacked big-endian, as a share of its speed in native order. */
#include <string.h>

#include "driver.h"

static const pk_options big_endian = {sizeof big_endian, .flags = PK_BIG_ENDIAN};

/* Moves the data there and back in big-endian order, which must leave it as it was. */
static void check(const char *name, pk_type *type, void *data, void *packed)
{
    int64_t bytes = pk_type_size(type);
    void *before = allocate_pages(bytes), *after = allocate_pages(bytes);
    require(pk_pack(data, 1, type, 0, before, bytes));
    by_library(&(struct job){type, .bytes = bytes, .from = data, packed, .options = &big_endian});
    require(pk_unpack(memset(after, 0, (size_t)bytes), bytes, data, 1, type, 0));
    by_library(&(struct job){NULL, type, .bytes = bytes, packed, data, .options = &big_endian});
    require(pk_pack(data, 1, type, 0, after, bytes));
    require_same(name, before, after, bytes);
    free(before), free(after);
}

static void run(void *job, int swaps)
{
    ((struct job *)job)->options = swaps ? &big_endian : NULL;
    by_library(job);
}

static void time_family(const struct family *family, long size, struct gains gains[2])
{
    pk_type *type = family_layout(family, size);
    int64_t bytes = pk_type_size(type), lb, span;
    require(pk_type_true_extent(type, &lb, &span));
    char *memory = make_buffer(span, NULL), *data = memory - lb, *packed = make_buffer(bytes, NULL);
    check(family->name, type, data, packed);
    struct job jobs[] = {{type, .bytes = bytes, .from = data, packed},
                         {NULL, type, .bytes = bytes, packed, data}};
    for (int i = 0; i < 2; i++) {
        struct timings t = measure((struct trial){run, NULL, &jobs[i], 2, 1000});
        print_rate(8, 1, bytes, t.of[1].median);
        printf(" %4.2f", add_gain(&gains[i], t.of[0].median / t.of[1].median, 1));
    }
    free(memory), free(packed);
    pk_type_unref(type);
}

int main(void)
{
    enum { SIZES = 3 };
    static const long sizes[SIZES] = {4 << 10, 64 << 10, 8 << 20};
    struct gains gains[SIZES][2] = {0};
    print_machine();
    printf("\n%-20s%26s%26s%26s\n", "GB/s, and share", "4 KiB: pack, unpack", "64 KiB", "8 MiB");
    for (const struct family *family = families; family->name; family++) {
        if (strcmp(family->element, "char") == 0)
            continue; /* there is nothing to swap */
        printf("%-20s", family->name);
        for (int i = 0; i < SIZES; i++)
            time_family(family, sizes[i], gains[i]);
        putchar('\n');
    }
    printf("%-20s", "geometric mean");
    for (int i = 0; i < 2 * SIZES; i++)
        printf("%13.2f", geometric_mean(gains[i / 2][i % 2]));
    putchar('\n');
    return EXIT_SUCCESS;
}
