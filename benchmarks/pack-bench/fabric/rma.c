/* rma: rank 0 has a batch of accesses in flight to rank 1, with the layout on both sides. The
 * clock stops when all their bytes are in place. */
#include <inttypes.h>

#include "commands.h"
#include "network.h"

static const char *const names[OPERATIONS] = {"write", "read", "writedata"};

struct access {
    enum operation operation;
    int64_t batch;
    struct buffer buffer;
    pk_fabric_target target;
};

static pk_fabric_request *start(const struct access *a, int number)
{
    const struct pattern *p = &a->buffer.pattern;
    pk_fabric_request *request;
    if (a->operation == READ)
        check(pk_fabric_get(&a->target, a->buffer.base, p->count, p->type, chosen_method(),
                            &request));
    else if (a->operation == WRITE)
        check(pk_fabric_put(a->buffer.base, p->count, p->type, &a->target, chosen_method(),
                            &request));
    else
        check(pk_fabric_put_notify(a->buffer.base, p->count, p->type, &a->target, number,
                                   (uint32_t)number + 1, chosen_method(), &request));
    return request;
}

static void await_notices(int count)
{
    for (int i = 0; i < count; i++) {
        uint32_t value;
        check(pk_fabric_await(fabric, i, &value));
        if (value != (uint32_t)i + 1)
            fail("notice %d came with the value %" PRIu32, i, value);
    }
}

/* The target answers each batch of notices, so that none is overwritten before it is seen. */
static void run(void *context, int which)
{
    const struct access *a = context;
    pk_fabric_request *requests[MAX_BATCH];
    if (world.rank == 0) {
        for (int i = 0; i < a->batch; i++)
            requests[i] = start(a, i);
        finish_all(requests, a->batch);
        if (a->operation == WRITE_DATA)
            finish(start_receive(fabric, &empty_message, 1, 0, PK_FABRIC_AUTO));
    } else if (a->operation == WRITE_DATA) {
        await_notices((int)a->batch);
        finish(start_send(fabric, &empty_message, 0, 0, PK_FABRIC_AUTO));
    }
}

/* No barrier follows a write with a notice: the notice must mean that the bytes are there. */
static void validate(void *context, int which, uint64_t seed)
{
    const struct access *a = context;
    if (world.rank == (a->operation == READ))
        fill(&a->buffer, seed);
    barrier();
    if (world.rank == 0)
        finish(start(a, 0));
    if (a->operation != WRITE_DATA)
        barrier();
    else if (world.rank == 1)
        await_notices(1);
    if (world.rank < 2)
        verify(&a->buffer, seed, names[a->operation]);
    barrier();
}

struct timings measure_accesses(enum operation operation, int64_t batch, struct buffer buffer,
                                pk_fabric_segment *segment, int64_t usual_iterations)
{
    const struct pattern *p = &buffer.pattern;
    struct access a = {operation, batch, buffer, {segment, 1, -p->low, p->count, p->type}};
    return measure((struct trial){run, validate, &a, 1, usual_iterations, batch});
}

static void time_pattern(enum operation operation, struct pattern pattern)
{
    struct buffer buffer = make_buffer(pattern);
    pk_fabric_segment *segment;
    check(pk_fabric_expose(fabric, buffer.memory, pattern.span, &segment));
    report_methods(pattern.bytes, NULL, pattern.bytes,
                   measure_accesses(operation, settings.in_flight, buffer, segment,
                                    osu_iterations(pattern, 100)));
    check(pk_fabric_release(segment));
    free_buffer(&buffer);
}

void run_rma(void)
{
    pk_type *type = layout_or(EVERY_OTHER_DOUBLE);
    report_note("Window", "%" PRId64, settings.in_flight);
    for (enum operation operation = 0; operation < OPERATIONS; operation++) {
        if (settings.operation != ALL && settings.operation != operation)
            continue;
        report_table(names[operation], true, COLUMNS("Size", "Bandwidth (MB/s)", "Latency (us)"));
        for (struct sweep sweep = {0}; next_pattern(&sweep, type);)
            time_pattern(operation, sweep.pattern);
    }
}
