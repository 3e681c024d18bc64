/* Every collective that is taken over, on every kind of communicator. */
#include <stdlib.h>
#include <string.h>

#include "transcript.h"

enum { MAX_BLOCKS = 6, MAX_COPIES = 3, SLOTS = MAX_BLOCKS * MAX_COPIES };
enum call {
    BCAST,
    GATHER,
    GATHERV,
    SCATTER,
    SCATTERV,
    ALLGATHER,
    ALLGATHERV,
    ALLTOALL,
    ALLTOALLV,
    ALLTOALLW,
    NEAR_GATHER,
    NEAR_GATHERV,
    NEAR_ALL,
    NEAR_ALLV,
    NEAR_ALLW,
    CALLS
};

/* Room for the most copies of the most blocks, which lie in any order. */
struct side {
    struct data data;
    const struct dtp_layout *copy;
    void *base;
    int count, counts[MAX_BLOCKS], places[MAX_BLOCKS], bytes[MAX_BLOCKS];
    MPI_Aint wide_places[MAX_BLOCKS], wide_bytes[MAX_BLOCKS];
    MPI_Count wide_counts[MAX_BLOCKS];
    MPI_Datatype types[MAX_BLOCKS];
};

struct trial {
    enum call call;
    MPI_Comm comm;
    int root, peers[MAX_BLOCKS];
    bool blocks, is_large, persists;
    struct side from, to;
    MPI_Request request;
};

/* One copy is `repeats` of the signature, and copies keep clear of each other. */
static struct side random_side(const struct dtp_signature *signature, int repeats)
{
    struct data one = random_data(signature, repeats, 0);
    MPI_Datatype whole, spaced;
    MPI_Aint extent = one.layout->true_extent + between(0, 1) * 8L;
    MPI_Type_contiguous(one.count, one.type, &whole);
    MPI_Type_create_resized(whole, 0, extent, &spaced);
    MPI_Type_commit(&spaced);
    MPI_Type_free(&whole);
    say_and_free(&one);

    struct side side = {make_data(spaced, SLOTS, dtp_random(&rng)), one.layout};
    side.data.layout = DTP_MAKE(&pool, DTP_HVECTOR, .count = SLOTS, .length = 1, .stride = extent,
                                .element = one.layout);
    int64_t order[MAX_BLOCKS] = {0, 1, 2, 3, 4, 5};
    dtp_shuffle(&rng, order, MAX_BLOCKS);
    side.base = side.data.base;
    for (int i = 0; i < MAX_BLOCKS; i++) {
        side.wide_places[i] = side.places[i] = (int)order[i] * MAX_COPIES;
        side.wide_bytes[i] = side.bytes[i] = side.places[i] * (int)extent;
        side.types[i] = spaced;
    }
    return side;
}

#if MPI_VERSION >= 4
#define CALL(name, nonblocking, narrow, wide)                                                      \
    (!t->is_large ? NARROW_CALL(name, nonblocking, narrow)                                         \
     : t->blocks  ? MPI_##name##_c(SPREAD wide, t->comm)                                           \
                  : MPI_##nonblocking##_c(SPREAD wide, t->comm, &t->request))
#else
#define CALL(name, nonblocking, narrow, wide) NARROW_CALL(name, nonblocking, narrow)
#endif
#define NARROW_CALL(name, nonblocking, narrow)                                                     \
    (t->blocks     ? MPI_##name(SPREAD narrow, t->comm)                                            \
     : t->persists ? PERSISTENT_CALL(name, narrow)                                                 \
                   : MPI_##nonblocking(SPREAD narrow, t->comm, &t->request))

#if MPI_VERSION >= 5 || OMPI_MAJOR_VERSION >= 5
#define PERSISTENT_CALL(name, narrow)                                                              \
    MPI_##name##_init(SPREAD narrow, t->comm, MPI_INFO_NULL, &t->request)
enum { CAN_PERSIST = true };
#else
#define PERSISTENT_CALL(name, narrow) MPI_ERR_OTHER
enum { CAN_PERSIST = false };
#endif
#define SPREAD(...) __VA_ARGS__

#define EVEN(s)        t->s.base, t->s.count, t->s.data.type
#define VARIED(s)      t->s.base, t->s.counts, t->s.places, t->s.data.type
#define WIDE_VARIED(s) t->s.base, t->s.wide_counts, t->s.wide_places, t->s.data.type
#define TYPED(s, at)   t->s.base, t->s.counts, t->s.at, t->s.types
#define WIDE_TYPED(s)  t->s.base, t->s.wide_counts, t->s.wide_bytes, t->s.types

static int call_with_all(struct trial *t)
{
    switch (t->call) {
    case BCAST:
        return CALL(Bcast, Ibcast, (EVEN(to), t->root), (EVEN(to), t->root));
    case GATHER:
        return CALL(Gather, Igather, (EVEN(from), EVEN(to), t->root),
                    (EVEN(from), EVEN(to), t->root));
    case GATHERV:
        return CALL(Gatherv, Igatherv, (EVEN(from), VARIED(to), t->root),
                    (EVEN(from), WIDE_VARIED(to), t->root));
    case SCATTER:
        return CALL(Scatter, Iscatter, (EVEN(from), EVEN(to), t->root),
                    (EVEN(from), EVEN(to), t->root));
    case SCATTERV:
        return CALL(Scatterv, Iscatterv, (VARIED(from), EVEN(to), t->root),
                    (WIDE_VARIED(from), EVEN(to), t->root));
    case ALLGATHER:
        return CALL(Allgather, Iallgather, (EVEN(from), EVEN(to)), (EVEN(from), EVEN(to)));
    case ALLGATHERV:
        return CALL(Allgatherv, Iallgatherv, (EVEN(from), VARIED(to)),
                    (EVEN(from), WIDE_VARIED(to)));
    case ALLTOALL:
        return CALL(Alltoall, Ialltoall, (EVEN(from), EVEN(to)), (EVEN(from), EVEN(to)));
    case ALLTOALLV:
        return CALL(Alltoallv, Ialltoallv, (VARIED(from), VARIED(to)),
                    (WIDE_VARIED(from), WIDE_VARIED(to)));
    default:
        return CALL(Alltoallw, Ialltoallw, (TYPED(from, bytes), TYPED(to, bytes)),
                    (WIDE_TYPED(from), WIDE_TYPED(to)));
    }
}

static int call_with_neighbours(struct trial *t)
{
    switch (t->call) {
    case NEAR_GATHER:
        return CALL(Neighbor_allgather, Ineighbor_allgather, (EVEN(from), EVEN(to)),
                    (EVEN(from), EVEN(to)));
    case NEAR_GATHERV:
        return CALL(Neighbor_allgatherv, Ineighbor_allgatherv, (EVEN(from), VARIED(to)),
                    (EVEN(from), WIDE_VARIED(to)));
    case NEAR_ALL:
        return CALL(Neighbor_alltoall, Ineighbor_alltoall, (EVEN(from), EVEN(to)),
                    (EVEN(from), EVEN(to)));
    case NEAR_ALLV:
        return CALL(Neighbor_alltoallv, Ineighbor_alltoallv, (VARIED(from), VARIED(to)),
                    (WIDE_VARIED(from), WIDE_VARIED(to)));
    default:
        return CALL(Neighbor_alltoallw, Ineighbor_alltoallw,
                    (TYPED(from, wide_bytes), TYPED(to, wide_bytes)),
                    (WIDE_TYPED(from), WIDE_TYPED(to)));
    }
}

/* ---- Communicators. Each notes which rank of the world each block belongs to. ---- */

static void join_neighbours(struct trial *t)
{
    int kind = between(0, 2), next = (rank + 1) % ranks;
    if (kind == 0) { /* open at both ends, where the neighbour is MPI_PROC_NULL */
        MPI_Cart_create(MPI_COMM_WORLD, 2, (int[]){ranks, 1}, (int[]){0, 0}, 0, &t->comm);
        t->peers[0] = rank > 0 ? rank - 1 : 0;
        t->peers[1] = next;
    } else if (kind == 1) {
        MPI_Graph_create(MPI_COMM_WORLD, ranks, (int[]){1, 2, 2, 2}, (int[]){1, 0}, 0, &t->comm);
        t->peers[0] = rank == 0;
    } else { /* from rank 0 to all others */
        for (int i = 0; i < ranks; i++)
            t->peers[i] = rank == 0 ? i + 1 : 0;
        int weights[MAX_BLOCKS] = {1, 2, 3, 4, 5, 6};
        MPI_Dist_graph_create_adjacent(MPI_COMM_WORLD, rank > 0, t->peers, weights,
                                       rank > 0 ? 0 : ranks - 1, t->peers, weights, MPI_INFO_NULL,
                                       0, &t->comm);
    }
}

/* Rank 0 faces the others. */
static void join_halves(struct trial *t)
{
    MPI_Comm half;
    MPI_Comm_split(MPI_COMM_WORLD, rank > 0, rank, &half);
    MPI_Intercomm_create(half, 0, MPI_COMM_WORLD, rank == 0, 9, &t->comm);
    MPI_Comm_free(&half);
    for (int i = 0; i < MAX_BLOCKS; i++)
        t->peers[i] = rank == 0 ? i + 1 : 0;
    bool faces_root = (rank == 0) != (t->root == 0);
    t->root = rank == t->root ? MPI_ROOT : !faces_root ? MPI_PROC_NULL : t->root - (t->root > 0);
}

/* A count depends on the pair in an all-to-all, and otherwise on the rank that has the one block.
 */
static void choose_counts(struct trial *t, int factor)
{
    enum call c = t->call;
    bool is_paired = c == ALLTOALLV || c == ALLTOALLW || c == NEAR_ALLV || c == NEAR_ALLW;
    bool varies =
        is_paired || c == GATHERV || c == SCATTERV || c == ALLGATHERV || c == NEAR_GATHERV;
    int even = between(1, MAX_COPIES / factor), salt = between(0, 9),
        choices = MAX_COPIES / factor + 1;
    t->to.count = varies ? (salt + rank) % choices : even;
    t->from.count = factor * t->to.count;
    for (int i = 0; i < MAX_BLOCKS; i++) {
        t->to.wide_counts[i] = t->to.counts[i] =
            (salt + t->peers[i] + (is_paired ? rank : 0)) % choices;
        t->from.wide_counts[i] = t->from.counts[i] = factor * t->to.counts[i];
    }
}

/* The same blocks, packed by the oracle. */
static struct side plain_side(struct side side)
{
    int size = (int)side.copy->size;
    side.data.base = stream_of(&side.data);
    side.base = side.base == MPI_IN_PLACE ? MPI_IN_PLACE : side.data.base;
    MPI_Type_contiguous(size, MPI_BYTE, &side.data.type);
    MPI_Type_commit(&side.data.type);
    for (int i = 0; i < MAX_BLOCKS; i++) {
        side.wide_bytes[i] = side.bytes[i] = side.places[i] * size;
        side.types[i] = side.data.type;
    }
    return side;
}

static int call(struct trial *t)
{
    int result = t->call < NEAR_GATHER ? call_with_all(t) : call_with_neighbours(t);
    if (t->persists)
        MPI_Start(&t->request);
    MPI_Wait(&t->request, MPI_STATUS_IGNORE);
    if (t->persists)
        MPI_Request_free(&t->request);
    return result;
}

static void run_trial(int number)
{
    struct trial t = {(enum call)(number % CALLS),
                      MPI_COMM_WORLD,
                      between(0, ranks - 1),
                      {0, 1, 2, 3, 4, 5},
                      .request = MPI_REQUEST_NULL};
    t.blocks = between(0, 1);
    /* In the plain form, MPICH 4.0 takes the number of destinations for that of the sources. */
    t.is_large = between(0, 2) == 0 || (IS_MPICH_4_0 && t.call == NEAR_ALLW);
    t.persists = between(0, 2) == 0 && CAN_PERSIST && !t.blocks && !t.is_large;
    struct dtp_signature signature = random_signature();
    int repeats = random_repeats(&signature, 10, SLOTS), factor = between(0, 3) ? 1 : 3,
        kind = between(0, 3);
    t.from = random_side(&signature, repeats);
    t.to = random_side(&signature, factor * repeats);
    if (t.call >= NEAR_GATHER)
        join_neighbours(&t);
    else if (kind == 0)
        join_halves(&t);
    else if (kind == 1 && (t.call >= ALLGATHER || (t.call != BCAST && rank == t.root)))
        (t.call == SCATTER || t.call == SCATTERV ? &t.to : &t.from)->base = MPI_IN_PLACE;
    choose_counts(&t, factor);

    struct trial plain = t;
    plain.from = plain_side(t.from), plain.to = plain_side(t.to);
    call(&plain);

    /* Only one side is then staged, and a rank's own block is copied between the two. */
    struct data from = t.from.data;
    if ((t.call == ALLTOALLV || t.call == ALLTOALLW) && number / CALLS % 2)
        t.from = plain.from;
    say("\ncollective %d, call %d, kind %d, %s: %d", number, t.call, kind,
        t.blocks ? "blocking" : "nonblocking", call(&t));
    say_if_wrong(
        memcmp(stream_of(&t.to.data), plain.to.data.base, (size_t)t.to.data.layout->size) == 0);
    MPI_Type_free(&plain.from.data.type), MPI_Type_free(&plain.to.data.type);
    say_and_free(&from), say_and_free(&t.to.data);
    if (t.comm != MPI_COMM_WORLD)
        MPI_Comm_free(&t.comm);
}

void test_collectives(int trials)
{
    expect(ranks <= 4, "too many ranks");
    for (int number = 0; number < trials; number++, dtp_empty(&pool))
        run_trial(number);
}
