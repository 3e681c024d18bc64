/* Peers that are silent, busy, stopped or mistaken, among others that are not. */
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

#include "fabric/request.h"
#include "ranks.h"

enum { MILLISECOND = 1000 };

/* How far a test has come. Ranks wait for it without calling libpack. */
static atomic_int phase;

static void sleep_until(int wanted)
{
    while (phase < wanted)
        usleep(MILLISECOND);
}

static void run(int count, void (*body)(const struct rank *rank), int round)
{
    pk_fabric_options options = test_options();
    options.timeout_seconds = 10;
    phase = 0;
    run_ranks(count, body, round, options);
}

static pk_fabric_request *start(const struct rank *rank, bool sends, int peer, void *memory,
                                int64_t bytes)
{
    pk_fabric_request *request;
    FABRIC_OK(sends
                  ? pk_fabric_send(rank->fabric, memory, bytes, PK_BYTE, peer, 0, 0, &request)
                  : pk_fabric_receive(rank->fabric, memory, bytes, PK_BYTE, peer, 0, 0, &request));
    return request;
}

/* Until rank 1 polls, shm and tcp have no connection to it, and refuse the send. */
static void send_past_a_silent_rank(const struct rank *rank)
{
    int word = 0;
    if (rank->number == 0) {
        pk_fabric_request *stuck = start(rank, true, 1, &word, sizeof word);
        FABRIC_OK(finish(start(rank, true, 2, &word, sizeof word)));
        phase = 1;
        FABRIC_OK(finish(stuck));
    } else {
        sleep_until(rank->number == 1);
        FABRIC_OK(finish(start(rank, false, 0, &word, sizeof word)));
    }
}

START_TEST(a_silent_rank_blocks_no_send_to_another)
{
    run(3, send_past_a_silent_rank, 0);
}
END_TEST

/* Rank 1 starts rendezvous for more chunks than the quota, and falls silent. In round 1 the
 * provider's queue has room for only one chunk more, which ranks 2 and 3 must share. */
static void receive_past_a_silent_rank(const struct rank *rank)
{
    enum { EACH = PKF_CHUNK_QUOTA / PKF_PIPELINE_DEPTH + 1, COUNT = 3 * EACH, BYTES = 20000 };
    static uint8_t from[4][BYTES], to[COUNT][BYTES];
    pk_fabric *fabric = rank->fabric;
    pk_fabric_request *requests[COUNT] = {0};
    dtp_fill(from[rank->number], BYTES, (uint64_t)rank->number);
    for (int i = 0; i < EACH && rank->number > 0; i++)
        requests[i] = start(rank, true, 0, from[rank->number], BYTES);
    FABRIC_OK(pk_fabric_barrier(fabric));
    if (rank->number == 1) {
        phase = 1;
        sleep_until(2);
    } else if (rank->number == 0) {
        while (phase < 1)
            FABRIC_OK(pk_fabric_progress(fabric));
        fabric->traits.max_message = 1024; /* so that each message fills a pipeline */
        if (rank->round)
            fabric->traits.max_chunks = PKF_CHUNK_QUOTA + 1;
        for (int i = 0; i < COUNT; i++)
            requests[i] = start(rank, false, 1 + i / EACH, to[i], BYTES);
        ck_assert_int_ge(fabric->quotas[PKF_RX].used, PKF_CHUNK_QUOTA);
        ck_assert_int_le(fabric->quotas[PKF_RX].used, PKF_CHUNK_QUOTA + 2 - rank->round);
        for (int i = EACH; i < COUNT; i++)
            FABRIC_OK(pk_fabric_wait(&requests[i], NULL));
        phase = 2;
    }
    for (int i = 0; i < COUNT; i++) {
        FABRIC_OK(finish(requests[i]));
        REQUIRE(rank->number || dtp_first_change(to[i], BYTES, 1 + (uint64_t)i / EACH) < 0,
                "message %d is wrong", i);
    }
}

START_TEST(a_silent_rank_stalls_no_receive_from_another)
{
    run(4, receive_past_a_silent_rank, _i);
}
END_TEST

enum access_kind { GET_CHUNKS, PUT_EMULATED, NOTIFY_BY_RMA };

/* Each word is a run of its own, so only a single word goes by the provider's RMA. */
static void access_rank(const pk_fabric_segment *segment, int rank, enum access_kind kind)
{
    static int64_t words[4096];
    pk_type *spaced;
    pk_fabric_request *request;
    int64_t count = kind == GET_CHUNKS ? 4096 : kind == PUT_EMULATED ? 64 : 1;
    REQUIRE_OK(pk_type_resized(PK_I64, 0, 16, &spaced));
    pk_fabric_target target = {segment, rank, 0, count, spaced};
    if (kind == GET_CHUNKS)
        FABRIC_OK(pk_fabric_get(&target, words, count, PK_I64, 0, &request));
    else if (kind == PUT_EMULATED)
        FABRIC_OK(pk_fabric_put(words, count, PK_I64, &target, 0, &request));
    else
        FABRIC_OK(pk_fabric_put_notify(words, count, PK_I64, &target, 1, 1, 0, &request));
    FABRIC_OK(finish(request));
    pk_type_unref(spaced);
}

static void wait_amid_traffic(const struct rank *rank)
{
    pk_fabric *fabric = rank->fabric;
    pk_fabric_segment *segment;
    FABRIC_OK(pk_fabric_allocate(fabric, 1 << 16, &segment));
    for (int i = 0; rank->number == 2 && phase == 0; i++) {
        REQUIRE(i < 5000, "rank 0 is still waiting");
        access_rank(segment, 0, i % 2 ? GET_CHUNKS : NOTIFY_BY_RMA);
        usleep(MILLISECOND);
    }
    if (rank->number == 0) {
        FABRIC_OK(pk_fabric_await(fabric, 1, &(uint32_t){0}));
        fabric->timeout = 0.1;
        FABRIC_ERROR(finish(start(rank, false, 1, NULL, 0)), PK_ERR_TIMEOUT, "from rank 1");
        FABRIC_ERROR(pk_fabric_await(fabric, 0, &(uint32_t){0}), PK_ERR_TIMEOUT, "notice 0");
        fabric->timeout = 10;
        phase = 1;
    }
}

START_TEST(a_third_rank_postpones_no_timeout)
{
    run(3, wait_amid_traffic, 0);
}
END_TEST

/* Rank 0's barrier waits for rank 2, which waits for rank 3. That is busy with rank 0. */
static void keep_a_barrier_waiting(const struct rank *rank)
{
    pk_fabric_segment *segment;
    FABRIC_OK(pk_fabric_allocate(rank->fabric, 1 << 16, &segment));
    for (int i = 0; i < 20 && rank->number == 3; i++) {
        access_rank(segment, 0, rank->round ? NOTIFY_BY_RMA : PUT_EMULATED);
        usleep(20 * MILLISECOND);
    }
    rank->fabric->timeout = rank->number == 0 ? 0.3 : 10;
    FABRIC_OK(pk_fabric_barrier(rank->fabric));
    rank->fabric->timeout = 10;
}

START_TEST(a_busy_rank_is_not_taken_for_dead)
{
    run(4, keep_a_barrier_waiting, _i);
}
END_TEST

/* Rank 3 is taken to be gone. In round 0 it has merely finished, as far as rank 0 knows, whose
 * barrier then waits for a slow rank 2. In round 1 it never comes, which rank 0 must learn from the
 * others. */
static void lose_a_rank_in_a_barrier(const struct rank *rank)
{
    pk_fabric *fabric = rank->fabric;
    FABRIC_OK(pk_fabric_barrier(fabric));
    if (rank->round ? rank->number > 0 : rank->number == 0)
        fabric->peers[3].liveness.fate = "the test says so";
    if (rank->round == 0) {
        usleep(rank->number == 2 ? 1500 * MILLISECOND : 0);
        FABRIC_OK(pk_fabric_barrier(fabric));
    } else if (rank->number == 3) {
        while (phase < 3)
            FABRIC_OK(pk_fabric_progress(fabric));
        fabric->broken = PK_ERR_FABRIC;
    } else {
        FABRIC_ERROR(pk_fabric_barrier(fabric), PK_ERR_TIMEOUT, "is gone");
        phase++;
    }
}

START_TEST(a_barrier_ends_only_on_a_rank_that_it_needs)
{
    run(4, lose_a_rank_in_a_barrier, _i);
}
END_TEST

/* Each poll of the origin moves at most one pipeline of chunks. */
static void notify_slowly(const struct rank *rank)
{
    enum { BYTES = 20 * PKF_PIPELINE_DEPTH * 1024 };
    static uint8_t from[BYTES];
    pk_fabric_segment *segment;
    pk_fabric_request *request = NULL;
    pk_type *spaced;
    REQUIRE_OK(pk_type_resized(PK_BYTE, 0, 2, &spaced));
    FABRIC_OK(pk_fabric_allocate(rank->fabric, 2 * (int64_t)BYTES, &segment));
    if (rank->number == 0) {
        rank->fabric->timeout = 0.3;
        FABRIC_OK(pk_fabric_await(rank->fabric, 5, &(uint32_t){0}));
        rank->fabric->timeout = 10;
    } else {
        FABRIC_OK(pk_fabric_put_notify(from, BYTES, PK_BYTE,
                                       &(pk_fabric_target){segment, 0, 0, BYTES, spaced}, 5, 1,
                                       PK_FABRIC_AUTO, &request));
    }
    for (int i = 0; i < 20 && request; i++) {
        FABRIC_OK(pk_fabric_test(&request, NULL));
        usleep(20 * MILLISECOND);
    }
    FABRIC_OK(finish(request));
    pk_type_unref(spaced);
}

START_TEST(a_notice_is_awaited_while_its_put_arrives)
{
    run(2, notify_slowly, 0);
}
END_TEST

static void send_in_one_piece(const struct rank *rank)
{
    enum { MAX_CHUNK = 64 << 20, BYTES = MAX_CHUNK + 1 };
    char *memory = calloc(1, BYTES);
    memory[MAX_CHUNK] = (char)rank->number;
    pk_fabric_request *request = start(rank, rank->number, 1 - rank->number, memory, BYTES);
    ck_assert_int_le(request->chunk_bytes, MAX_CHUNK);
    FABRIC_OK(finish(request));
    ck_assert_int_eq(memory[MAX_CHUNK], 1);
    free(memory);
}

START_TEST(a_contiguous_message_shows_progress_too)
{
    run(2, send_in_one_piece, 0);
}
END_TEST

/* To a wait, this is the same as SIGSTOP and SIGCONT. */
static void suspend(int signal_number)
{
    (void)signal_number;
    nanosleep(&(struct timespec){.tv_nsec = 400000000}, NULL);
    phase = 2;
}

static void stop_in_a_wait(const struct rank *rank)
{
    static pthread_t waiter;
    FABRIC_OK(pk_fabric_barrier(rank->fabric));
    if (rank->number == 0) {
        waiter = pthread_self();
        rank->fabric->timeout = 0.3;
        phase = 1;
    } else {
        sleep_until(1);
        usleep(20 * MILLISECOND);
        pthread_kill(waiter, SIGUSR1);
        sleep_until(2);
        usleep(10 * MILLISECOND);
    }
    FABRIC_OK(finish(start(rank, rank->number, 1 - rank->number, NULL, 0)));
    rank->fabric->timeout = 10;
}

START_TEST(a_wait_survives_being_stopped)
{
    sigaction(SIGUSR1, &(struct sigaction){.sa_handler = suspend}, NULL);
    run(2, stop_in_a_wait, 0);
}
END_TEST

/* In round 1 the longer contribution goes by rendezvous. */
static void call_different_collectives(const struct rank *rank)
{
    static uint8_t own[20000], all[2 * sizeof own];
    FABRIC_ERROR(rank->number
                     ? pk_fabric_allgather(rank->fabric, own, rank->round ? sizeof own : 8, all)
                     : pk_fabric_barrier(rank->fabric),
                 PK_ERR_ARGUMENT, "is in another collective call");
}

START_TEST(both_ranks_name_a_mismatch_of_collectives)
{
    run(2, call_different_collectives, _i);
}
END_TEST

SUITE("peers", {a_silent_rank_blocks_no_send_to_another},
      {a_silent_rank_stalls_no_receive_from_another, 2}, {a_third_rank_postpones_no_timeout},
      {a_busy_rank_is_not_taken_for_dead, 2}, {a_notice_is_awaited_while_its_put_arrives},
      {a_contiguous_message_shows_progress_too}, {a_wait_survives_being_stopped},
      {a_barrier_ends_only_on_a_rank_that_it_needs, 2},
      {both_ranks_name_a_mismatch_of_collectives, 2})
