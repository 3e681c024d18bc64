/* endings CASE...
 * Two ranks end their operations in unusual ways. Each case checks its own bytes, and all but one
 * pass on the MPI alone. */
#include <dlfcn.h>
#include <err.h>
#include <mpi.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define WORLD         MPI_COMM_WORLD
#define LENGTH(array) ((int)(sizeof(array) / sizeof *(array)))

#ifdef __SANITIZE_ADDRESS__ /* which keeps what is freed */
#define IS_SANITIZED true
#else
#define IS_SANITIZED false
#endif

enum { ROOM = 40000, GAP = -1 };

/* Within one fragment, in several, and by rendezvous. */
static const int counts[] = {200, 5000, ROOM};

static int rank, peer;
static const char *current;
static MPI_Datatype spaced; /* every other double */
static double from[2 * ROOM], to[2 * ROOM];

static void expect(bool condition, const char *what)
{
    if (!condition)
        errx(EXIT_FAILURE, "%s, rank %d: %s", current, rank, what);
}

static void prepare(int round)
{
    for (int i = 0; i < 2 * ROOM; i++) {
        from[i] = round * 1e6 + i;
        to[i] = GAP;
    }
}

static void expect_received(int count, int round)
{
    for (int i = 0; i < 2 * ROOM; i++)
        expect(to[i] == (i % 2 == 0 && i < 2 * count ? round * 1e6 + i : GAP), "wrong data");
}

/* The MPI's own function, past any preloaded library, as Python's ctypes would find it. */
static void *own(const char *name)
{
    Dl_info mpi;
    dladdr(dlsym(RTLD_DEFAULT, "MPI_Get_version"), &mpi);
    return dlsym(dlopen(mpi.dli_fname, RTLD_LAZY), name);
}

#define OWN(name) ((__typeof__(name) *)own(#name))

/* ---- Receives that are freed in flight ---- */

static void meet(int way)
{
    MPI_Comm comm;
    MPI_Win window;
    void *base;
    if (way == 0) {
        OWN(MPI_Barrier)(WORLD);
    } else if (way == 1) {
        MPI_Comm_dup(WORLD, &comm);
        MPI_Comm_free(&comm);
    } else {
        MPI_Win_allocate(8, 1, MPI_INFO_NULL, WORLD, &base, &window);
        MPI_Win_free(&window);
    }
}

/* The last message is short, and the buffer's next use must not be overwritten. */
static void freed_receives(void)
{
    for (int round = 0; round < 12; round++) {
        int count = round < 9 ? counts[round / 3] : 7;
        MPI_Request request;
        prepare(round);
        if (rank == 1) {
            MPI_Irecv(to, round < 9 ? count : 500, spaced, 0, 0, WORLD, &request);
            (round % 2 ? OWN(MPI_Request_free) : MPI_Request_free)(&request);
        }
        MPI_Barrier(WORLD);
        if (rank == 0)
            MPI_Ssend(from, count, spaced, 1, 0, WORLD);
        meet(round % 3);

        /* Only a short message is surely whole by now, but a long one needs nothing of libpack. */
        while (rank == 1 && count > counts[0] && ((volatile double *)to)[2 * count - 2] == GAP)
            OWN(MPI_Iprobe)(0, 9, WORLD, &(int){0}, MPI_STATUS_IGNORE);
        if (rank == 1)
            expect_received(count, round);
        prepare(round);
        MPI_Sendrecv(from, 1, spaced, peer, 1, &(double){0}, 1, MPI_DOUBLE, peer, 1, WORLD,
                     MPI_STATUS_IGNORE);
        expect_received(0, round);
    }
}

static int look_while_finalizing(MPI_Comm comm, int key, void *value, void *state)
{
    if (rank == 0)
        MPI_Ssend(from, counts[0], spaced, 1, 0, WORLD);
    MPI_Barrier(WORLD);
    if (rank == 1)
        expect_received(counts[0], 1);
    MPI_Type_free(&spaced);
    return MPI_SUCCESS;
}

/* It must be the last case. */
static void freed_until_finalize(void)
{
    int key;
    MPI_Request request;
    prepare(1);
    if (rank == 1) {
        MPI_Irecv(to, counts[0], spaced, 0, 0, WORLD, &request);
        MPI_Request_free(&request);
    }
    MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, look_while_finalizing, &key, NULL);
    MPI_Comm_set_attr(MPI_COMM_SELF, key, NULL);
    MPI_Comm_free_keyval(&key);
}

/* ---- Completions that libpack does not see ---- */

static void complete_unseen(MPI_Request *request, int way)
{
    int (*is_complete)(MPI_Request) = own("MPIX_Request_is_complete");
    if (way == 0 && is_complete) {
        while (!is_complete(*request))
            OWN(MPI_Iprobe)(peer, 9, WORLD, &(int){0}, MPI_STATUS_IGNORE);
    } else if (way <= 1) {
        for (int is_done = 0; !is_done;)
            OWN(MPI_Request_get_status)(*request, &is_done, MPI_STATUS_IGNORE);
    } else {
        OWN(MPI_Wait)(request, MPI_STATUS_IGNORE);
    }
}

static void unseen_completions(void)
{
    for (int round = 0; round < 27; round++) {
        int count = counts[round % 3], way = round / 3 % 3, form = round / 9;
        MPI_Request in, out = MPI_REQUEST_NULL;
        prepare(round);
        if (form == 0) {
            MPI_Irecv(to, count, spaced, peer, 0, WORLD, &in);
            MPI_Isend(from, count, spaced, peer, 0, WORLD, &out);
        } else if (form == 1) {
            MPI_Recv_init(to, count, spaced, peer, 0, WORLD, &in);
            MPI_Send_init(from, count, spaced, peer, 0, WORLD, &out);
            OWN(MPI_Start)(&in), OWN(MPI_Start)(&out);
        } else {
            MPI_Iscatterv(from, (int[]){count, count}, (int[]){0, 0}, spaced, to, count, spaced, 0,
                          WORLD, &in);
        }
        complete_unseen(&in, way);
        expect_received(count, round);
        OWN(MPI_Wait)(&in, MPI_STATUS_IGNORE), OWN(MPI_Wait)(&out, MPI_STATUS_IGNORE);
        if (form == 1)
            OWN(MPI_Request_free)(&in), OWN(MPI_Request_free)(&out);
    }
}

static MPI_Request polled;
static atomic_int polled_round;

static void *poll_and_look(void *unused)
{
    for (int is_done = 0; !is_done; sched_yield())
        MPI_Request_get_status(polled, &is_done, MPI_STATUS_IGNORE);
    expect_received(ROOM, polled_round);
    return NULL;
}

static void two_pollers(void)
{
    for (polled_round = 0; polled_round < 20; polled_round++) {
        pthread_t other;
        prepare(polled_round);
        if (rank == 0) {
            MPI_Send(from, ROOM, spaced, 1, 0, WORLD);
            continue;
        }
        MPI_Irecv(to, ROOM, spaced, 0, 0, WORLD, &polled);
        pthread_create(&other, NULL, poll_and_look, NULL);
        poll_and_look(NULL);
        pthread_join(other, NULL);
        MPI_Wait(&polled, MPI_STATUS_IGNORE);
    }
}

/* Each is there before its receive is posted, on a new communicator, and has one of the tags that a
 * library might think unused. */
static void early_messages(void)
{
    int *highest, is_found;
    MPI_Comm_get_attr(WORLD, MPI_TAG_UB, (void *)&highest, &is_found);
    for (int round = 0; round < 3; round++) {
        int tag = (int[]){0, 32767, *highest}[round];
        MPI_Comm comm;
        MPI_Request request;
        MPI_Comm_dup(WORLD, &comm);
        prepare(round);
        usleep(rank == 0 ? 10000 : 40000);
        if (rank == 0) {
            MPI_Send(from, counts[0], spaced, 1, tag, comm);
        } else {
            MPI_Irecv(to, ROOM, spaced, 0, tag, comm, &request);
            MPI_Wait(&request, MPI_STATUS_IGNORE);
            expect_received(counts[0], round);
        }
        MPI_Comm_free(&comm);
    }
}

/* Open MPI alone reads only the first blocks of this. */
static void freed_read(void)
{
    char path[] = "/tmp/endings-XXXXXX";
    MPI_File file;
    MPI_Request request;
    close(mkstemp(path));
    MPI_File_open(MPI_COMM_SELF, path, MPI_MODE_RDWR | MPI_MODE_DELETE_ON_CLOSE, MPI_INFO_NULL,
                  &file);
    prepare(1);
    MPI_File_write_at(file, 0, from, counts[0], spaced, MPI_STATUS_IGNORE);
    MPI_File_iread_at(file, 0, to, counts[0], spaced, &request);
    MPI_Request_free(&request);
    for (int i = 0; i < 5000 && ((volatile double *)to)[2 * counts[0] - 2] == GAP; i++)
        usleep(1000);
    expect_received(counts[0], 1);
    MPI_File_close(&file);
}

/* ---- Errors ---- */

static jmp_buf way_out;

static void jump_out(MPI_Comm *comm, int *error, ...)
{
    longjmp(way_out, 1);
}

/* Rank 1 gets one message that is too long for it, and then one that is not. */
static void handler_jumps_out(void)
{
    static double little;
    static MPI_Request requests[2];
    MPI_Errhandler handler;
    MPI_Comm_create_errhandler(jump_out, &handler);
    MPI_Comm_set_errhandler(WORLD, handler);
    prepare(1);
    if (rank == 1) {
        MPI_Irecv(&little, 1, MPI_DOUBLE, 0, 1, WORLD, &requests[0]);
        MPI_Irecv(to, counts[0], spaced, 0, 2, WORLD, &requests[1]);
    }
    MPI_Barrier(WORLD);
    if (rank == 0)
        MPI_Send(from, 2, MPI_DOUBLE, 1, 1, WORLD);
    if (rank == 1 && setjmp(way_out) == 0) {
        MPI_Waitany(2, requests, &(int){0}, MPI_STATUS_IGNORE);
        expect(false, "the handler was not called");
    }
    MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_ARE_FATAL);
    MPI_Errhandler_free(&handler);
    MPI_Barrier(WORLD);
    if (rank == 0) {
        MPI_Send(from, counts[0], spaced, 1, 2, WORLD);
    } else {
        MPI_Wait(&requests[1], MPI_STATUS_IGNORE);
        expect_received(counts[0], 1);
    }
}

/* Open MPI returns at the first failure, when the second message has not even been sent. */
static void waitall_with_a_failure(void)
{
#ifdef OPEN_MPI
    double little;
    MPI_Request requests[2];
    MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN);
    prepare(1);
    if (rank == 1) {
        MPI_Irecv(&little, 1, MPI_DOUBLE, 0, 1, WORLD, &requests[0]);
        MPI_Irecv(to, counts[0], spaced, 0, 2, WORLD, &requests[1]);
        MPI_Send(NULL, 0, MPI_INT, 0, 3, WORLD);
        expect(MPI_Waitall(2, requests, MPI_STATUSES_IGNORE) != MPI_SUCCESS, "no error");
    } else {
        MPI_Recv(NULL, 0, MPI_INT, 1, 3, WORLD, MPI_STATUS_IGNORE);
        usleep(100000);
        MPI_Send(from, 2, MPI_DOUBLE, 1, 1, WORLD);
    }
    MPI_Barrier(WORLD);
    if (rank == 0)
        MPI_Ssend(from, counts[0], spaced, 1, 2, WORLD);
    MPI_Barrier(WORLD);
    if (rank == 1)
        expect_received(counts[0], 1);
    MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_ARE_FATAL);
#endif
}

/* The send's first round ends in a call that fails. */
static void restart_after_an_error(void)
{
    MPI_Request requests[2];
    MPI_Status statuses[2];
    double little;
    MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN);
    MPI_Send_init(from, counts[0], spaced, peer, 2, WORLD, &requests[1]);
    for (int round = 1; round <= 2; round++) {
        prepare(round);
        MPI_Irecv(&little, 1, MPI_DOUBLE, peer, 1, WORLD, &requests[0]);
        MPI_Start(&requests[1]);
        MPI_Recv(to, counts[0], spaced, peer, 2, WORLD, MPI_STATUS_IGNORE);
        expect_received(counts[0], round);
        MPI_Barrier(WORLD);
        MPI_Send(from, 3 - round, MPI_DOUBLE, peer, 1, WORLD);
        expect((MPI_Waitall(2, requests, statuses) == MPI_SUCCESS) == (round == 2), "wrong result");
        OWN(MPI_Wait)(&requests[1], MPI_STATUS_IGNORE);
    }
    MPI_Request_free(&requests[1]);
    MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_ARE_FATAL);
}

/* ---- Collectives with more room than data, which MPI forbids and MPIs accept ---- */

static void short_collectives(void)
{
    MPI_Datatype words; /* the same bytes, as elements of 4 */
    MPI_Datatype pair;
    MPI_Type_contiguous(2, MPI_INT, &pair);
    MPI_Type_create_resized(pair, 0, 2 * sizeof(double), &words);
    MPI_Type_commit(&words);
    for (int round = 0; round < 16; round++) {
        int room = counts[round / 8], count = (int[]){1, 10, room - 1, room}[round % 4];
        MPI_Datatype type = round / 4 % 2 ? words : spaced;
        MPI_Request request;
        prepare(-1);
        MPI_Bcast(from, room, type, 0, WORLD);
        for (int blocks = 0; blocks < 2; blocks++) {
            int sent = rank == 0 ? count : 0, rooms[] = {room, 0}, places[] = {0, 0};
            prepare(round);
            if (blocks) {
                MPI_Gatherv(from, sent, type, to, rooms, places, type, 1, WORLD);
            } else {
                MPI_Igatherv(from, sent, type, to, rooms, places, type, 1, WORLD, &request);
                MPI_Wait(&request, MPI_STATUS_IGNORE);
            }
            expect_received(rank == 1 ? count : 0, round);
        }
    }
    MPI_Type_free(&pair), MPI_Type_free(&words);
}

/* ---- Nothing piles up ---- */

static long address_space(void)
{
    char text[100] = "";
    FILE *file = fopen("/proc/self/statm", "r");
    expect(file && fgets(text, sizeof text, file), "cannot read /proc");
    fclose(file);
    return strtol(text, NULL, 10) * sysconf(_SC_PAGESIZE);
}

static void small_footprint(void)
{
    MPI_Sendrecv(from, 1024, MPI_DOUBLE, peer, 0, to, 1024, MPI_DOUBLE, peer, 0, WORLD,
                 MPI_STATUS_IGNORE);
    long before = address_space();
    prepare(1);
    MPI_Sendrecv(from, 1024, spaced, peer, 0, to, 1024, spaced, peer, 0, WORLD, MPI_STATUS_IGNORE);
    expect_received(1024, 1);
    expect(address_space() - before < 16 << 20, "a small message took much address space");
}

/* More than an MPI has requests for, behind one that stays in flight. */
static void freed_requests(void)
{
    MPI_Request request;
    prepare(1);
    MPI_Issend(from, counts[0], spaced, peer, 1, WORLD, &request);
    MPI_Request_free(&request);
    long before = address_space();
    for (int i = 0; i < 300000; i++) {
        if (i % 2) {
            MPI_Irecv(to, counts[0], spaced, 0, 0, MPI_COMM_SELF, &request);
            MPI_Request_free(&request);
            MPI_Send(from, counts[0], spaced, 0, 0, MPI_COMM_SELF);
        } else {
            MPI_Issend(from, counts[0], spaced, 0, 0, MPI_COMM_SELF, &request);
            MPI_Request_free(&request);
            MPI_Recv(to, counts[0], spaced, 0, 0, MPI_COMM_SELF, MPI_STATUS_IGNORE);
        }
    }
    expect(IS_SANITIZED || address_space() - before < 64 << 20, "they have piled up");
    MPI_Recv(to, counts[0], spaced, peer, 1, WORLD, MPI_STATUS_IGNORE);
    expect_received(counts[0], 1);
}

static void disconnect_after_a_freed_send(void)
{
    MPI_Comm comm;
    MPI_Request request;
    MPI_Comm_dup(WORLD, &comm);
    prepare(1);
    if (rank == 0) {
        MPI_Isend(from, ROOM, spaced, 1, 0, comm, &request);
        MPI_Request_free(&request);
    } else {
        usleep(100000);
        MPI_Recv(to, ROOM, spaced, 0, 0, comm, MPI_STATUS_IGNORE);
        expect_received(ROOM, 1);
    }
#if defined(MPICH) && MPICH_NUMVERSION < 40100000 /* which alone would hang */
    MPI_Barrier(WORLD);
#endif
    MPI_Comm_disconnect(&comm);
}

int main(int argc, char **argv)
{
#define CASE(name)                                                                                 \
    {                                                                                              \
#name, name                                                                                \
    }
    static const struct {
        const char *name;
        void (*run)(void);
    } cases[] = {CASE(freed_receives),     CASE(freed_until_finalize),
                 CASE(unseen_completions), CASE(two_pollers),
                 CASE(handler_jumps_out),  CASE(waitall_with_a_failure),
                 CASE(short_collectives),  CASE(restart_after_an_error),
                 CASE(small_footprint),    CASE(disconnect_after_a_freed_send),
                 CASE(early_messages),     CASE(freed_read),
                 CASE(freed_requests)};
    int provided, level = strcmp(argv[1], "two_pollers") ? MPI_THREAD_SINGLE : MPI_THREAD_MULTIPLE;
    bool is_unseen = getenv("UNSEEN_INIT");
    (is_unseen ? OWN(MPI_Init_thread) : MPI_Init_thread)(NULL, NULL, level, &provided);
    MPI_Comm_rank(WORLD, &rank);
    peer = 1 - rank;
    MPI_Sendrecv(NULL, 0, MPI_INT, peer, 0, NULL, 0, MPI_INT, peer, 0, WORLD, MPI_STATUS_IGNORE);
    MPI_Type_create_resized(MPI_DOUBLE, 0, 2 * sizeof(double), &spaced);
    MPI_Type_commit(&spaced);
    for (int i = 1; i < argc; i++) {
        int c = 0;
        for (current = argv[i]; strcmp(cases[c].name, current) != 0;)
            expect(++c < LENGTH(cases), "there is no such case");
        cases[c].run();
        MPI_Barrier(WORLD);
    }
    if (strcmp(current, "freed_until_finalize") != 0)
        MPI_Type_free(&spaced);
    return (is_unseen ? OWN(MPI_Finalize) : MPI_Finalize)();
}
