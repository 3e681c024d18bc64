/* Structs whose members differ in size, at lengths around those of an MPI's fragments. Were they
 * sent packed, MPICH could receive only the aligned ones on a rank that does not stage them. */
#include "transcript.h"

#define WORLD      MPI_COMM_WORLD
#define DATA(data) (data).base, (data).count, (data).type

enum { KINDS = 5, RECORD = 48 };

static MPI_Datatype record_of(int kind)
{
    static const int lengths[KINDS][3] = {{1, 1, 0}, {1, 1, 1}, {1, 2, 0}, {2, 1, 4}, {1, 1, 4}};
    MPI_Datatype members[] = {MPI_DOUBLE, MPI_INT, MPI_CHAR}, record, spaced;
    MPI_Aint places[] = {0, 20, 32};
    if (kind == 4) /* its size is a multiple of 8, but not the place of its double in the stream */
        members[0] = MPI_INT, members[1] = MPI_DOUBLE, places[1] = 16;
    MPI_Type_create_struct(lengths[kind][2] ? 3 : 2, lengths[kind], places, members, &record);
    MPI_Type_create_resized(record, 0, RECORD, &spaced);
    MPI_Type_commit(&spaced);
    MPI_Type_free(&record);
    return spaced;
}

static int transfer(int way, struct data *from, struct data *to)
{
    MPI_Request request;
    if (way == 0)
        MPI_Ialltoall(from->base, from->count / 2, from->type, to->base, to->count / 2, to->type,
                      WORLD, &request);
    else if (way == 1)
        MPI_Irecv(DATA(*to), MPI_ANY_SOURCE, 0, WORLD, &request);
    else
        MPI_Irecv(DATA(*to), 1 - rank, 0, WORLD, &request);
    if (way > 0)
        MPI_Send(DATA(*from), 1 - rank, 0, WORLD);
    return MPI_Wait(&request, MPI_STATUS_IGNORE);
}

void test_records(int trials)
{
    expect(ranks == 2, "this takes two ranks");
    MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN);
    for (int trial = 0; trial < trials; trial++) {
        int size, way = trial % 3;
        MPI_Datatype type = record_of(trial / 3 % KINDS);
        MPI_Type_size(type, &size);
        int bytes = between(0, 1) ? between(8100, 8300) : between(7000, 100000);
        int count = bytes / size * (way == 0 ? 2 : 1);
        struct data from = make_data(type, count, dtp_random(&rng));
        struct data to = make_data(type, count, dtp_random(&rng));
        say("\nrecords %d: %d", trial, class_of(transfer(way, &from, &to)));
        from.type = MPI_DATATYPE_NULL;
        say_and_free(&from), say_and_free(&to);
    }
    MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_ARE_FATAL);
}
