/* Packing and unpacking 64 MiB on two threads, beside the calling thread alone. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "harness.h"

static const char *const layouts[] = {
    "vector(8388608,1,2,double)",           "vector(5592405,3,4,float)",
    "vector(262144,32,50,double)",          "contiguous(2396745,struct([3,2],[0,16],[int,double]))",
    "ndarray([4096,4096],[4,16400],float)",
};

static void run(const pk_job *job, int threads)
{
    pk_request *request;
    require_ok(pk_start(job, 1, &(pk_options){.size = sizeof(pk_options), .threads = threads}, NULL,
                        &request));
    require_ok(pk_wait(&request));
}

static void alone(void *job)
{
    run(job, 0);
}

static void on_two_threads(void *job)
{
    run(job, 2);
}

/* Prints both rates, and returns their ratio. */
static double measure(const char *name, pk_job job, int64_t span, int64_t bytes)
{
    void *right = job.to = make_buffer(span, PK_BYTE);
    alone(&job);
    job.to = make_buffer(span, PK_BYTE);
    double seconds[2], gigabytes = (double)bytes / 1e9;
    on_two_threads(&job);
    require_same(name, job.to, right, span);

    race((contender *[]){alone, on_two_threads}, 2, &job, seconds);
    printf("%8.1f %5.1f %5.2fx", gigabytes / seconds[0], gigabytes / seconds[1],
           seconds[0] / seconds[1]);
    free(job.to);
    free(right);
    return seconds[0] / seconds[1];
}

int main(void)
{
    enum { LAYOUTS = sizeof layouts / sizeof *layouts };
    double logs[2] = {0};
    print_machine();
    printf("\n%-54s%21s%21s\n", "GB/s on one thread and on two", "pack", "unpack");
    for (int i = 0; i < LAYOUTS; i++) {
        pk_type *type = make_type("%s", layouts[i]);
        int64_t span = span_of(type), bytes = pk_type_size(type);
        void *source = make_buffer(span, PK_BYTE);
        printf("%-54s", layouts[i]);
        logs[0] += log(
            measure(layouts[i], (pk_job){source, 1, type, 0, NULL, bytes, PK_BYTE}, bytes, bytes));
        logs[1] += log(
            measure(layouts[i], (pk_job){source, bytes, PK_BYTE, 0, NULL, 1, type}, span, bytes));
        putchar('\n');
        free(source);
        pk_type_unref(type);
    }
    printf("%-54s%20.2fx%20.2fx\n", "geometric mean", exp(logs[0] / LAYOUTS),
           exp(logs[1] / LAYOUTS));
    return EXIT_SUCCESS;
}
