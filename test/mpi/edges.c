/* Mistakes, and the rarer ends of a message. */
#include <stdlib.h>
#include <string.h>

#include "transcript.h"

#define WORLD      MPI_COMM_WORLD
#define DATA(data) (data).base, (data).count, (data).type

/* Open MPI 5 alone loses the error of a message that is there before MPI_Waitall, if the statuses
 * are ignored. So that one is sent only once it is asked for. */
static bool is_sent_late(int way)
{
#if defined(OPEN_MPI) && OMPI_MAJOR_VERSION >= 5
    return way == 6;
#else
    return (void)way, false;
#endif
}

static int receive_too_much(struct data *to, int way)
{
    MPI_Request request;
    MPI_Status status;
    int index, flag = 0, error = MPI_SUCCESS;
    if (way == 0)
        return MPI_Recv(DATA(*to), 0, 0, WORLD, MPI_STATUS_IGNORE);
    (way % 2 ? MPI_Irecv : MPI_Recv_init)(DATA(*to), 0, 0, WORLD, &request);
    if (way % 2 == 0)
        MPI_Start(&request);
    if (is_sent_late(way))
        MPI_Send(NULL, 0, MPI_INT, 0, 3, WORLD);
    if (way <= 2) {
        error = MPI_Wait(&request, &status);
    } else if (way == 3) {
        error = MPI_Waitall(1, &request, &status);
        say(" in status %d", class_of(status.MPI_ERROR));
    } else if (way == 6) {
        error = MPI_Waitall(1, &request, MPI_STATUSES_IGNORE);
    } else if (way == 4) {
        error = MPI_Waitany(1, &request, &index, &status);
    } else {
        while (!flag && error == MPI_SUCCESS)
            error = MPI_Testsome(1, &request, &flag, &index, MPI_STATUSES_IGNORE);
    }
    if (request != MPI_REQUEST_NULL)
        MPI_Request_free(&request);
    return error;
}

/* A receive that is pending meanwhile would show an overrun of the first one's temporary. */
static void truncate_messages(void)
{
    for (int n = 0; n < 21; n++) {
        int room = (int[]){20, 2000, 100000}[n / 7];
        struct data first = every_other(MPI_INT, room), bystander = every_other(MPI_INT, room);
        int *longer = calloc(3 * (size_t)room, sizeof *longer);
        MPI_Request requests[2];
        say("\ntruncated %d:", n);
        if (rank == 0) {
            MPI_Ssend(DATA(first), 1, 1, WORLD);
            MPI_Ssend(DATA(bystander), 1, 2, WORLD);
            if (is_sent_late(n % 7))
                MPI_Recv(NULL, 0, MPI_INT, 1, 3, WORLD, MPI_STATUS_IGNORE);
            MPI_Send(longer, 3 * room, MPI_INT, 1, 0, WORLD);
        } else {
            MPI_Irecv(DATA(first), 0, 1, WORLD, &requests[0]);
            MPI_Irecv(DATA(bystander), 0, 2, WORLD, &requests[1]);
            MPI_Wait(&requests[0], MPI_STATUS_IGNORE);
            say(" error %d", class_of(receive_too_much(&first, n % 7)));
            MPI_Wait(&requests[1], MPI_STATUS_IGNORE);
        }
        say_and_free(&first), say_and_free(&bystander);
        free(longer);
    }
}

/* Were these packed, MPICH 4.0 could not receive them on a rank without libpack. */
static void send_long_records(void)
{
    for (int count = 700; count < 100000; count *= 11) {
        struct data data = every_other(MPI_DOUBLE_INT, count);
        MPI_Status status;
        say("\nrecords %d:", count);
        for (int sender = 0; sender < 2; sender++) {
            if (rank == sender)
                MPI_Send(DATA(data), 1 - rank, 0, WORLD);
            else
                say(" %d", class_of(MPI_Recv(DATA(data), sender, 0, WORLD, &status)));
        }
        say_and_free(&data);
    }
}

static void cancel_receives(void)
{
    struct data to = every_other(MPI_DOUBLE, 500);
    for (int is_persistent = 0; is_persistent < 2; is_persistent++) {
        MPI_Request request;
        MPI_Status status;
        int is_cancelled;
        (is_persistent ? MPI_Recv_init : MPI_Irecv)(DATA(to), 1 - rank, 77, WORLD, &request);
        if (is_persistent) {
            MPI_Wait(&request, &status); /* while it is inactive */
            MPI_Start(&request);
        }
        MPI_Cancel(&request);
        MPI_Wait(&request, &status);
        MPI_Test_cancelled(&status, &is_cancelled);
        say("\ncancelled: %d", is_cancelled);
        if (is_persistent)
            MPI_Request_free(&request);
    }
    say_and_free(&to);
}

static void talk_to_nobody(void)
{
    struct data data = every_other(MPI_INT, 300);
    MPI_Status status;
    MPI_Message match;
    say("\nnobody: %d", class_of(MPI_Send(&status, 1000, data.type, MPI_PROC_NULL, 0, WORLD)));
    MPI_Recv(DATA(data), MPI_PROC_NULL, 0, WORLD, &status);
    say_status(&status, data.type);
    MPI_Mprobe(MPI_PROC_NULL, 0, WORLD, &match, &status);
    MPI_Mrecv(DATA(data), &match, &status);
    say_status(&status, data.type);
    MPI_Sendrecv_replace(DATA(data), rank ? MPI_PROC_NULL : 1, 0, rank ? 0 : MPI_PROC_NULL, 0,
                         WORLD, &status);
    say_status(&status, data.type);
    MPI_Sendrecv(data.base, 0, data.type, 1 - rank, 0, DATA(data), 1 - rank, 0, WORLD, &status);
    say_status(&status, data.type);
    say_and_free(&data);
}

static void make_mistakes(void)
{
    struct data data = every_other(MPI_INT, 300);
    MPI_Datatype uncommitted;
    MPI_Request request;
    MPI_Type_vector(300, 1, 2, MPI_INT, &uncommitted);
    char packed[1200] = "";
    int position = 0, errors[16], count = 0;
    errors[count++] = MPI_Send(data.base, 1, uncommitted, 0, 0, WORLD);
    errors[count++] = MPI_Send(data.base, 1, MPI_DATATYPE_NULL, 0, 0, WORLD);
    errors[count++] = MPI_Send(data.base, -1, data.type, 0, 0, WORLD);
#if !defined(OPEN_MPI) || OMPI_MAJOR_VERSION < 5 /* which crashes */
    errors[count++] = MPI_Send(NULL, 1, data.type, 0, 0, WORLD);
    errors[count++] = MPI_Recv(NULL, 1, data.type, 0, 0, WORLD, MPI_STATUS_IGNORE);
#endif
    errors[count++] = MPI_Send(DATA(data), ranks, 0, WORLD);
    errors[count++] = MPI_Isend(DATA(data), 0, -7, WORLD, &request);
    errors[count++] = MPI_Irecv(DATA(data), ranks, 0, WORLD, &request);
    errors[count++] = MPI_Recv(DATA(data), 0, 0, MPI_COMM_NULL, MPI_STATUS_IGNORE);
    errors[count++] = MPI_Bcast(DATA(data), ranks, WORLD);
    errors[count++] = MPI_Bcast(DATA(data), 0, MPI_COMM_NULL);
    errors[count++] = MPI_Pack(DATA(data), packed, sizeof packed, &position, MPI_COMM_NULL);
    errors[count++] = MPI_Pack(data.base, 1, uncommitted, packed, sizeof packed, &position, WORLD);
    errors[count++] = MPI_Pack(DATA(data), packed, sizeof packed - 4, &position, WORLD);
    say("\nmistakes: %d", position);
    for (int i = 0; i < count; i++)
        say(" %d", class_of(errors[i]));
    MPI_Type_free(&uncommitted);
    say_and_free(&data);
}

/* More than fit on the stack or, with a small pool, in that. Each type is freed at once, so its
 * handle serves the next. */
static void crowd_requests(void)
{
    enum { MANY = 150 };
    static struct data data[2 * MANY];
    MPI_Request requests[2 * MANY];
    MPI_Status statuses[2 * MANY];
    for (int i = 0; i < 2 * MANY; i++) {
        data[i] = every_other(i % MANY % 3 ? MPI_SHORT : MPI_LONG_DOUBLE, 40 * (i % MANY) + 1);
        if (i < MANY)
            MPI_Irecv(DATA(data[i]), 1 - rank, i, WORLD, &requests[i]);
        else
            MPI_Isend(DATA(data[i]), 1 - rank, i - MANY, WORLD, &requests[i]);
        MPI_Type_free(&data[i].type);
    }
    say("\ncrowd: %d", MPI_Waitall(2 * MANY, requests, statuses));
    for (int i = 0; i < 2 * MANY; i++)
        say_and_free(&data[i]);
}

/* The MPI may give these the same handle. */
static void gather_alone(void)
{
    struct data from = every_other(MPI_INT, 256),
                to[] = {every_other(MPI_INT, 256), every_other(MPI_INT, 256)};
    MPI_Request requests[2];
    say("\nalone:");
    for (int i = 0; i < 2; i++)
        MPI_Iallgather(DATA(from), DATA(to[i]), MPI_COMM_SELF, &requests[i]);
    for (int i = 0; i < 2; i++) {
        MPI_Wait(&requests[i], MPI_STATUS_IGNORE);
        say_and_free(&to[i]);
    }
    say_and_free(&from);
}

/* The receiver learns of the end from a later message. */
static void free_in_flight(void)
{
    for (int n = 0; n < 4; n++) {
        struct data data = every_other(MPI_INT, n % 2 ? 50000 : 100);
        MPI_Request request;
        if (rank == 0 && n < 2) {
            MPI_Isend(DATA(data), 1, 0, WORLD, &request);
            MPI_Request_free(&request);
        } else if (rank == 0) {
            MPI_Ssend(DATA(data), 1, 0, WORLD);
        } else if (n != 2) {
            MPI_Recv(DATA(data), 0, 0, WORLD, MPI_STATUS_IGNORE);
        } else {
            MPI_Irecv(DATA(data), 0, 0, WORLD, &request);
            MPI_Request_free(&request);
        }
        if (n == 2)
            MPI_Reduce(&n, &(int){0}, 1, MPI_INT, MPI_SUM, 1, WORLD);
        else
            MPI_Sendrecv(NULL, 0, MPI_BYTE, 1 - rank, 1, NULL, 0, MPI_BYTE, 1 - rank, 1, WORLD,
                         MPI_STATUS_IGNORE);
        say("\nfreed %d:", n);
        say_and_free(&data);
    }
}

void test_exchanges(int trials)
{
    for (int trial = 0; trial < trials && rank < 2; trial++) {
        int count = between(2, 1 << between(1, 16));
        struct data from = every_other(MPI_INT, count),
                    to = every_other(MPI_INT, count + trial % 2);
        MPI_Status status;
        enter_context_of(&from.memory);
        MPI_Sendrecv(DATA(from), 1 - rank, 0, DATA(to), 1 - rank, 0, WORLD, &status);
        leave_context_of(&from.memory);
        say("\nexchange %d:", trial);
        say_status(&status, to.type);
        say_and_free(&from), say_and_free(&to);
    }
}

void test_edges(int trials)
{
    MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN);
    MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
    for (int trial = 0; trial < trials && rank < 2; trial++) {
        truncate_messages();
        send_long_records();
        cancel_receives();
        talk_to_nobody();
        make_mistakes();
        crowd_requests();
        gather_alone();
        free_in_flight();
    }
    MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_ARE_FATAL);
}
