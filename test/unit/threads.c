/* The library's workers, and callers' threads that share types. */
#include <dirent.h>
#include <fenv.h>
#include <pthread.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/transfer.h"

enum { LARGE = 8 * PK_THREADED_BYTES, MAX_WORKERS = 64 };

/* A line of /proc/self/task/ID/status, after its label. */
static const char *status_of(long thread, const char *label)
{
    static char line[4096];
    snprintf(line, sizeof line, "/proc/self/task/%ld/status", thread);
    FILE *file = fopen(line, "r");
    while (file && fgets(line, sizeof line, file) && strncmp(line, label, strlen(label)) != 0)
        continue;
    if (file)
        fclose(file);
    return line + strlen(label);
}

/* Finds the threads of this process that have a name, or all of them. */
static int find_threads(const char *name, long *ids)
{
    int count = 0;
    DIR *tasks = opendir("/proc/self/task");
    ck_assert_ptr_nonnull(tasks);
    for (struct dirent *entry; (entry = readdir(tasks)) && count < MAX_WORKERS;) {
        ids[count] = strtol(entry->d_name, NULL, 10);
        count += ids[count] > 0 && (!name || strstr(status_of(ids[count], "Name:"), name));
    }
    closedir(tasks);
    return count;
}

/* Packs every other byte. */
static pk_request *start_pack(const uint8_t *from, uint8_t *packed, int64_t bytes, int threads)
{
    pk_type *type;
    pk_request *request;
    REQUIRE_OK(pk_type_vector(bytes, 1, 2, PK_BYTE, &type));
    REQUIRE_OK(
        pk_ipack(from, 1, type, 0, packed, bytes, OPTIONS(.threads = threads), NULL, &request));
    pk_type_unref(type);
    return request;
}

static bool is_packed(const uint8_t *from, const uint8_t *packed, int64_t bytes)
{
    for (int64_t i = 0; i < bytes; i++)
        if (packed[i] != from[2 * i])
            return false;
    return true;
}

/* By polling, so that the caller does none of the work. */
static bool pack_on_workers(int threads)
{
    uint8_t *from = noise(2 * (int64_t)LARGE, 1), *packed = noise(LARGE, 2);
    for (pk_request *request = start_pack(from, packed, LARGE, threads); request; sched_yield())
        REQUIRE_OK(pk_test(&request));
    return is_packed(from, packed, LARGE);
}

START_TEST(no_thread_is_started_unasked_or_for_little_work)
{
    long ids[MAX_WORKERS];
    int before = find_threads(NULL, ids);
    uint8_t *from = noise(2 * (int64_t)LARGE, 1), *packed = noise(LARGE, 2);
    ck_assert_ptr_null(start_pack(from, packed, LARGE, 0));
    ck_assert_ptr_null(start_pack(from, packed, PK_THREADED_BYTES - 1, 4));
    ck_assert(is_packed(from, packed, LARGE));
    ck_assert_int_eq(find_threads(NULL, ids), before);
}
END_TEST

/* pk_test() does no work, so only another thread can have done it. */
START_TEST(work_runs_behind_the_caller_and_outlives_its_type)
{
    uint8_t *from = noise(2 * (int64_t)LARGE, 1), *packed = noise(LARGE, 2);
    pk_request *request = start_pack(from, packed, LARGE, 1);
    ck_assert_ptr_nonnull(request);
    while (request)
        REQUIRE_OK(pk_test(&request));
    ck_assert(is_packed(from, packed, LARGE));
}
END_TEST

START_TEST(workers_stay_inside_the_callers_mask_and_block_signals)
{
    cpu_set_t allowed, one, workers;
    ck_assert_int_eq(sched_getaffinity(0, sizeof allowed, &allowed), 0);
    ck_assert(pack_on_workers(1));

    /* The worker exists already, with the whole mask. It must follow a caller to a narrower one. */
    size_t cpu = 0;
    while (!CPU_ISSET(cpu, &allowed))
        cpu++;
    CPU_ZERO(&one);
    CPU_SET(cpu, &one);
    ck_assert_int_eq(sched_setaffinity(0, sizeof one, &one), 0);
    ck_assert(pack_on_workers(8));

    long ids[MAX_WORKERS];
    ck_assert_int_eq(find_threads("libpack", ids), 1);
    ck_assert_int_eq(sched_getaffinity((pid_t)ids[0], sizeof workers, &workers), 0);
    ck_assert(CPU_EQUAL(&workers, &one));
    unsigned long long blocked = strtoull(status_of(ids[0], "SigBlk:"), NULL, 16);
    ck_assert(blocked >> (SIGINT - 1) & blocked >> (SIGALRM - 1) & 1);
}
END_TEST

/* Destinations that overlap themselves are among these, and must come out in stream order. */
START_TEST(large_random_batches)
{
    enum { JOBS = 3 };
    struct dtp_rng rng = {(uint64_t)_i};
    for (int round = 0; round < 4; round++) {
        struct transfer transfers[JOBS];
        pk_job jobs[JOBS];
        for (int i = 0; i < JOBS; i++) {
            transfers[i] = any_transfer(&rng, i == 1 ? 12 : 30000, round % 2);
            jobs[i] = transfers[i].job;
        }
        pk_request *request;
        REQUIRE_OK(pk_start(jobs, JOBS, OPTIONS(.threads = 1 + _i), NULL, &request));
        memset(jobs, 0, sizeof jobs);
        REQUIRE_OK(pk_wait(&request));
        ck_assert_ptr_null(request);
        for (int i = 0; i < JOBS; i++)
            finish_transfer(&transfers[i]);
    }
}
END_TEST

START_TEST(an_overlapping_destination_is_not_split)
{
    enum { ROW = 1024, ROWS = 16384 };
    int *ones = dtp_allocate(&test_pool, (int64_t)ROW * ROWS, sizeof(int)), sums[ROW] = {0};
    for (int i = 0; i < ROW * ROWS; i++)
        ones[i] = 1;
    pk_request *request;
    REQUIRE_OK(pk_iunpack(ones, INT64_MAX, sums, 1, type_of("vector(%d,%d,0,int)", ROWS, ROW), 0,
                          OPTIONS(.op = PK_SUM, .threads = 4), NULL, &request));
    REQUIRE_OK(pk_wait(&request));
    for (int i = 0; i < ROW; i++)
        REQUIRE(sums[i] == ROWS, "sum %d is %d", i, sums[i]);
}
END_TEST

START_TEST(workers_round_as_the_submitter_does)
{
    enum { COUNT = LARGE / sizeof(float) };
    static float to[COUNT], from[COUNT];
    for (int upward = 1; upward >= 0; upward--) {
        for (int i = 0; i < COUNT; i++)
            to[i] = 1, from[i] = 0x1p-30F;
        pk_request *request;
        fesetround(upward ? FE_UPWARD : FE_TONEAREST);
        REQUIRE_OK(pk_iunpack(from, LARGE, to, COUNT, PK_FLOAT, 0,
                              OPTIONS(.op = PK_SUM, .threads = 1), NULL, &request));
        while (request)
            REQUIRE_OK(pk_test(&request));
        ck_assert(to[0] == (upward ? 0x1.000002p0F : 1) && to[COUNT - 1] == to[0]);
    }
}
END_TEST

START_TEST(a_child_of_fork_finds_its_requests_done_and_gets_new_workers)
{
    uint8_t *from = noise(16 * (int64_t)LARGE, 1), *packed = noise(8 * (int64_t)LARGE, 2);
    pk_request *request = start_pack(from, packed, 8 * (int64_t)LARGE, 2);
    pid_t child = fork();
    if (child == 0) {
        alarm(60);
        bool right =
            pk_test(&request) == PK_OK && !request && is_packed(from, packed, 8 * (int64_t)LARGE);
        _exit(right && pack_on_workers(2) ? 0 : 1);
    }
    int status;
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    ck_assert_int_eq(status, 0);
    REQUIRE_OK(pk_wait(&request));
    ck_assert(pack_on_workers(2));
}
END_TEST

/* ---- Eight threads make the first use of one type ---- */

enum { RACERS = 8, BLOB_ROOM = 1 << 20 };

struct racer {
    pthread_t thread;
    pthread_barrier_t *start;
    const struct sample *sample;
    uint8_t *packed, *blob, *target;
    int64_t blob_length;
    bool succeeded;
};

static void *race(void *argument)
{
    struct racer *r = argument;
    const struct sample *s = r->sample;
    void *target = (void *)((uintptr_t)s->base - (uintptr_t)s->memory + (uintptr_t)r->target);
    pk_request *request;
    pthread_barrier_wait(r->start);
    r->succeeded = pk_pack(s->base, s->count, s->type, 0, r->packed, s->size) == s->size &&
                   pk_iunpack(r->packed, s->size, target, s->count, s->type, 0,
                              OPTIONS(.threads = 2), NULL, &request) == PK_OK &&
                   pk_wait(&request) == PK_OK;
    r->blob_length = pk_type_serialize(s->type, r->blob, BLOB_ROOM);
    return NULL;
}

START_TEST(racing_first_uses_agree)
{
    struct dtp_rng rng = {1};
    pthread_barrier_t start;
    pthread_barrier_init(&start, NULL, RACERS);
    for (int round = 0; round < 60; round++) {
        struct dtp_signature signature = dtp_random_signature(&rng);
        struct sample s = sample_of(&rng, &signature, round % 15 ? any_repeats(&rng) : 20000, true);
        struct racer racers[RACERS];
        for (int i = 0; i < RACERS; i++) {
            racers[i] = (struct racer){.start = &start,
                                       .sample = &s,
                                       .packed = dtp_allocate(&s.pool, s.size, 1),
                                       .blob = dtp_allocate(&s.pool, BLOB_ROOM, 1),
                                       .target = dtp_allocate(&s.pool, s.bytes, 1)};
            ck_assert_int_eq(pthread_create(&racers[i].thread, NULL, race, &racers[i]), 0);
        }
        const uint8_t *right = expected_stream(&s);
        for (const struct racer *r = racers; r < racers + RACERS; r++) {
            pthread_join(r->thread, NULL);
            REQUIRE(r->succeeded && dtp_first_difference(r->packed, right, s.size) < 0 &&
                        dtp_first_difference(r->target, racers->target, s.bytes) < 0 &&
                        r->blob_length == racers->blob_length && r->blob_length <= BLOB_ROOM &&
                        dtp_first_difference(r->blob, racers->blob, r->blob_length) < 0,
                    "the threads disagree on %s", s.text);
        }
        free_sample(&s);
    }
}
END_TEST

SUITE("threads", {no_thread_is_started_unasked_or_for_little_work},
      {work_runs_behind_the_caller_and_outlives_its_type},
      {workers_stay_inside_the_callers_mask_and_block_signals}, {large_random_batches, 3},
      {an_overlapping_destination_is_not_split}, {workers_round_as_the_submitter_does},
      {a_child_of_fork_finds_its_requests_done_and_gets_new_workers}, {racing_first_uses_agree})
