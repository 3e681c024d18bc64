/* A two-rank program for an MPICH whose datatype engine is libpack. Both ranks draw the same random
 * layouts, and check what arrives by the oracle. */
#include <err.h>
#include <mpi.h>
#include <stdlib.h>
#include <string.h>

#include "dtpools/buffer.h"
#include "dtpools/generate.h"
#include "mpi/datatypes.h"

#define REQUIRE(condition)                                                                         \
    do {                                                                                           \
        if (!(condition))                                                                          \
            errx(EXIT_FAILURE, "rank %d, line %d: %s", rank, __LINE__, #condition);                \
    } while (0)

enum { RANKS = 2, ROUNDS = 40, LARGEST = 16 << 20 };

static int rank, peer;
static struct dtp_pool pool;
static struct dtp_rng rng;

/* A typed buffer whose noise depends on the rank. */
struct buffer {
    const struct dtp_layout *layout;
    MPI_Datatype type;
    int count;
    uint64_t seed;
    uint8_t *memory;
    void *base;
};

static uint8_t *noise_of(const struct buffer *buffer, int owner)
{
    uint8_t *memory = dtp_allocate(&pool, buffer->layout->true_extent, 1);
    dtp_fill(memory, buffer->layout->true_extent, buffer->seed + (uint64_t)owner);
    return memory;
}

static uintptr_t base_in(const struct buffer *buffer, const uint8_t *memory)
{
    return (uintptr_t)memory - (uintptr_t)buffer->layout->true_lb;
}

static struct buffer any_buffer(const char *text, int64_t repeats)
{
    struct dtp_signature signature;
    REQUIRE(dtp_parse_signature(text, &signature));
    struct buffer buffer = {.seed = dtp_random(&rng)};
    /* MPI's bounds differ from the oracle's in corners; the tests need layouts where they agree. */
    while (!buffer.layout || !datatype_of(buffer.layout->element, &buffer.type))
        buffer.layout =
            dtp_generate(&pool, &rng, (struct dtp_request){&signature, repeats, LARGEST});
    buffer.count = (int)buffer.layout->count;
    buffer.memory = noise_of(&buffer, rank);
    buffer.base = (void *)base_in(&buffer, buffer.memory);
    return buffer;
}

static uint8_t *stream_of(const struct buffer *buffer, int owner)
{
    uint8_t *stream = dtp_allocate(&pool, buffer->layout->size, 1);
    dtp_gather(buffer->layout, base_in(buffer, noise_of(buffer, owner)), stream);
    return stream;
}

/* Gaps too. */
static bool holds(const struct buffer *buffer, const uint8_t *stream)
{
    uint8_t *right = noise_of(buffer, rank);
    dtp_scatter(buffer->layout, base_in(buffer, right), stream,
                (struct dtp_run){0, buffer->layout->size});
    return memcmp(buffer->memory, right, (size_t)buffer->layout->true_extent) == 0;
}

/* ---- Each moves the peer's `from` into this rank's `to` ---- */

static void by_sendrecv(struct buffer *from, struct buffer *to)
{
    MPI_Sendrecv(from->base, from->count, from->type, peer, 0, to->base, to->count, to->type, peer,
                 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

static void by_pack_and_unpack(struct buffer *from, struct buffer *to)
{
    int size = (int)from->layout->size, packed = 0, unpacked = 0;
    uint8_t *stream = dtp_allocate(&pool, size, 1);
    MPI_Pack(from->base, from->count, from->type, stream, size, &packed, MPI_COMM_WORLD);
    MPI_Sendrecv_replace(stream, size, MPI_PACKED, peer, 0, peer, 0, MPI_COMM_WORLD,
                         MPI_STATUS_IGNORE);
    MPI_Unpack(stream, size, &unpacked, to->base, to->count, to->type, MPI_COMM_WORLD);
    REQUIRE(packed == size && unpacked == size);
}

static MPI_Datatype at_its_address(const struct buffer *buffer)
{
    MPI_Aint address;
    MPI_Datatype type;
    MPI_Get_address(buffer->base, &address);
    MPI_Type_create_hindexed(1, &buffer->count, &address, buffer->type, &type);
    MPI_Type_commit(&type);
    return type;
}

/* The types are freed while the requests are in flight. */
static void by_mpi_bottom(struct buffer *from, struct buffer *to)
{
    MPI_Datatype types[] = {at_its_address(from), at_its_address(to)};
    MPI_Request requests[2];
    MPI_Status statuses[2];
    MPI_Isend(MPI_BOTTOM, 1, types[0], peer, 0, MPI_COMM_WORLD, &requests[0]);
    MPI_Irecv(MPI_BOTTOM, 1, types[1], peer, 0, MPI_COMM_WORLD, &requests[1]);
    MPI_Type_free(&types[0]);
    MPI_Type_free(&types[1]);
    MPI_Waitall(2, requests, statuses);
}

static void by_broadcast(struct buffer *from, struct buffer *to)
{
    for (int root = 0; root < RANKS; root++) {
        struct buffer *mine = root == rank ? from : to;
        MPI_Bcast(mine->base, mine->count, mine->type, root, MPI_COMM_WORLD);
    }
}

static void by_alltoallw(struct buffer *from, struct buffer *to)
{
    int sent[RANKS] = {0}, received[RANKS] = {0}, zeros[RANKS] = {0};
    sent[peer] = from->count;
    received[peer] = to->count;
    MPI_Alltoallw(from->base, sent, zeros, (MPI_Datatype[]){from->type, from->type}, to->base,
                  received, zeros, (MPI_Datatype[]){to->type, to->type}, MPI_COMM_WORLD);
}

static MPI_Win expose(const struct buffer *buffer)
{
    MPI_Win window;
    MPI_Win_create(buffer->memory, buffer->layout->true_extent, 1, MPI_INFO_NULL, MPI_COMM_WORLD,
                   &window);
    MPI_Win_fence(0, window);
    return window;
}

static void withdraw(MPI_Win window)
{
    MPI_Win_fence(0, window);
    MPI_Win_free(&window);
}

/* The buffer's type, moved to where a window over it starts. */
static MPI_Datatype in_window(const struct buffer *buffer)
{
    MPI_Datatype type;
    MPI_Type_create_hindexed(1, &buffer->count, &(MPI_Aint){-buffer->layout->true_lb}, buffer->type,
                             &type);
    MPI_Type_commit(&type);
    return type;
}

static void by_put(struct buffer *from, struct buffer *to)
{
    MPI_Win window = expose(to);
    MPI_Datatype target = in_window(to);
    MPI_Put(from->base, from->count, from->type, peer, 0, 1, target, window);
    MPI_Type_free(&target);
    withdraw(window);
}

static void by_get(struct buffer *from, struct buffer *to)
{
    MPI_Win window = expose(from);
    MPI_Datatype target = in_window(from);
    MPI_Get(to->base, to->count, to->type, peer, 0, 1, target, window);
    MPI_Type_free(&target);
    withdraw(window);
}

static int64_t repeats_in(int round)
{
    return (int64_t[]){17, 1075, 12, 65536}[round % 4];
}

static void check_transfers(void (*transfer)(struct buffer *, struct buffer *))
{
    static const char *const signatures[] = {
        "int", "char", "short_int", "int:3+double:2", "double_int", "long_double", "c_complex"};
    for (int round = 0; round < ROUNDS; round++) {
        struct buffer from = any_buffer(signatures[round % 7], repeats_in(round));
        struct buffer to = any_buffer(signatures[round % 7], repeats_in(round));
        transfer(&from, &to);
        REQUIRE(holds(&to, stream_of(&from, peer)));
        MPI_Type_free(&from.type);
        MPI_Type_free(&to.type);
        dtp_empty(&pool);
    }
}

/* ---- Reductions ---- */

static bool has_empty_part(const struct dtp_layout *layout)
{
    for (int64_t i = 0; layout->members && i < layout->count; i++)
        if (has_empty_part(layout->members[i]))
            return true;
    return layout->size == 0 || (layout->element && has_empty_part(layout->element));
}

/* MPICH 4.0 takes a struct with an empty member for one of mixed types, and will not accumulate. */
static struct buffer any_ints(int64_t repeats)
{
    struct buffer buffer = any_buffer("int", repeats);
    if (!has_empty_part(buffer.layout))
        return buffer;
    MPI_Type_free(&buffer.type);
    return any_ints(repeats);
}

static void check_accumulate(void)
{
    for (int round = 0; round < ROUNDS; round++) {
        bool sums = round % 3 != 0;
        struct buffer from = any_ints(repeats_in(round));
        struct buffer to = any_ints(repeats_in(round));
        MPI_Win window = expose(&to);
        MPI_Datatype target = in_window(&to);
        MPI_Accumulate(from.base, from.count, from.type, peer, 0, 1, target,
                       sums ? MPI_SUM : MPI_MAX, window);
        withdraw(window);

        int *right = (int *)stream_of(&to, rank), *added = (int *)stream_of(&from, peer);
        for (int64_t i = 0; i < repeats_in(round); i++)
            if (sums || added[i] > right[i])
                right[i] = sums ? (int)((unsigned)right[i] + (unsigned)added[i]) : added[i];
        REQUIRE(holds(&to, (uint8_t *)right));
        MPI_Type_free(&target);
        MPI_Type_free(&from.type);
        MPI_Type_free(&to.type);
        dtp_empty(&pool);
    }
}

static void check_pairs(void)
{
    struct {
        double value;
        int index;
    } mine[] = {{rank, rank}, {-rank, rank}, {5, rank}}, best[3];
    MPI_Allreduce(mine, best, 3, MPI_DOUBLE_INT, MPI_MAXLOC, MPI_COMM_WORLD);
    REQUIRE(best[0].index == 1 && best[1].index == 0 && best[2].value == 5 && best[2].index == 0);
}

int main(int argc, char **argv)
{
    int ranks;
    MPI_Init(&argc, &argv);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    REQUIRE(ranks == RANKS);
    peer = 1 - rank;

    void (*const transfers[])(struct buffer *, struct buffer *) = {
        by_sendrecv, by_pack_and_unpack, by_mpi_bottom, by_broadcast, by_alltoallw, by_put, by_get};
    for (size_t i = 0; i < sizeof transfers / sizeof *transfers; i++)
        check_transfers(transfers[i]);
    check_accumulate();
    check_pairs();

    MPI_Finalize();
    printf("rank %d passed\n", rank);
    return EXIT_SUCCESS;
}
