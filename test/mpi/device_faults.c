/* Usage: device_faults CASE
 * Two ranks with device buffers on the driver double: a driver that fails, and messages of 2 GiB.
 */
#include <err.h>
#include <mpi.h>
#include <stdlib.h>
#include <string.h>

#include "cuda/double/double.h"
#include "cuda/gpu.h"
#include "cuda/mirror.h"

#define REQUIRE(condition)                                                                         \
    ((condition) ? (void)0 : errx(EXIT_FAILURE, "rank %d, line %d: %s", rank, __LINE__, #condition))

enum { ROWS = 600 };

static int rank, raised;
static MPI_Comm comm;
static MPI_Errhandler handler;
static MPI_Datatype column;
static double grid[ROWS][2];

/* Only `comm` has this handler, so an error on any other communicator ends the program. */
static void count_error(MPI_Comm *on, int *code, ...)
{
    raised++;
}

static bool has_raised(int result)
{
    bool has = result != MPI_SUCCESS && raised == 1;
    raised = 0;
    return has;
}

static void let_fail(const char *function)
{
    DRIVER(double_set)((struct double_settings){.failing_function = function});
}

static struct mirror make_grid(pk_memory_kind kind)
{
    for (int i = 0; i < ROWS; i++)
        grid[i][0] = grid[i][1] = rank == 0 ? i : -1;
    struct mirror mirror = mirror_of(grid, sizeof grid, (pk_memory){kind});
    synchronize_gpus();
    return mirror;
}

static void require_column(const struct mirror *mirror)
{
    fetch_mirror(mirror);
    for (int i = 0; i < ROWS; i++)
        REQUIRE(grid[i][0] == i && grid[i][1] == (rank == 0 ? i : -1));
}

/* ---- An MPI that cannot read device memory: the handler is called ---- */

static void fail_before_sending(void *data, const char *function)
{
    MPI_Request request;
    static char packed[sizeof grid];
    MPI_File file;
    MPI_File_open(MPI_COMM_SELF, "/dev/null", MPI_MODE_WRONLY, MPI_INFO_NULL, &file);
    MPI_Send_init(data, 1, column, !rank, 0, comm, &request);
    let_fail(function);
    REQUIRE(has_raised(MPI_Start(&request)));
    MPI_Request_free(&request);
    REQUIRE(has_raised(MPI_Send(data, 1, column, !rank, 0, comm)));
    REQUIRE(has_raised(MPI_Isend(data, 1, column, !rank, 0, comm, &request)));
    REQUIRE(has_raised(MPI_Gather(data, 1, column, packed, ROWS, MPI_DOUBLE, 0, comm)));
    REQUIRE(has_raised(MPI_Pack(data, 1, column, packed, sizeof packed, &(int){0}, comm)));
    REQUIRE(MPI_File_write(file, data, 1, column, MPI_STATUS_IGNORE) != MPI_SUCCESS);
    let_fail(NULL);
    MPI_File_close(&file);
}

static void fail_after_receiving(void *data, int way)
{
    MPI_Request request = MPI_REQUEST_NULL;
    MPI_Comm own;
    MPI_Comm_dup(comm, &own);
    if (rank == 1 && way % 2)
        MPI_Irecv(data, 1, column, 0, 0, way == 3 ? own : comm, &request);
    if (rank == 1 && way == 2)
        MPI_Recv_init(data, 1, column, 0, 0, comm, &request), MPI_Start(&request);
    MPI_Barrier(comm);
    if (rank == 0) {
        MPI_Recv(NULL, 0, MPI_BYTE, 1, 1, comm, MPI_STATUS_IGNORE);
        REQUIRE(MPI_Send(data, 1, column, 1, 0, way == 3 ? own : comm) == MPI_SUCCESS);
        MPI_Comm_free(&own);
        return;
    }

    /* Once a request's communicator is freed, its failure is raised on MPI_COMM_SELF. */
    MPI_Comm_free(&own);
    MPI_Comm_set_errhandler(MPI_COMM_SELF, way == 3 ? handler : MPI_ERRORS_ARE_FATAL);
    let_fail("cuLaunchKernel");
    MPI_Send(NULL, 0, MPI_BYTE, 0, 1, comm);
    for (int is_done = way != 1; !is_done; raised = 0)
        MPI_Request_get_status(request, &is_done, MPI_STATUS_IGNORE);
    REQUIRE(has_raised(way == 0 ? MPI_Recv(data, 1, column, 0, 0, comm, MPI_STATUS_IGNORE)
                                : MPI_Wait(&request, MPI_STATUS_IGNORE)));
    let_fail(NULL);
    if (way == 2)
        MPI_Request_free(&request);
}

static void raise_errors(void)
{
    struct mirror mirror = make_grid(PK_MEMORY_DEVICE);
    fail_before_sending(mirror.copy, "cuLaunchKernel");
    fail_before_sending(mirror.copy, "cuEventSynchronize");
    for (int way = 0; way < 4; way++)
        fail_after_receiving(mirror.copy, way);

    let_fail("cuPointerGetAttributes");
    REQUIRE(has_raised(MPI_Send(mirror.copy, 1, column, !rank, 0, comm)));
    REQUIRE(has_raised(MPI_Unpack(grid, sizeof grid, &(int){0}, mirror.copy, 1, column, comm)));
    let_fail(NULL);

    /* No failed call has left a message behind. */
    REQUIRE(MPI_Sendrecv(mirror.copy, rank == 0, column, !rank, 0, mirror.copy, rank == 1, column,
                         !rank, 0, comm, MPI_STATUS_IGNORE) == MPI_SUCCESS);
    require_column(&mirror);
}

/* ---- An MPI that can move the data by itself: it does. Any can, if it is managed. ---- */

static void fall_back(void)
{
    struct mirror mirror = make_grid(PK_MEMORY_MANAGED);
    MPI_Request request;
    let_fail("cuPointerGetAttributes");
    if (rank == 0)
        MPI_Isend(mirror.copy, 1, column, 1, 0, comm, &request);
    else
        MPI_Irecv(mirror.copy, 1, column, 0, 0, comm, &request);
    REQUIRE(MPI_Wait(&request, MPI_STATUS_IGNORE) == MPI_SUCCESS && raised == 0);
    require_column(&mirror);
}

/* The driver fails once, in the middle of a message whose fragments would split elements. */
static void fall_back_midway(void)
{
    enum { RECORDS = 40000 };
    static struct record {
        char flag;
        int id;
        double value;
    } records[RECORDS];
    MPI_Datatype type;
    MPI_Type_create_struct(3, (int[]){1, 1, 1}, (MPI_Aint[]){0, 4, 8},
                           (MPI_Datatype[]){MPI_CHAR, MPI_INT, MPI_DOUBLE}, &type);
    MPI_Type_commit(&type);
    for (int call = 3; call < 40; call += 4) {
        for (int i = 0; i < RECORDS; i++)
            records[i] = rank == 0 ? (struct record){(char)i, i + call, i} : (struct record){0};
        DRIVER(double_set)((struct double_settings){.failing_call = call});
        if (rank == 0)
            MPI_Send(records, RECORDS, type, 1, 0, comm);
        else
            MPI_Recv(records, RECORDS, type, 0, 0, comm, MPI_STATUS_IGNORE);
        for (int i = 0; i < RECORDS; i++)
            REQUIRE(records[i].flag == (char)i && records[i].id == i + call &&
                    records[i].value == i);
    }
    REQUIRE(raised == 0);
}

/* ---- 2 GiB ---- */

enum { WIDTH = 1 << 17, LONG_ROWS = 2049 };

/* Its rows overlap, so that a long message needs little memory. */
static MPI_Datatype long_type(void)
{
    MPI_Datatype type;
    MPI_Type_vector(LONG_ROWS, WIDTH, 2, MPI_DOUBLE, &type);
    MPI_Type_commit(&type);
    return type;
}

static void require_long_rows(CUdeviceptr rows)
{
    for (size_t row = 0; row < LONG_ROWS; row++) {
        double value;
        size_t place = row % 2 ? row * 61 : WIDTH - 1;
        CUDA(cuMemcpy, (uintptr_t)&value, rows + (row * WIDTH + place) * sizeof value,
             sizeof value);
        REQUIRE(value == (double)(2 * row + place));
    }
}

static void carry_2_gib(void)
{
    static double numbers[WIDTH + 2 * LONG_ROWS];
    for (int i = 0; i < WIDTH + 2 * LONG_ROWS; i++)
        numbers[i] = i;
    struct mirror source = mirror_of(numbers, sizeof numbers, (pk_memory){PK_MEMORY_DEVICE});
    struct mirror small = make_grid(PK_MEMORY_DEVICE);
    MPI_Datatype rows = long_type();
    CUdeviceptr target;
    MPI_Status status;
    int count;
    push_gpu(0);
    CUDA(cuMemAlloc, &target, sizeof(double) * WIDTH * LONG_ROWS);
    if (rank == 0) {
        MPI_Send(source.copy, 1, rows, 1, 0, comm);
    } else {
        MPI_Recv((void *)target, WIDTH * LONG_ROWS, MPI_DOUBLE, 0, 0, comm, &status);
        MPI_Get_count(&status, MPI_DOUBLE, &count);
        REQUIRE(count == WIDTH * LONG_ROWS);
        require_long_rows(target);
    }
    CUDA(cuMemFree, target);

    /* Rank 0 keeps a long block, so that in its bounce buffer the next lies past 2 GiB. */
    CUDA(cuMemAlloc, &target, sizeof(double) * WIDTH * LONG_ROWS);
    MPI_Datatype evens;
    MPI_Type_vector(ROWS, 1, 2, MPI_DOUBLE, &evens);
    MPI_Type_commit(&evens);
    MPI_Alltoallw(source.copy, (int[]){rank == 0, rank == 0}, (int[]){0, 0},
                  (MPI_Datatype[]){rows, evens}, rank == 0 ? (void *)target : small.copy,
                  (int[]){rank == 0 ? WIDTH * LONG_ROWS : 1, 0}, (int[]){0, 0},
                  (MPI_Datatype[]){rank == 0 ? MPI_DOUBLE : column, column}, comm);
    fetch_mirror(&small);
    if (rank == 0)
        require_long_rows(target);
    for (int i = 0; rank == 1 && i < ROWS; i++)
        REQUIRE(grid[i][0] == 2 * i && grid[i][1] == -1);
    REQUIRE(raised == 0);
}

int main(int argc, char **argv)
{
    const char *name = argc == 2 ? argv[1] : "";
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_dup(MPI_COMM_WORLD, &comm);
    MPI_Comm_create_errhandler(count_error, &handler);
    MPI_Comm_set_errhandler(comm, handler);
    MPI_Type_vector(ROWS, 1, 2, MPI_DOUBLE, &column);
    MPI_Type_commit(&column);
    if (strcmp(name, "errors") == 0)
        raise_errors();
    else if (strcmp(name, "fallback") == 0)
        fall_back();
    else if (strcmp(name, "midway") == 0)
        fall_back_midway();
    else if (strcmp(name, "long") == 0)
        carry_2_gib();
    else
        errx(EXIT_FAILURE, "there is no case \"%s\"", name);
    return MPI_Finalize();
}
