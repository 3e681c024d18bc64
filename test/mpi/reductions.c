/* Reductions of a derived type, which an MPI copies to temporaries and sends in segments. */
#include "transcript.h"

#define WORLD MPI_COMM_WORLD

/* One copy has the ints at 0, 2 and 3 of five. */
enum { CALLS = 6, INTS = 5 };
static const int places[] = {0, 2, 3};

static void add(void *from, void *to, int *count, MPI_Datatype *type)
{
    for (int copy = 0; copy < *count; copy++)
        for (int i = 0; i < LENGTH(places); i++)
            ((unsigned *)to)[copy * INTS + places[i]] +=
                ((unsigned *)from)[copy * INTS + places[i]];
}

static int call(int number, void *from, void *to, int count, MPI_Datatype type, MPI_Op op)
{
    MPI_Request request;
    switch (number) {
    case 0:
        return MPI_Allreduce(from, to, count, type, op, WORLD);
    case 1:
        return MPI_Reduce(from, to, count, type, op, ranks - 1, WORLD);
    case 2:
        return MPI_Scan(from, to, count, type, op, WORLD);
    case 3:
        return MPI_Reduce_scatter_block(from, to, count / ranks, type, op, WORLD);
    case 4:
        return MPI_Allreduce(MPI_IN_PLACE, to, count, type, op, WORLD);
    default:
        MPI_Iallreduce(from, to, count, type, op, WORLD, &request);
        return MPI_Wait(&request, MPI_STATUS_IGNORE);
    }
}

void test_reductions(int trials)
{
    MPI_Op op;
    MPI_Op_create(add, true, &op);
    for (int trial = 0; trial < trials; trial++) {
        MPI_Datatype members, type;
        MPI_Type_create_indexed_block(LENGTH(places), 1, places, MPI_UNSIGNED, &members);
        MPI_Type_create_resized(members, 0, INTS * sizeof(int), &type);
        MPI_Type_commit(&type);
        MPI_Type_free(&members);
        int count = between(1, 1 << between(0, 16));
        struct data from = make_data(type, count, dtp_random(&rng));
        struct data to = make_data(type, count, dtp_random(&rng));
        say("\nreduction %d: %d", trial, call(trial % CALLS, from.base, to.base, count, type, op));
        from.type = MPI_DATATYPE_NULL;
        say_and_free(&from), say_and_free(&to);
    }
    MPI_Op_free(&op);
}
