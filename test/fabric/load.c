/* What many messages cost in memory and in time, and what is given back. */
#include <stdatomic.h>

#include "fabric/request.h"
#include "ranks.h"

enum { MIB = 1 << 20 };

static atomic_int phase;

static void run(void (*body)(const struct rank *rank), int round)
{
    pk_fabric_options options = test_options();
    options.chunk_bytes = 0;
    phase = 0;
    run_ranks(2, body, round, options);
}

static pk_fabric_request *start(const struct rank *rank, void *memory, int64_t bytes, int64_t tag)
{
    pk_fabric_request *request;
    FABRIC_OK(rank->number
                  ? pk_fabric_receive(rank->fabric, memory, bytes, PK_BYTE, 0, tag, 0, &request)
                  : pk_fabric_send(rank->fabric, memory, bytes, PK_BYTE, 1, tag, 0, &request));
    return request;
}

static int64_t unexpected_in(const pk_fabric *fabric)
{
    return (int64_t)fabric->matching.unexpected.count / PKF_PATTERNS;
}

static int64_t bytes_in(const struct pkf_pool *pool)
{
    size_t items = 0;
    for (const struct pkf_slab *slab = pool->slabs; slab; slab = slab->next)
        items += slab->count;
    return (int64_t)(items * pool->item_bytes);
}

/* The receiver polls without receiving, until the sender has stalled on a rendezvous. */
static void flood(const struct rank *rank)
{
    enum { COUNT = 4000, BYTES = 16000 };
    uint8_t *memory = malloc(BYTES);
    while (rank->number && phase == 0)
        FABRIC_OK(pk_fabric_progress(rank->fabric));
    ck_assert_int_le(unexpected_in(rank->fabric) * BYTES, 24 * (int64_t)MIB);
    for (int i = 0; i < COUNT; i++) {
        if (rank->number == 0)
            dtp_fill(memory, BYTES, (uint64_t)i);
        pk_fabric_request *request = start(rank, memory, BYTES, 0);
        if (rank->number == 0 && request->chunk_bytes > 0 && phase == 0)
            phase = 1 + i;
        FABRIC_OK(finish(request));
        REQUIRE(dtp_first_change(memory, BYTES, (uint64_t)i) < 0, "message %d is wrong", i);
    }
    ck_assert_int_gt(phase, 1000);
    free(memory);
}

START_TEST(a_sender_waits_once_its_allowance_is_spent)
{
    run(flood, 0);
}
END_TEST

/* All sends are in flight before any receive, and those come in reverse order. In round 1 the
 * allowance holds few of them, and some have no bytes. */
static void reverse(const struct rank *rank)
{
    const int count = rank->round ? 2000 : 20000;
    pk_fabric *fabric = rank->fabric;
    pk_fabric_request **sends = calloc((size_t)count, sizeof(void *));
    int64_t *numbers = calloc((size_t)count, sizeof *numbers);
    fabric->allowance = rank->round ? 20000 : fabric->allowance;
    for (int i = 0; rank->number == 0 && i < count; i++) {
        numbers[i] = i;
        sends[i] = start(rank, &numbers[i], i % 7 ? 8 : 0, i);
    }
    FABRIC_OK(pk_fabric_barrier(fabric));
    for (int i = count - 1; i >= 0; i--) {
        FABRIC_OK(finish(rank->number ? start(rank, &numbers[i], 8, i) : sends[i]));
        REQUIRE(!rank->number || numbers[i] == (i % 7 ? i : 0), "message %d is wrong", i);
    }
    ck_assert_int_le(bytes_in(&fabric->operations) + bytes_in(&fabric->eager_buffers),
                     2 * (int64_t)MIB);
    ck_assert_int_le(fabric->free_request_count, 2048);
    ck_assert_int_eq(fabric->matching.unexpected.doublings, 0);
    free(sends);
    free(numbers);
}

START_TEST(many_sends_in_flight_cost_little_and_cannot_deadlock)
{
    run(reverse, _i);
}
END_TEST

/* The oracle is MPI's rule, by linear search: each receive in turn takes the oldest message that
 * fits. Only receives that will find one are posted. Odd rounds post them before the sends. */
static void match_at_random(const struct rank *rank)
{
    enum { COUNT = 700, TAGS = 90 };
    static _Thread_local int64_t tags[COUNT], numbers[COUNT], wanted[COUNT];
    static _Thread_local pk_fabric_request *requests[COUNT];
    bool is_taken[COUNT] = {0};
    struct dtp_rng rng = {(uint64_t)rank->round};
    rank->fabric->allowance = rank->round / 2 ? 30000 : rank->fabric->allowance;
    for (int i = 0; i < COUNT; i++)
        tags[i] = dtp_between(&rng, 0, TAGS);
    if (rank->number != rank->round % 2)
        FABRIC_OK(pk_fabric_barrier(rank->fabric));
    for (int i = 0; i < COUNT && rank->number == 0; i++) {
        numbers[i] = i;
        requests[i] = start(rank, &numbers[i], 8, tags[i]);
    }
    for (int i = 0; i < COUNT && rank->number == 1;) {
        int64_t tag = dtp_one_in(&rng, 5) ? PK_FABRIC_ANY : dtp_between(&rng, 0, TAGS), first = 0;
        while (first < COUNT && (is_taken[first] || (tag != PK_FABRIC_ANY && tags[first] != tag)))
            first++;
        if (first == COUNT)
            continue;
        is_taken[wanted[i] = first] = true;
        FABRIC_OK(pk_fabric_receive(rank->fabric, &numbers[i], 8, PK_BYTE,
                                    dtp_one_in(&rng, 2) ? PK_FABRIC_ANY : 0, tag, 0, &requests[i]));
        i++;
    }
    if (rank->number == rank->round % 2)
        FABRIC_OK(pk_fabric_barrier(rank->fabric));
    for (int i = 0; i < COUNT; i++) {
        FABRIC_OK(finish(requests[i]));
        REQUIRE(!rank->number || numbers[i] == wanted[i], "receive %d has the wrong message", i);
    }
}

START_TEST(random_patterns_match_in_order)
{
    run(match_at_random, _i);
}
END_TEST

/* Matching is linear if a search meets few entries, however many there are. */
START_TEST(the_index_keeps_its_buckets_short)
{
    enum { COUNT = 50000 };
    static struct pkf_entry entries[COUNT];
    struct pkf_index index = {0};
    for (uint64_t i = 0; i < COUNT; i++)
        pkf_index_insert(&index, &entries[i], i << 8 * _i);
    for (uint64_t i = COUNT; i-- > 0;) {
        int ring = 1;
        for (const struct pkf_entry *e = entries[i].next; e != &entries[i]; e = e->next)
            ring++;
        REQUIRE(ring < 20 && pkf_index_find(&index, i << 8 * _i) == &entries[i],
                "entry %" PRIu64 " is lost, or one of %d", i, ring);
        pkf_index_remove(&index, &entries[i]);
    }
    ck_assert(!index.buckets && !pkf_index_find(&index, 0));
}
END_TEST

SUITE("load", {a_sender_waits_once_its_allowance_is_spent},
      {many_sends_in_flight_cost_little_and_cannot_deadlock, 2},
      {random_patterns_match_in_order, 4}, {the_index_keeps_its_buckets_short, 5})
