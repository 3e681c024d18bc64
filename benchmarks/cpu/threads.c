/* Packing and unpacking 64 MiB on two threads, beside the calling thread alone. */
#include "driver.h"

int main(void)
{
    static const pk_options two = {sizeof two, .threads = 2};
    static const struct column columns[] = {{by_library, 8}, {by_library, 6, &two}, {0}};
    struct gains gains[2] = {0};
    timer_options.iterations = 25; /* too few would fit in the timer's budget */
    print_machine();
    printf("\n%-54s%21s%21s\n", "GB/s on one thread and on two", "pack", "unpack");
    for (const char *const *text = large_layouts; *text; text++) {
        pk_type *type = layout_of("%s", *text);
        struct job jobs[] = {{.from_type = type}, {.to_type = type}};
        printf("%-54s", *text);
        for (int i = 0; i < 2; i++)
            printf(" %5.2fx", add_gain(&gains[i], 1 / compare(*text, jobs[i], columns), 1));
        putchar('\n');
        pk_type_unref(type);
    }
    printf("%-54s%20.2fx%20.2fx\n", "geometric mean", geometric_mean(gains[0]),
           geometric_mean(gains[1]));
    return EXIT_SUCCESS;
}
