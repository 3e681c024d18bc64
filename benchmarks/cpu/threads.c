/* Packing and unpacking 64 MiB on two threads, beside the calling thread alone. */
#include "driver.h"

static void run(const struct job *job, int threads)
{
    pk_job move = job->from_type
                      ? (pk_job){job->from, 1, job->from_type, 0, job->to, job->bytes, PK_BYTE}
                      : (pk_job){job->from, job->bytes, PK_BYTE, 0, job->to, 1, job->to_type};
    pk_request *request;
    require(
        pk_start(&move, 1, &(pk_options){sizeof(pk_options), .threads = threads}, NULL, &request));
    require(pk_wait(&request));
}

static void alone(const struct job *job)
{
    run(job, 0);
}

static void on_two_threads(const struct job *job)
{
    run(job, 2);
}

int main(void)
{
    static const struct column columns[] = {{alone, 8}, {on_two_threads, 6}, {0}};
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
