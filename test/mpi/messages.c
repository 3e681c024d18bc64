/* Random pairs of types, by every way to send, to receive and to learn of the end. */
#include <stdlib.h>
#include <string.h>

#include "transcript.h"

#define WORLD MPI_COMM_WORLD

enum { MODES = 4, READY = 3, BSEND_BYTES = 8 << 20 };
enum form { BLOCKING, NONBLOCKING, PERSISTENT, MATCHED, MATCHED_NONBLOCKING, BOTH_WAYS };

#if MPI_VERSION >= 4
#define EITHER_COUNT(name, ...) (is_large ? MPI_##name##_c(__VA_ARGS__) : MPI_##name(__VA_ARGS__))
#else
#define EITHER_COUNT(name, ...) MPI_##name(__VA_ARGS__)
#endif
#define BY_MODE(mode, standard, buffered, synchronous, ready, ...)                                 \
    ((mode) == 0   ? EITHER_COUNT(standard, __VA_ARGS__)                                           \
     : (mode) == 1 ? EITHER_COUNT(buffered, __VA_ARGS__)                                           \
     : (mode) == 2 ? EITHER_COUNT(synchronous, __VA_ARGS__)                                        \
                   : EITHER_COUNT(ready, __VA_ARGS__))
#define DATA(data) (data)->base, (data)->count, (data)->type

#if MPI_VERSION > 4 || (MPI_VERSION == 4 && MPI_SUBVERSION > 0)
enum { LOOKS = 4 };
#else
enum { LOOKS = 1 };
#endif
enum { ENDINGS = 8 + LOOKS };

static bool is_large;

struct plan {
    enum form form;
    int ending;
    bool ignores_status, frees_type;
};

/* The request is the second of three. True once it is complete; those from 8 on leave it active. */
static bool try_ending(int ending, MPI_Request *three, MPI_Status *one, MPI_Status *all)
{
    int flag = 1, index, found[3];
    switch (ending) {
    case 0:
        MPI_Wait(&three[1], one);
        break;
    case 1:
        MPI_Test(&three[1], &flag, one);
        break;
    case 2:
        MPI_Waitany(3, three, &index, one);
        break;
    case 3:
        MPI_Testany(3, three, &index, &flag, one);
        break;
    case 4:
        MPI_Waitsome(3, three, &flag, found, all == MPI_STATUSES_IGNORE ? all : one);
        break;
    case 5:
        MPI_Testsome(3, three, &flag, found, all == MPI_STATUSES_IGNORE ? all : one);
        break;
    case 6:
        MPI_Waitall(3, three, all);
        break;
    case 7:
        MPI_Testall(3, three, &flag, all);
        break;
#if MPI_VERSION > 4 || (MPI_VERSION == 4 && MPI_SUBVERSION > 0)
    case 9:
        MPI_Request_get_status_any(3, three, &index, &flag, one);
        break;
    case 10:
        MPI_Request_get_status_some(3, three, &flag, found, all == MPI_STATUSES_IGNORE ? all : one);
        break;
    case 11:
        MPI_Request_get_status_all(3, three, &flag, all);
        break;
#endif
    default:
        MPI_Request_get_status(three[1], &flag, one);
    }
    return flag;
}

static void change(struct data *data)
{
    fetch_mirror(&data->memory);
    for (int64_t i = 0; i < data->memory.bytes; i++)
        data->memory.original[i]++;
    store_mirror(&data->memory);
}

/* The bytes are read right after the ending, and a later wait must not write them again. */
static uint8_t *end(struct plan plan, MPI_Request request, struct data *data, MPI_Status *status)
{
    MPI_Request three[] = {MPI_REQUEST_NULL, request, MPI_REQUEST_NULL};
    MPI_Status statuses[4] = {0};
    if (plan.frees_type)
        MPI_Type_free(&data->type);
    while (!try_ending(plan.ending, three, plan.ignores_status ? MPI_STATUS_IGNORE : &statuses[1],
                       plan.ignores_status ? MPI_STATUSES_IGNORE : statuses)) {
    }
    *status = statuses[1];
    uint8_t *stream = data->layout ? stream_of(data) : NULL;
    if (plan.ending >= 8) {
        change(data);
        MPI_Wait(&three[1], MPI_STATUS_IGNORE);
    }
    say(three[1] == MPI_REQUEST_NULL ? " gone" : " kept");
    if (three[1] != MPI_REQUEST_NULL)
        MPI_Request_free(&three[1]);
    return stream;
}

/* A persistent request goes round twice, with other bytes the second time. */
static uint8_t *send(struct plan plan, int mode, int rounds, struct data *from, int peer)
{
    MPI_Request request;
    MPI_Status status;
    uint8_t *stream = NULL;
    if (plan.form == PERSISTENT)
        BY_MODE(mode, Send_init, Bsend_init, Ssend_init, Rsend_init, DATA(from), peer, 5, WORLD,
                &request);
    for (int round = 1; round <= rounds; round++) {
        change(from);
        stream = from->layout ? stream_of(from) : NULL;
        MPI_Recv(NULL, 0, MPI_BYTE, peer, 0, WORLD, MPI_STATUS_IGNORE);
        if (plan.form == BLOCKING)
            BY_MODE(mode, Send, Bsend, Ssend, Rsend, DATA(from), peer, 5, WORLD);
        else if (plan.form == NONBLOCKING)
            BY_MODE(mode, Isend, Ibsend, Issend, Irsend, DATA(from), peer, 5, WORLD, &request);
        else
            MPI_Start(&request);
        if (plan.form != BLOCKING && round < rounds)
            MPI_Wait(&request, MPI_STATUS_IGNORE);
    }
    if (plan.form != BLOCKING)
        end(plan, request, from, &status);
    return stream;
}

static uint8_t *receive(struct plan plan, int rounds, struct data *to, int peer, MPI_Status *status)
{
    MPI_Request request = MPI_REQUEST_NULL;
    MPI_Message match;
    MPI_Status *given = plan.ignores_status ? MPI_STATUS_IGNORE : status;
    if (plan.form == PERSISTENT)
        EITHER_COUNT(Recv_init, DATA(to), peer, 5, WORLD, &request);
    for (int round = 1; round <= rounds; round++) {
        if (plan.form == NONBLOCKING)
            EITHER_COUNT(Irecv, DATA(to), MPI_ANY_SOURCE, 5, WORLD, &request);
        else if (plan.form == PERSISTENT)
            MPI_Startall(1, &request);
        MPI_Send(NULL, 0, MPI_BYTE, peer, 0, WORLD);
        if (plan.form == MATCHED || plan.form == MATCHED_NONBLOCKING)
            MPI_Mprobe(peer, 5, WORLD, &match, MPI_STATUS_IGNORE);
        if (plan.form == BLOCKING)
            EITHER_COUNT(Recv, DATA(to), peer, MPI_ANY_TAG, WORLD, given);
        else if (plan.form == MATCHED)
            EITHER_COUNT(Mrecv, DATA(to), &match, given);
        else if (plan.form == MATCHED_NONBLOCKING)
            EITHER_COUNT(Imrecv, DATA(to), &match, &request);
        if (round < rounds)
            MPI_Wait(&request, MPI_STATUS_IGNORE);
    }
    return request == MPI_REQUEST_NULL ? stream_of(to) : end(plan, request, to, status);
}

/* Both ranks send, and then swap what they got. */
static void exchange(struct data *from, struct data *to, bool blocks)
{
    MPI_Status status;
    int peer = 1 - rank;
#if OMPI_MAJOR_VERSION >= 5 /* MPICH's own MPI_Isendrecv frees a derived type too often */
    MPI_Request request;
    if (!blocks) {
        EITHER_COUNT(Isendrecv, DATA(from), peer, 6, DATA(to), peer, 6, WORLD, &request);
        MPI_Wait(&request, MPI_STATUS_IGNORE);
        EITHER_COUNT(Isendrecv_replace, DATA(to), peer, 7, peer, 7, WORLD, &request);
        MPI_Wait(&request, MPI_STATUS_IGNORE);
        return;
    }
#endif
    EITHER_COUNT(Sendrecv, DATA(from), peer, 6, DATA(to), peer, 6, WORLD, &status);
    if (blocks)
        say_status(&status, to->type);
    EITHER_COUNT(Sendrecv_replace, DATA(to), peer, 7, peer, 7, WORLD, &status);
    if (blocks)
        say_status(&status, to->type);
}

static struct plan random_plan(enum form last)
{
    struct plan plan = {(enum form)between(0, (int)last)};
    plan.ending = between(0, ENDINGS - 1);
    plan.ignores_status = between(0, 2) == 0;
    plan.frees_type = between(0, 3) == 0;
    return plan;
}

static void go_one_way(struct plan receiving, struct data *from, struct data *to, int64_t bytes)
{
    struct plan sending = random_plan(PERSISTENT);
    bool is_posted = receiving.form == NONBLOCKING || receiving.form == PERSISTENT;
    int mode = between(0, is_posted ? READY : READY - 1), sender = between(0, 1);
    int rounds = sending.form == PERSISTENT || receiving.form == PERSISTENT ? 2 : 1;
    uint64_t right = 0;
    if (rank == sender) {
        uint8_t *stream = send(sending, mode, rounds, from, 1 - sender);
        right = stream ? digest(stream, bytes) : 0;
        MPI_Send(&right, 1, MPI_UINT64_T, 1 - sender, 1, WORLD);
        return;
    }
    MPI_Status status = {0};
    uint8_t *stream = receive(receiving, rounds, to, sender, &status);
    if (!receiving.ignores_status)
        say_status(&status, to->type == MPI_DATATYPE_NULL ? MPI_BYTE : to->type);
    MPI_Recv(&right, 1, MPI_UINT64_T, sender, 1, WORLD, MPI_STATUS_IGNORE);
    say_if_wrong(!right || digest(stream, bytes) == right);
}

void test_messages(int trials)
{
    void *buffered = malloc(BSEND_BYTES);
    MPI_Buffer_attach(buffered, BSEND_BYTES);
    for (int trial = 0; trial < trials && rank < 2; trial++, dtp_empty(&pool)) {
        struct dtp_signature signature = random_signature();
        int room = random_repeats(&signature, 13, 1),
            sent = between(0, 2) ? room : between(1, room);
        struct data from = random_data(&signature, sent, MAY_OVERLAP),
                    to = random_data(&signature, room, 0);
        if (between(0, 5) == 0)
            move_to_bottom(between(0, 1) ? &from : &to);
        struct plan receiving = random_plan(BOTH_WAYS);
        is_large = between(0, 3) == 0;
        say("\nmessage %d, form %d, ending %d:", trial, receiving.form, receiving.ending);
        if (receiving.form == BOTH_WAYS)
            exchange(&from, &to, receiving.ignores_status);
        else
            go_one_way(receiving, &from, &to, sent * signature.size);
        say_and_free(&from), say_and_free(&to);
    }
    MPI_Buffer_detach(&buffered, &(int){0});
    free(buffered);
}
