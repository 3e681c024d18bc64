/* Cooperative copy, between threads and between processes. */
#include <pthread.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/transfer.h"

enum { MEMBERS = 3 };

struct member {
    pthread_t thread;
    const struct transfer *transfer;
    pk_team *team;
    int64_t moved;
    bool saw_all;
};

static void *take_part(void *argument)
{
    struct member *member = argument;
    const struct sample *to = &member->transfer->to;
    member->moved = pk_cooperate(&member->transfer->job, NULL, member->team);
    member->saw_all = dtp_first_difference(to->memory, to->expected, to->bytes) < 0;
    return NULL;
}

START_TEST(threads_share_a_job_and_each_sees_all_of_it)
{
    struct dtp_rng rng = {(uint64_t)_i};
    for (int round = 0; round < 12; round++) {
        struct transfer transfer = any_transfer(&rng, round % 3 ? 30000 : 10, round % 2);
        struct member members[MEMBERS];
        pk_team team = {{0}};
        for (int i = 0; i < MEMBERS; i++) {
            members[i] = (struct member){.transfer = &transfer, .team = &team};
            ck_assert_int_eq(pthread_create(&members[i].thread, NULL, take_part, &members[i]), 0);
        }
        int64_t moved = 0;
        for (int i = 0; i < MEMBERS; i++) {
            pthread_join(members[i].thread, NULL);
            ck_assert(members[i].saw_all);
            moved += members[i].moved;
        }
        ck_assert_int_eq(moved, transfer.bytes);
        finish_transfer(&transfer);
    }
}
END_TEST

enum { PAIRS = 1 << 20 };

struct shared {
    pk_team team;
    int64_t moved[2];
    struct {
        double value;
        int index;
    } from[PAIRS], to[PAIRS];
};

/* Maps the file at an address of this process's own. Pairs of 12 bytes straddle the blocks, and a
 * sum shows any that is done twice or not at all. */
static struct shared *add_backwards(int file, int member)
{
    struct shared *s = mmap(NULL, sizeof *s, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    const pk_job job = {s->from,
                        PAIRS,
                        PK_DOUBLE_INT,
                        0,
                        &s->to[PAIRS - 1],
                        1,
                        type_of("vector(%d,1,-1,double_int)", PAIRS),
                        0};
    s->moved[member] = pk_cooperate(&job, OPTIONS(.op = PK_SUM, .flags = PK_NO_WAIT), &s->team);
    return s;
}

START_TEST(processes_share_a_job_through_a_mapping)
{
    int file = memfd_create("team", 0), status;
    ck_assert_int_eq(ftruncate(file, sizeof(struct shared)), 0);
    struct shared *s = mmap(NULL, sizeof *s, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    for (int i = 0; i < PAIRS; i++) {
        s->from[i].value = s->from[i].index = i;
        s->to[i].value = s->to[i].index = i;
    }

    pid_t child = fork();
    if (child == 0) {
        munmap(s, sizeof *s / 2);
        _exit(add_backwards(file, 1) == s);
    }
    add_backwards(file, 0);
    while (pk_team_left(&s->team) > 0)
        sched_yield();
    for (int i = 0; i < PAIRS; i++)
        REQUIRE(s->to[i].value == PAIRS - 1 && s->to[i].index == PAIRS - 1, "pair %d is wrong", i);
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    ck_assert_int_eq(status, 0);
    ck_assert_int_eq(s->moved[0] + s->moved[1], 12 * (int64_t)PAIRS);
}
END_TEST

START_TEST(a_latecomer_finds_nothing_to_do_and_a_stranger_is_refused)
{
    char to[] = "....";
    pk_team team = {{0}};
    pk_job job = {"abcd", 3, PK_CHAR, 0, to, 4, PK_CHAR, 0};
    ck_assert_int_eq(pk_cooperate(&job, NULL, &team), 3);
    ck_assert_int_eq(pk_cooperate(&job, NULL, &team), 0);
    job.from_count = 4;
    REQUIRE_ERROR(pk_cooperate(&job, NULL, &team), PK_ERR_ARGUMENT,
                  "job has 4 bytes and op 0, but team is moving 3");
    job = (pk_job){"abcd", 3, PK_BYTE, 0, to, 4, PK_BYTE, 0};
    REQUIRE_ERROR(pk_cooperate(&job, OPTIONS(.op = PK_BOR), &team), PK_ERR_ARGUMENT, "op 9");
    ck_assert_str_eq(to, "abc.");
    job.from_count = 0;
    ck_assert_int_eq(pk_cooperate(&job, NULL, &(pk_team){{0}}), 0);
}
END_TEST

SUITE("team", {threads_share_a_job_and_each_sees_all_of_it, 2},
      {processes_share_a_job_through_a_mapping},
      {a_latecomer_finds_nothing_to_do_and_a_stranger_is_refused})
