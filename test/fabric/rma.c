/* Puts, gets, notices and swaps, against the oracle. */
#include "fabric/request.h"
#include "fabric/segment.h"
#include "ranks.h"

enum operation { PUT, PUT_AND_NOTIFY, GET, OPERATIONS };

/* Rank 0 is the origin. A notice alone must mean that all the bytes are there. */
static void access_once(const struct rank *rank, struct dtp_rng *rng, enum operation operation,
                        pk_fabric_method method)
{
    struct dtp_signature signature = dtp_random_signature(rng);
    int64_t repeats = any_repeats(rng);
    struct sample from = sample_of(rng, &signature, repeats, true),
                  to = sample_of(rng, &signature, repeats, false);
    struct sample *local = operation == GET ? &to : &from, *remote = operation == GET ? &from : &to;
    dtp_scatter(to.layout, to.expected_base, expected_stream(&from), (struct dtp_run){0, to.size});

    pk_fabric_segment *segment;
    FABRIC_OK(
        pk_fabric_expose(rank->fabric, remote->memory, rank->number ? remote->bytes : 0, &segment));
    pk_fabric_target target = {segment, 1,
                               (int64_t)((uintptr_t)remote->base - (uintptr_t)remote->memory),
                               remote->count, remote->type};
    pk_fabric_request *request = NULL;
    uint32_t value = UINT32_MAX;
    if (rank->number == 0 && operation == GET)
        FABRIC_OK(pk_fabric_get(&target, to.base, to.count, to.type, method, &request));
    else if (rank->number == 0 && operation == PUT)
        FABRIC_OK(pk_fabric_put(from.base, from.count, from.type, &target, method, &request));
    else if (rank->number == 0)
        FABRIC_OK(pk_fabric_put_notify(from.base, from.count, from.type, &target,
                                       PK_FABRIC_NOTICES - 1, value, method, &request));
    FABRIC_OK(finish(request));

    if (operation != PUT_AND_NOTIFY)
        FABRIC_OK(pk_fabric_barrier(rank->fabric));
    else if (rank->number == 1)
        FABRIC_OK(pk_fabric_await(rank->fabric, PK_FABRIC_NOTICES - 1, &value));
    REQUIRE(value == UINT32_MAX, "the notice is %" PRIu32, value);
    require_as_expected(rank->number ? remote : local);
    FABRIC_OK(pk_fabric_release(segment));
    free_sample(&from);
    free_sample(&to);
}

static void access_often(const struct rank *rank)
{
    struct dtp_rng rng = {(uint64_t)rank->round};
    for (int i = 0; i < 30; i++)
        access_once(rank, &rng, (enum operation)(rank->round % OPERATIONS),
                    (pk_fabric_method)(rank->round / OPERATIONS));
}

START_TEST(random_layouts_by_each_method)
{
    run_ranks(2, access_often, _i, test_options());
}
END_TEST

/* The serialised type is over the eager limit, and both ranks send it at once. */
static void put_a_long_list(const struct rank *rank)
{
    enum { COUNT = 9001 };
    static _Thread_local int64_t offsets[COUNT], values[COUNT];
    pk_fabric_segment *segment;
    pk_fabric_request *requests[2];
    pk_type *list;
    for (int64_t i = 0; i < COUNT; i++)
        offsets[i] = values[i] = i;
    dtp_shuffle(&(struct dtp_rng){1}, offsets, COUNT);
    REQUIRE_OK(pk_type_indexed_block(COUNT, 1, offsets, PK_I64, &list));
    FABRIC_OK(pk_fabric_allocate(rank->fabric, rank->number * (int64_t)sizeof values, &segment));
    REQUIRE(pk_fabric_segment_bytes(segment, 0) == sizeof values, "the segment is not symmetric");

    pk_fabric_target target = {segment, 1 - rank->number, 0, 1, list},
                     nothing = {segment, target.rank, 0, 0, PK_INT};
    uint32_t value;
    FABRIC_OK(pk_fabric_put(values, COUNT, PK_I64, &target, PK_FABRIC_AUTO, &requests[0]));
    FABRIC_OK(finish(requests[0]));
    FABRIC_OK(pk_fabric_put_notify(NULL, 0, PK_INT, &nothing, 0, 5, PK_FABRIC_AUTO, &requests[1]));
    FABRIC_OK(pk_fabric_await(rank->fabric, 0, &value));
    for (int64_t i = 0; i < COUNT; i++)
        REQUIRE(((int64_t *)pk_fabric_segment_memory(segment))[offsets[i]] == i && value == 5,
                "word %" PRId64 " is wrong", i);
    FABRIC_OK(finish(requests[1]));
    FABRIC_OK(pk_fabric_release(segment));
    pk_type_unref(list);
}

START_TEST(a_long_type_travels_with_its_put)
{
    run_ranks(2, put_a_long_list, 0, test_options());
}
END_TEST

/* A type's first put is a long command or a short one, and its later ones carry no type. There are
 * more types than the target keeps, so the first must be sent again. */
static void put_types_again(const struct rank *rank)
{
    enum { TYPES = 20, MOST = 9001 };
    static _Thread_local int64_t offsets[TYPES][MOST], values[MOST];
    const int64_t count = rank->round ? MOST : 50;
    pk_fabric_segment *segment;
    pk_type *types[TYPES];
    FABRIC_OK(pk_fabric_allocate(rank->fabric, sizeof values, &segment));
    for (int t = 0; t < TYPES; t++) {
        for (int64_t i = 0; i < count; i++)
            offsets[t][i] = values[i] = i;
        dtp_shuffle(&(struct dtp_rng){(uint64_t)t}, offsets[t], count);
        REQUIRE_OK(pk_type_indexed_block(count, 1, offsets[t], PK_I64, &types[t]));
    }
    for (int step = 0; step < 2 * (TYPES + 1); step++) {
        int t = step / 2 % TYPES;
        pk_fabric_request *request;
        FABRIC_OK(pk_fabric_put(values, count, PK_I64,
                                &(pk_fabric_target){segment, 1 - rank->number, 0, 1, types[t]},
                                PK_FABRIC_PACK, &request));
        const struct pkf_command *command = request->owned;
        REQUIRE((command->dropped_slots == 0) == step % 2 && command->type_slot != PKF_NO_SLOT,
                "step %d has the wrong command", step);
        FABRIC_OK(finish(request));
        FABRIC_OK(pk_fabric_barrier(rank->fabric));
        for (int64_t i = 0; i < count; i++)
            REQUIRE(((int64_t *)pk_fabric_segment_memory(segment))[offsets[t][i]] == i,
                    "step %d is wrong", step);
        FABRIC_OK(pk_fabric_barrier(rank->fabric));
    }
    for (int t = 0; t < TYPES; t++)
        pk_type_unref(types[t]);
}

START_TEST(a_type_is_sent_once_while_the_target_keeps_it)
{
    run_ranks(2, put_types_again, _i, test_options());
}
END_TEST

/* Without CQ data or with registration too, a long contiguous put is the provider's own. */
static void put_in_place(const struct rank *rank)
{
    enum { BYTES = 1 << 20 };
    pk_fabric_segment *segment;
    pk_fabric_request *request;
    uint32_t value;
    uint8_t *from = malloc(BYTES);
    dtp_fill(from, BYTES, (uint64_t)rank->number);
    FABRIC_OK(pk_fabric_allocate(rank->fabric, BYTES, &segment));
    FABRIC_OK(pk_fabric_put_notify(
        from, BYTES, PK_BYTE, &(pk_fabric_target){segment, 1 - rank->number, 0, BYTES, PK_BYTE}, 9,
        77, 0, &request));
    ck_assert(request->role == PKF_RMA && !rank->fabric->chunk_buffers.slabs);
    FABRIC_OK(pk_fabric_await(rank->fabric, 9, &value));
    ck_assert(value == 77 && dtp_first_change(pk_fabric_segment_memory(segment), BYTES,
                                              1 - (uint64_t)rank->number) < 0);
    FABRIC_OK(finish(request));
    free(from);
}

START_TEST(a_long_put_with_a_notice_is_not_copied)
{
    run_ranks(2, put_in_place, 0, test_options());
}
END_TEST

/* In round 1 the origin is misled about the segment, so only the target can notice. */
static void stray(const struct rank *rank)
{
    enum { BYTES = 1 << 16 };
    static _Thread_local uint8_t memory[3 * BYTES], local[BYTES];
    pk_fabric_segment *segment;
    pk_fabric_request *request;
    pk_type *spaced;
    dtp_fill(memory, sizeof memory, 1);
    REQUIRE_OK(pk_type_resized(PK_BYTE, 0, rank->round ? 2 : -2, &spaced));
    FABRIC_OK(pk_fabric_expose(rank->fabric, memory + BYTES, BYTES, &segment));
    segment->parts[1].bytes += rank->round * (int64_t)BYTES;

    const pk_fabric_target outside[2][3] = {{{segment, 1, -1, 8, PK_BYTE},
                                             {segment, 1, 13, 8, spaced},
                                             {segment, 1, INT64_MAX, 8, PK_BYTE}},
                                            {{segment, 1, BYTES - 14, 8, spaced},
                                             {segment, 1, 2, BYTES / 2, spaced},
                                             {segment, 1, 0, BYTES, spaced}}};
    for (int i = 0; i < 6 && rank->number == 0; i++) {
        const pk_fabric_target *target = &outside[rank->round][i / 2];
        pk_status status =
            i % 2 ? pk_fabric_get(target, local, target->count, PK_BYTE, PK_FABRIC_PACK, &request)
                  : pk_fabric_put(local, target->count, PK_BYTE, target, PK_FABRIC_PACK, &request);
        FABRIC_ERROR(status == PK_OK ? finish(request) : status, PK_ERR_ARGUMENT,
                     rank->round ? "rank 1 refused the access" : "outside the registered region");
    }
    FABRIC_OK(pk_fabric_release(segment));
    REQUIRE(dtp_first_change(memory, sizeof memory, 1) < 0 && local[0] == 0, "a byte has moved");
    pk_type_unref(spaced);
}

START_TEST(an_access_outside_its_segment_is_refused)
{
    run_ranks(2, stray, _i, test_options());
}
END_TEST

static void count_up(const struct rank *rank)
{
    enum { STEPS = 20 };
    pk_fabric_segment *segment;
    uint64_t expected = 0, found;
    FABRIC_OK(pk_fabric_allocate(rank->fabric, 16, &segment));
    FABRIC_ERROR(pk_fabric_compare_swap(segment, 0, 4, 0, 1, &found), PK_ERR_ARGUMENT,
                 "not aligned");
    FABRIC_ERROR(pk_fabric_compare_swap(segment, 0, 16, 0, 1, &found), PK_ERR_ARGUMENT, "outside");
    for (int steps = 0; steps < STEPS; expected = found + (found == expected)) {
        FABRIC_OK(pk_fabric_compare_swap(segment, 0, 8, expected, expected + 1, &found));
        steps += found == expected;
    }
    FABRIC_OK(pk_fabric_barrier(rank->fabric));
    const uint64_t *words = pk_fabric_segment_memory(segment);
    REQUIRE(words[0] == 0 && words[1] == (rank->number ? 0 : STEPS * (uint64_t)rank->count),
            "it is %" PRIu64, words[1]);
    FABRIC_OK(pk_fabric_release(segment));
}

START_TEST(swaps_lose_no_increment)
{
    run_ranks(3, count_up, 0, test_options());
}
END_TEST

SUITE("rma", {random_layouts_by_each_method, 3 * OPERATIONS}, {a_long_type_travels_with_its_put},
      {an_access_outside_its_segment_is_refused, 2}, {swaps_lose_no_increment},
      {a_type_is_sent_once_while_the_target_keeps_it, 2}, {a_long_put_with_a_notice_is_not_copied})
