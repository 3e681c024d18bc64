/* Typed messages, against the oracle. Every rank generates the same layouts, and uses its own side.
 */
#include "fabric/state.h"
#include "ranks.h"

/* The destination names no byte twice, and is sometimes longer than the message. */
static struct transfer random_transfer(struct dtp_rng *rng)
{
    struct dtp_signature signature = dtp_random_signature(rng);
    int64_t repeats = any_repeats(rng);
    struct transfer t = {.from = sample_of(rng, &signature, repeats, true)};
    t.to = sample_of(rng, &signature, repeats + dtp_one_in(rng, 3), false);
    t.bytes = t.from.size;
    dtp_scatter(t.to.layout, t.to.expected_base, expected_stream(&t.from),
                (struct dtp_run){0, t.bytes});
    return t;
}

static void discard(struct transfer *t, bool has_received)
{
    require_as_expected(has_received ? &t->to : &t->from);
    free_sample(&t->from);
    free_sample(&t->to);
}

/* More messages than the chunk quota. Odd rounds receive them late, and backwards. */
static void many_at_once(const struct rank *rank)
{
    enum { COUNT = 60 };
    struct dtp_rng rng = {(uint64_t)rank->round};
    struct transfer transfers[COUNT];
    pk_fabric_request *requests[COUNT];
    pk_fabric_method method = (pk_fabric_method)(rank->number ? rank->round / 3 : rank->round % 3);
    bool is_late = rank->round % 2;
    rank->fabric->peers[1].borrowed.was_tried = rank->round == 4; /* as if it could not be mapped */
    for (int i = 0; i < COUNT; i++)
        transfers[i] = random_transfer(&rng);

    if (rank->number == is_late)
        FABRIC_OK(pk_fabric_barrier(rank->fabric));
    for (int n = 0; n < COUNT; n++) {
        int i = rank->number && is_late ? COUNT - 1 - n : n;
        struct sample *s = rank->number ? &transfers[i].to : &transfers[i].from;
        FABRIC_OK(rank->number ? pk_fabric_receive(rank->fabric, s->base, s->count, s->type, 0, i,
                                                   method, &requests[i])
                               : pk_fabric_send(rank->fabric, s->base, s->count, s->type, 1, i,
                                                method, &requests[i]));
        pk_type_unref(s->type);
        s->type = NULL;
    }
    if (rank->number != is_late)
        FABRIC_OK(pk_fabric_barrier(rank->fabric));

    for (int i = 0; i < COUNT; i++) {
        pk_fabric_envelope envelope;
        FABRIC_OK(pk_fabric_wait(&requests[i], &envelope));
        REQUIRE(envelope.bytes == transfers[i].bytes && envelope.tag == i, "envelope %d is wrong",
                i);
        discard(&transfers[i], rank->number);
    }
}

START_TEST(random_layouts_by_each_pair_of_methods)
{
    run_ranks(2, many_at_once, _i, test_options());
}
END_TEST

/* Each rank sends lengths on both sides of the eager limit to every rank, itself too. */
static void all_to_all(const struct rank *rank)
{
    enum { EACH = 6, RANKS = 3, ROOM = PKF_EAGER_LIMIT + EACH };
    static _Thread_local uint8_t out[ROOM], in[ROOM];
    pk_fabric_request *sends[RANKS * EACH], *receive;
    int64_t next[RANKS] = {0};
    dtp_fill(out, ROOM, (uint64_t)rank->number);
    for (int i = 0; i < RANKS * EACH; i++)
        FABRIC_OK(pk_fabric_send(rank->fabric, out, i / RANKS ? PKF_EAGER_LIMIT - 3 + i / RANKS : 0,
                                 PK_BYTE, i % RANKS, (int64_t)UINT32_MAX - i / RANKS,
                                 PK_FABRIC_AUTO, &sends[i]));

    for (int i = 0; i < RANKS * EACH; i++) {
        pk_fabric_envelope e;
        FABRIC_OK(pk_fabric_receive(rank->fabric, in, ROOM, PK_BYTE, PK_FABRIC_ANY, PK_FABRIC_ANY,
                                    PK_FABRIC_AUTO, &receive));
        while (receive)
            FABRIC_OK(pk_fabric_test(&receive, &e));
        int64_t n = next[e.source]++;
        REQUIRE(e.tag == UINT32_MAX - n && e.bytes == (n ? PKF_EAGER_LIMIT - 3 + n : 0) &&
                    dtp_first_change(in, e.bytes, (uint64_t)e.source) < 0,
                "message %" PRId64 " from %d is out of order, or wrong", n, e.source);
    }
    for (int i = 0; i < RANKS * EACH; i++)
        FABRIC_OK(finish(sends[i]));
}

START_TEST(wildcards_keep_each_senders_order)
{
    run_ranks(3, all_to_all, 0, test_options());
}
END_TEST

static void too_short(const struct rank *rank)
{
    int64_t bytes = rank->round ? 1 << 20 : 100;
    uint8_t *memory = malloc((size_t)bytes);
    pk_fabric_request *request;
    dtp_fill(memory, bytes, (uint64_t)rank->number);
    for (int64_t room = bytes - 1; room <= bytes; room++) {
        FABRIC_OK(rank->number ? pk_fabric_receive(rank->fabric, memory, room, PK_BYTE, 0, 0,
                                                   PK_FABRIC_AUTO, &request)
                               : pk_fabric_send(rank->fabric, memory, bytes, PK_BYTE, 1, 0,
                                                PK_FABRIC_AUTO, &request));
        if (room < bytes && (rank->number || rank->round))
            FABRIC_ERROR(finish(request), PK_ERR_TRUNCATED,
                         rank->round ? "has room for 1048575" : "sent 100 bytes");
        else
            FABRIC_OK(finish(request));
        REQUIRE(dtp_first_change(memory, bytes, room < bytes ? (uint64_t)rank->number : 0) < 0,
                "the bytes are wrong");
    }
    free(memory);
}

START_TEST(a_short_buffer_is_left_alone)
{
    run_ranks(2, too_short, _i, test_options());
}
END_TEST

static void claim_one(const struct rank *rank)
{
    struct dtp_rng rng = {(uint64_t)rank->round};
    struct transfer t = random_transfer(&rng);
    pk_fabric_request *request;
    pk_fabric_envelope envelope;
    if (rank->number == 0) {
        FABRIC_OK(pk_fabric_send(rank->fabric, t.from.base, t.from.count, t.from.type, 1, 7,
                                 PK_FABRIC_AUTO, &request));
    } else {
        while (pk_fabric_peek(rank->fabric, 0, PK_FABRIC_ANY, &envelope, NULL) == 0)
            ;
        REQUIRE(envelope.tag == 7 && envelope.bytes == t.bytes, "the envelope is wrong");
        REQUIRE(pk_fabric_peek(rank->fabric, 0, 8, NULL, &request) == 0 && !request &&
                    pk_fabric_peek(rank->fabric, 1, 7, NULL, NULL) == 0 &&
                    pk_fabric_peek(rank->fabric, 0, 7, NULL, &request) == 1 &&
                    pk_fabric_peek(rank->fabric, 0, 7, NULL, NULL) == 0,
                "a peek is wrong");
        FABRIC_ERROR(finish(request), PK_ERR_ARGUMENT, "is a claim");
        FABRIC_OK(pk_fabric_accept(request, t.to.base, t.to.count, t.to.type, PK_FABRIC_AUTO));
        FABRIC_ERROR(pk_fabric_accept(request, NULL, 0, PK_INT, PK_FABRIC_AUTO), PK_ERR_ARGUMENT,
                     "has been accepted");
    }
    FABRIC_OK(finish(request));
    discard(&t, rank->number);
}

START_TEST(a_claim_hides_its_message)
{
    run_ranks(2, claim_one, _i, test_options());
}
END_TEST

static size_t items_in(const struct pkf_pool *pool)
{
    size_t items = 0;
    for (const struct pkf_slab *slab = pool->slabs; slab; slab = slab->next)
        items += slab->count;
    return items;
}

/* Long runs need no bounce buffer, and short ones a pipeline's worth. On shm the receiver lends its
 * own. */
static void long_message(const struct rank *rank)
{
    enum { BYTES = 16 << 20 };
    const int64_t block = rank->round ? 65536 : 8;
    char *memory = calloc(2, BYTES);
    pk_type *type;
    pk_fabric_request *request;
    REQUIRE_OK(pk_type_vector(BYTES / block, block, 2 * block, PK_BYTE, &type));
    FABRIC_OK(rank->number
                  ? pk_fabric_receive(rank->fabric, memory, 1, type, 0, 0, PK_FABRIC_AUTO, &request)
                  : pk_fabric_send(rank->fabric, memory, 1, type, 1, 0, PK_FABRIC_AUTO, &request));
    FABRIC_OK(finish(request));
    const pk_fabric *fabric = rank->fabric;
    size_t buffers = items_in(&fabric->chunk_buffers);
    bool has_iovs = fabric->traits.iov_limit[rank->number ? PKF_RX : PKF_TX] > 1;
    if (fabric->traits.lends_buffers)
        ck_assert(buffers == 0 && (rank->number ? fabric->lender.free_buffers == UINT64_MAX
                                                : fabric->peers[1].borrowed.memory != NULL));
    else
        REQUIRE(rank->round && has_iovs ? buffers == 0
                                        : buffers > 0 && buffers <= 2 * (size_t)PKF_PIPELINE_DEPTH,
                "%zu buffers", buffers);
    pk_type_unref(type);
    free(memory);
}

START_TEST(memory_is_bounded_and_the_method_follows_the_blocks)
{
    pk_fabric_options options = test_options();
    options.chunk_bytes = 0;
    run_ranks(2, long_message, _i, options);
}
END_TEST

static void gather_sizes(const struct rank *rank)
{
    enum { MAX_BYTES = 20000 };
    uint8_t *own = malloc(MAX_BYTES), *all = malloc(MAX_BYTES * (size_t)rank->count);
    for (int64_t bytes = 1; bytes <= MAX_BYTES; bytes *= 27) {
        dtp_fill(own, bytes, (uint64_t)rank->number);
        FABRIC_OK(pk_fabric_allgather(rank->fabric, own, bytes, all));
        for (int i = 0; i < rank->count; i++)
            REQUIRE(dtp_first_change(all + i * bytes, bytes, (uint64_t)i) < 0,
                    "rank %d's part is wrong", i);
    }
    free(own);
    free(all);
}

START_TEST(allgather_for_any_number_of_ranks)
{
    run_ranks(1 + _i, gather_sizes, 0, test_options());
}
END_TEST

SUITE("messages", {random_layouts_by_each_pair_of_methods, 9}, {wildcards_keep_each_senders_order},
      {a_short_buffer_is_left_alone, 2}, {a_claim_hides_its_message, 6},
      {memory_is_bounded_and_the_method_follows_the_blocks, 2},
      {allgather_for_any_number_of_ranks, 5})
