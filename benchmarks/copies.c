/* A typed-to-typed copy of 8 MiB, beside a pack into a temporary and an unpack from it. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "harness.h"

static const char *const pairs[][2] = {
    {"vector(1048576,1,2,double)", "vector(1048576,1,2,double)"},
    {"vector(1048576,1,2,double)", "vector(32768,32,50,double)"},
    {"vector(699050,3,4,float)", "vector(139810,15,16,float)"},
    {"vector(209715,5,9,double)", "vector(1048575,1,3,double)"},
    {"vector(32768,32,50,double)", "vector(2048,512,640,double)"},
    {"subarray([104,104,104],[102,102,102],[1,1,1],double)",
     "subarray([110,110,110],[102,102,102],[4,4,4],double)"},
    {"contiguous(299593,struct([3,2],[0,16],[int,double]))",
     "contiguous(299593,struct([3,2],[20,0],[int,double]))"},
    {"ndarray([1448,1448],[4,5792],float)", "vector(1448,1448,1456,float)"},
};

struct job {
    pk_type *from_type, *to_type;
    void *from, *to, *temporary;
    int64_t bytes;
};

static void copy(void *context)
{
    const struct job *job = context;
    require_ok(pk_copy(job->from, 1, job->from_type, job->to, 1, job->to_type));
}

static void pack_then_unpack(void *context)
{
    const struct job *job = context;
    require_ok(pk_pack(job->from, 1, job->from_type, 0, job->temporary, job->bytes));
    require_ok(pk_unpack(job->temporary, job->bytes, job->to, 1, job->to_type, 0));
}

static double measure(const char *from, const char *to)
{
    struct job job = {make_type("%s", from), make_type("%s", to)};
    int64_t span = span_of(job.to_type);
    job.bytes = pk_type_size(job.from_type);
    job.from = make_buffer(span_of(job.from_type), PK_BYTE);
    job.temporary = make_buffer(job.bytes, PK_BYTE);
    void *right = job.to = make_buffer(span, PK_BYTE);
    pack_then_unpack(&job);
    job.to = make_buffer(span, PK_BYTE);
    copy(&job);
    require_same(from, job.to, right, span);

    double seconds[2], gigabytes = (double)job.bytes / 1e9;
    race((contender *[]){copy, pack_then_unpack}, 2, &job, seconds);
    printf("%s\n  to %-55s %7.1f %13.1f %6.2fx\n", from, to, gigabytes / seconds[0],
           gigabytes / seconds[1], seconds[1] / seconds[0]);
    free(right);
    free(job.to);
    free(job.temporary);
    free(job.from);
    pk_type_unref(job.to_type);
    pk_type_unref(job.from_type);
    return seconds[1] / seconds[0];
}

int main(void)
{
    enum { PAIRS = sizeof pairs / sizeof *pairs };
    double logs = 0;
    print_machine();
    printf("\n%-60s %7s %13s\n", "GB/s", "pk_copy", "pack + unpack");
    for (int i = 0; i < PAIRS; i++)
        logs += log(measure(pairs[i][0], pairs[i][1]));
    printf("%-82s %6.2fx\n", "geometric mean", exp(logs / PAIRS));
    return EXIT_SUCCESS;
}
