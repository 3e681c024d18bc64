/* Usage: gpu-halo-MPI [--json] [--rehearse]
 * Two ranks exchange the faces of a cube that lies on a GPU: by a subarray type, on libpack, and by
 * a hand-written kernel and a contiguous message. A rehearsal's own kernels do not run. */
#include <cuda_runtime_api.h>
#include <dlfcn.h>
#include <mpi.h>
#include <stdlib.h>
#include <string.h>

#include "common/report.h"
#include "face.h"

enum { TYPED, BY_HAND, METHODS, AXES = 3 };

static bool is_rehearsal, mpi_reads_devices;

struct exchange {
    long side; /* without the ghost cells, which are one deep */
    size_t cube_bytes, face_bytes;
    double *cube, *on_device[2], *pinned[2]; /* the packed faces, out and in */
    struct face faces[2];
    MPI_Datatype types[2];
};

static void check(cudaError_t error)
{
    if (error != cudaSuccess)
        fail("CUDA: %s", cudaGetErrorString(error));
}

static void swap(const void *out, void *in, int count, const MPI_Datatype types[2])
{
    MPI_Sendrecv(out, count, types[0], !world.rank, 0, in, count, types[1], !world.rank, 0,
                 MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

static void exchange_by_hand(struct exchange *x)
{
    double **packed = mpi_reads_devices ? x->on_device : x->pinned;
    move_face_by_hand(x->faces[0], true, x->cube, x->on_device[0]);
    if (!mpi_reads_devices)
        check(cudaMemcpyAsync(packed[0], x->on_device[0], x->face_bytes, cudaMemcpyDefault, NULL));
    check(cudaStreamSynchronize(NULL));
    swap(packed[0], packed[1], (int)(x->side * x->side), (MPI_Datatype[]){MPI_DOUBLE, MPI_DOUBLE});
    if (!mpi_reads_devices)
        check(cudaMemcpyAsync(x->on_device[1], packed[1], x->face_bytes, cudaMemcpyDefault, NULL));
    move_face_by_hand(x->faces[1], false, x->cube, x->on_device[1]);
    check(cudaStreamSynchronize(NULL));
}

static void run(void *context, int method)
{
    struct exchange *x = context;
    if (method == TYPED)
        swap(x->cube, x->cube, 1, x->types);
    else
        exchange_by_hand(x);
}

static double value_at(long cell, int rank, uint64_t seed)
{
    return (double)(2 * cell + rank) + (double)(seed % 64) / 64;
}

static void validate(void *context, int method, uint64_t seed)
{
    struct exchange *x = context;
    double *wanted = allocate((int64_t)x->cube_bytes), *found = allocate((int64_t)x->cube_bytes);
    for (size_t cell = 0; cell < x->cube_bytes / sizeof *wanted; cell++)
        wanted[cell] = value_at((long)cell, world.rank, seed);
    check(cudaMemcpy(x->cube, wanted, x->cube_bytes, cudaMemcpyDefault));
    check(cudaDeviceSynchronize());
    run(x, method);
    check(cudaMemcpy(found, x->cube, x->cube_bytes, cudaMemcpyDefault));
    for (long i = 0; i < x->side * x->side; i++) {
        long offset = i / x->side * x->faces->row_stride + i % x->side * x->faces->cell_stride;
        wanted[x->faces[1].corner + offset] =
            value_at(x->faces[0].corner + offset, !world.rank, seed);
    }
    if (memcmp(wanted, found, x->cube_bytes) != 0 && !(is_rehearsal && method == BY_HAND))
        fail("the %s exchange gives wrong cells", method == TYPED ? "typed" : "hand-written");
    free(wanted), free(found);
}

/* The last plane of the interior goes into the neighbour's first plane of ghost cells. */
static void time_axis(struct exchange *x, int axis)
{
    int side = (int)x->side, whole = side + 2;
    const long strides[AXES] = {(long)whole * whole, whole, 1};
    for (int in = 0; in < 2; in++) {
        int sizes[] = {side, side, side}, starts[] = {1, 1, 1};
        sizes[axis] = 1, starts[axis] = in ? 0 : side;
        MPI_Type_create_subarray(AXES, (int[]){whole, whole, whole}, sizes, starts, MPI_ORDER_C,
                                 MPI_DOUBLE, &x->types[in]);
        MPI_Type_commit(&x->types[in]);
        x->faces[in] =
            (struct face){side, starts[0] * strides[0] + starts[1] * strides[1] + starts[2],
                          strides[axis == 0], strides[axis == 2 ? 1 : 2]};
    }
    struct timings timings = measure((struct trial){run, validate, x, METHODS, 200});
    put_text((const char *[]){"z face", "y face", "x face"}[axis]), put_count(side);
    for (int method = 0; method < METHODS; method++)
        put_real(timings.of[method].median * 1e6);
    put_real(100 * timings.of[BY_HAND].median / timings.of[TYPED].median);
    end_row();
    MPI_Type_free(&x->types[0]), MPI_Type_free(&x->types[1]);
}

static void time_cube(long side)
{
    struct exchange x = {side, sizeof(double) * (size_t)((side + 2) * (side + 2) * (side + 2)),
                         sizeof(double) * (size_t)(side * side)};
    check(cudaMalloc((void **)&x.cube, x.cube_bytes));
    for (int in = 0; in < 2; in++) {
        check(cudaMalloc((void **)&x.on_device[in], x.face_bytes));
        check(cudaHostAlloc((void **)&x.pinned[in], x.face_bytes, cudaHostAllocDefault));
    }
    for (int axis = 0; axis < AXES; axis++)
        time_axis(&x, axis);
    for (int in = 0; in < 2; in++)
        check(cudaFree(x.on_device[in])), check(cudaFreeHost(x.pinned[in]));
    check(cudaFree(x.cube));
}

static void gather_from_all(const void *own, int64_t bytes, void *all)
{
    MPI_Allgather(own, (int)bytes, MPI_BYTE, all, (int)bytes, MPI_BYTE, MPI_COMM_WORLD);
}

static void wait_for_all(void)
{
    MPI_Barrier(MPI_COMM_WORLD);
}

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        is_rehearsal |= strcmp(argv[i], "--rehearse") == 0;
        if (strcmp(argv[i], "--json") == 0)
            report_options.format = JSON;
        else if (strcmp(argv[i], "--rehearse") != 0)
            fail("usage: %s [--json] [--rehearse]", argv[0]);
    }
    MPI_Init(NULL, NULL);
    world = (struct world){.allgather = gather_from_all, .barrier = wait_for_all};
    MPI_Comm_rank(MPI_COMM_WORLD, &world.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &world.ranks);
    if (world.ranks != 2)
        fail("it takes two ranks");
    int devices, (*ask)(void) = dlsym(RTLD_DEFAULT, "MPIX_Query_cuda_support");
    check(cudaGetDeviceCount(&devices));
    check(cudaSetDevice(world.rank % devices));
    mpi_reads_devices = ask && ask();
    timer_options = (struct timer_options){is_rehearsal, is_rehearsal ? 0 : -1, .validations = 1};

    report_begin("gpu-halo", "faces of a cube on the GPU, between two ranks");
    report_note("CUDA-aware", "%s", mpi_reads_devices ? "yes" : "no");
    report_note("Devices", "%d", devices > 1 ? 2 : 1);
    report_table("Halo", false,
                 COLUMNS("Face", "Side", "libpack (us)", "Hand (us)", "Of hand (%)"));
    time_cube(32);
    if (!is_rehearsal)
        time_cube(256);
    report_end();
    return MPI_Finalize();
}
