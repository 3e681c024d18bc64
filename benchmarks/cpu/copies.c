/* A typed-to-typed copy of 8 MiB, beside a pack into a bounce buffer and an unpack from it. */
#include "driver.h"

static void copy(const struct job *job)
{
    require(pk_copy(job->from, 1, job->from_type, job->to, 1, job->to_type));
}

static void pack_then_unpack(const struct job *job)
{
    require(pk_pack(job->from, 1, job->from_type, 0, job->bounce, job->bytes));
    require(pk_unpack(job->bounce, job->bytes, job->to, 1, job->to_type, 0));
}

int main(void)
{
    static const struct column columns[] = {{copy, 8}, {pack_then_unpack, 14}, {0}};
    struct gains gains = {0};
    print_machine();
    printf("\n%-60s %7s %13s\n", "GB/s", "pk_copy", "pack + unpack");
    for (int i = 0; layout_pairs[i][0]; i++) {
        const char *from = layout_pairs[i][0], *to = layout_pairs[i][1];
        struct job job = {layout_of("%s", from), layout_of("%s", to)};
        printf("%s\n  to %-55s", from, to);
        printf(" %6.2fx\n", add_gain(&gains, compare(from, job, columns), 1));
        pk_type_unref(job.from_type), pk_type_unref(job.to_type);
    }
    printf("%-82s %6.2fx\n", "geometric mean", geometric_mean(gains));
    return EXIT_SUCCESS;
}
