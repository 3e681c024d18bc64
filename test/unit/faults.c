/* Fails each allocation of the library in turn. The call must do without, or else say so, move
 * nothing, leak nothing, and work when it is repeated. */
#include <errno.h>
#include <pthread.h>

#include "support/failing_malloc.h"
#include "support/transfer.h"

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names */
typedef int thread_start(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);
thread_start __real_pthread_create, __wrap_pthread_create;

static bool threads_fail;

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                          void *argument)
{
    return threads_fail ? EAGAIN : __real_pthread_create(thread, attributes, run, argument);
}
/* NOLINTEND(bugprone-reserved-identifier) */

enum { ROOM = 1 << 20, BATCH = 40 };

struct scene {
    struct transfer transfer;
    const char *text;
    uint8_t *blob, *scratch, *untouched;
    pk_type *made;
};

static int64_t parse(struct scene *s)
{
    return pk_type_parse(s->text, -1, &s->made);
}

static int64_t deserialize(struct scene *s)
{
    return pk_type_deserialize(s->blob, ROOM, &s->made);
}

static int64_t serialize(struct scene *s)
{
    return pk_type_serialize(s->transfer.from.type, s->scratch, ROOM);
}

static int64_t describe(struct scene *s)
{
    return pk_type_describe(s->transfer.from.type, (char *)s->scratch, ROOM);
}

static int64_t prepare(struct scene *s)
{
    return pk_type_prepare(s->transfer.to.type, OPTIONS(.threads = 2));
}

static int64_t count_entries(struct scene *s)
{
    return pk_iov_count(s->transfer.from.count, s->transfer.from.type);
}

static int64_t pack(struct scene *s)
{
    const struct sample *from = &s->transfer.from;
    return pk_pack(from->base, from->count, from->type, 0, s->scratch, ROOM);
}

/* One real job among enough empty ones that the batch needs memory. */
static int64_t start(struct scene *s)
{
    pk_job jobs[BATCH] = {s->transfer.job};
    for (int i = 1; i < BATCH; i++)
        jobs[i] = (pk_job){.from_type = PK_EMPTY, .to_type = PK_EMPTY};
    pk_request *request;
    pk_status status = pk_start(jobs, BATCH, OPTIONS(.threads = 2), NULL, &request);
    return status == PK_OK ? pk_wait(&request) : status;
}

static int64_t (*const calls[])(struct scene *) = {parse,   deserialize,   serialize, describe,
                                                   prepare, count_entries, pack,      start};

/* Every attempt gets new types, so that none finds a plan that an earlier one left. */
static struct scene set_scene(uint64_t seed)
{
    struct dtp_rng rng = {seed};
    struct scene s = {any_transfer(&rng, seed == 1 ? 16384 : any_repeats(&rng), true)};
    struct sample *to = &s.transfer.to;
    s.text = text_of(s.transfer.from.type);
    s.blob = dtp_allocate(&to->pool, ROOM, 1);
    s.scratch = dtp_allocate(&to->pool, ROOM, 1);
    s.untouched = memcpy(dtp_allocate(&to->pool, to->bytes, 1), to->memory, (size_t)to->bytes);
    REQUIRE(pk_type_serialize(s.transfer.from.type, s.blob, ROOM) <= ROOM, "the blob is too long");
    return s;
}

/* Returns whether the call reached that allocation. */
static bool survives(int64_t (*call)(struct scene *), uint64_t seed, int64_t allocation)
{
    struct scene s = set_scene(seed);
    countdown = allocation;
    int64_t result = call(&s);
    bool reached = countdown == 0;
    countdown = 0;
    if (reached && result >= 0) { /* a kernel lacked its table, and a slower one did the work */
        REQUIRE(call == prepare || call == pack || call == start, "the failure was ignored");
    } else if (reached) {
        REQUIRE_ERROR(result, PK_ERR_NO_MEMORY, "out of memory");
        REQUIRE(!s.made && s.scratch[0] == 0 &&
                    !memcmp(s.transfer.to.memory, s.untouched, (size_t)s.transfer.to.bytes),
                "allocation %" PRId64 " failed after something was written", allocation);
        result = call(&s);
    }
    REQUIRE(result >= 0, "%s", pk_last_error());

    if (call == pack)
        REQUIRE(!memcmp(s.scratch, expected_stream(&s.transfer.from), (size_t)result), "%s",
                s.text);
    if (s.made)
        require_equivalent(&s.transfer.from, s.made);
    pk_type_unref(s.made);
    REQUIRE(start(&s) == PK_OK, "%s", pk_last_error());
    finish_transfer(&s.transfer);
    return reached;
}

/* Leaks are LeakSanitizer's to find, when each test ends. */
START_TEST(each_allocation_fails_in_turn)
{
    int64_t failures = 0;
    for (uint64_t seed = 1; seed <= 60; seed++)
        for (int64_t allocation = 1; survives(calls[_i], seed, allocation); allocation++)
            failures++;
    ck_assert_int_gt(failures, 30);
}
END_TEST

START_TEST(a_prepared_type_needs_no_memory)
{
    for (uint64_t seed = 2; seed < 50; seed++) {
        struct scene s = set_scene(seed);
        const pk_options *options = OPTIONS(.threads = 2);
        REQUIRE_OK(pk_type_prepare(s.transfer.from.type, options));
        REQUIRE_OK(pk_type_prepare(s.transfer.to.type, options));
        countdown = 1;
        bool worked = pack(&s) > 0 && count_entries(&s) > 0 &&
                      pk_cooperate(&s.transfer.job, options, &(pk_team){{0}}) == s.transfer.bytes;
        bool allocated = countdown == 0;
        countdown = 0;
        ck_assert(worked && !allocated);
        finish_transfer(&s.transfer);
    }
}
END_TEST

START_TEST(no_thread_to_be_had)
{
    uint8_t *from = noise(ROOM, 1), *to = noise(ROOM, 2);
    const pk_job job = {from, ROOM, PK_BYTE, 0, to, 1, type_of("contiguous(%d,char)", ROOM), 0};
    pk_request *request;
    threads_fail = true;
    REQUIRE_ERROR(pk_start(&job, 1, OPTIONS(.threads = 2), NULL, &request), PK_ERR_NO_MEMORY,
                  "cannot start a worker thread");
    ck_assert_int_eq(dtp_first_change(to, ROOM, 2), -1);

    /* With one worker, a job that wanted two is still done. */
    for (int threads = 1; threads <= 2; threads++) {
        threads_fail = threads == 2;
        dtp_fill(to, ROOM, 2);
        REQUIRE_OK(pk_start(&job, 1, OPTIONS(.threads = threads), NULL, &request));
        REQUIRE_OK(pk_wait(&request));
        ck_assert_int_eq(dtp_first_change(to, ROOM, 1), -1);
    }
}
END_TEST

SUITE("faults", {each_allocation_fails_in_turn, LENGTH(calls)}, {a_prepared_type_needs_no_memory},
      {no_thread_to_be_had})
