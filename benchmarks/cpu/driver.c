#include "driver.h"

#include <string.h>

enum { ITERATIONS = 2500 };

void *make_buffer(int64_t bytes, pk_type *element)
{
    void *buffer = allocate_pages(bytes);
    int64_t count = element ? bytes / pk_type_size(element) : bytes;
    for (int64_t i = 0; i < count; i++) {
        int value = (int)(i % 251);
        if (element == PK_DOUBLE)
            ((double *)buffer)[i] = value;
        else if (element == PK_FLOAT)
            ((float *)buffer)[i] = (float)value;
        else if (element == PK_INT)
            ((int *)buffer)[i] = value;
        else
            ((unsigned char *)buffer)[i] = (unsigned char)value;
    }
    return buffer;
}

void require_same(const char *name, const void *a, const void *b, int64_t bytes)
{
    if (memcmp(a, b, (size_t)bytes) != 0)
        fail("%s: the results differ", name);
}

void by_library(const struct job *j)
{
    pk_request *request;
    require(
        j->to_type
            ? pk_iunpack(j->from, j->bytes, j->to, 1, j->to_type, 0, j->options, NULL, &request)
            : pk_ipack(j->from, 1, j->from_type, 0, j->to, j->bytes, j->options, NULL, &request));
    require(pk_wait(&request));
}

struct comparison {
    struct job job;
    const struct column *columns;
};

static void run(void *context, int which)
{
    struct comparison *c = context;
    c->job.options = c->columns[which].options;
    c->columns[which].run(&c->job);
}

double compare(const char *name, struct job job, const struct column *columns)
{
    job.bytes = pk_type_size(job.from_type ? job.from_type : job.to_type);
    int64_t from_span = job.from_type ? span_of(job.from_type) : job.bytes;
    int64_t to_span = job.to_type ? span_of(job.to_type) : job.bytes;
    job.bounce = make_buffer(job.bytes, NULL);
    struct job jobs[2] = {job, job};
    for (int i = 0; i < 2; i++) {
        jobs[i].from = make_buffer(from_span, job.element);
        jobs[i].to = make_buffer(to_span, job.element);
        run(&(struct comparison){jobs[i], columns}, i);
    }
    require_same(name, jobs[0].from, jobs[1].from, from_span);
    require_same(name, jobs[0].to, jobs[1].to, to_span);
    free(jobs[1].from), free(jobs[1].to);

    struct trial trial = {run, NULL, &(struct comparison){jobs[0], columns}, 2, ITERATIONS};
    while (columns[trial.methods].run)
        trial.methods++;
    struct timings timings = measure(trial);
    for (int i = 0; i < timings.methods; i++)
        print_rate(columns[i].width, 1, job.bytes, timings.of[i].median);
    free(jobs[0].from), free(jobs[0].to), free(job.bounce);
    return timings.of[1].median / timings.of[0].median;
}
