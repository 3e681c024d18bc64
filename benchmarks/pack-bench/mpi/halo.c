/* halo: each rank has a cube of doubles in a periodic 3-D grid, and swaps its six faces. */
#include <inttypes.h>
#include <stdlib.h>

#include "commands.h"

enum { AXES = 3, FACES = 2 * AXES, USUAL_CELLS = 96 };

/* Face 2a is the low end of axis a, and face 2a + 1 the high end. */
struct subgrid {
    int ranks[AXES], coordinates[AXES], neighbours[FACES];
    int64_t side, cells;
    struct buffer cube;
    struct mpi_message edges[FACES], ghosts[FACES];
};

static struct mpi_message face_at(const struct subgrid *s, int axis, int64_t start)
{
    int64_t sizes[AXES], parts[AXES], starts[AXES];
    for (int a = 0; a < AXES; a++) {
        sizes[a] = s->side;
        parts[a] = a == axis ? settings.depth : settings.cells;
        starts[a] = a == axis ? start : settings.depth;
    }
    pk_type *type;
    require(pk_type_subarray(AXES, sizes, parts, starts, PK_ORDER_C, PK_DOUBLE, &type));
    struct pattern pattern = pattern_of(type, 1);
    return make_mpi_message(buffer_in(s->cube.memory + pattern.low, pattern));
}

static void exchange(void *context, int which)
{
    const struct subgrid *s = context;
    enum method method = (enum method)which;
    MPI_Request requests[2 * FACES];
    MPI_Status statuses[2 * FACES];
    for (int face = 0; face < FACES; face++)
        mpi_for[method].Irecv(DATA(&s->ghosts[face], method), s->neighbours[face], face ^ 1, comm,
                              &requests[face]);
    for (int face = 0; face < FACES; face++) {
        before_sending(&s->edges[face].buffers, method);
        mpi_for[method].Isend(DATA(&s->edges[face], method), s->neighbours[face], face, comm,
                              &requests[FACES + face]);
    }
    mpi_for[method].Waitall(2 * FACES, requests, statuses);
    for (int face = 0; face < FACES; face++)
        after_receiving(&s->ghosts[face].buffers, method);
}

/* What a cell should hold: the seed and its index in the whole grid. A cell that is a ghost along
 * more than `reach` axes holds -1, so a reach of 1 gives the state after an exchange of faces. */
static double value_at(const struct subgrid *s, int64_t cell, int reach, uint64_t seed)
{
    int64_t number = (int64_t)seed;
    for (int axis = AXES - 1; axis >= 0; axis--, cell /= s->side) {
        int64_t local = cell % s->side - settings.depth, length = s->ranks[axis] * settings.cells;
        reach -= local < 0 || local >= settings.cells;
        number =
            number * length + (s->coordinates[axis] * settings.cells + local + length) % length;
    }
    return reach < 0 ? -1 : (double)number;
}

static void validate(void *context, int method, uint64_t seed)
{
    const struct subgrid *s = context;
    double *cells = ALLOCATE(double, s->cells);
    for (int64_t i = 0; i < s->cells; i++)
        cells[i] = value_at(s, i, 0, seed);
    copy_bytes(s->cube.memory, cells, s->cube.pattern.bytes);
    exchange(context, method);
    copy_bytes(cells, s->cube.memory, s->cube.pattern.bytes);
    for (int64_t i = 0; i < s->cells; i++)
        if (cells[i] != value_at(s, i, method != CONTIGUOUS, seed))
            fail("validation failed: %s left %.0f in cell %" PRId64 ", not %.0f",
                 method_names[method], cells[i], i, value_at(s, i, method != CONTIGUOUS, seed));
    free(cells);
}

static void lay_out(struct subgrid *s)
{
    MPI_Comm grid;
    MPI_Dims_create(world.ranks, AXES, s->ranks);
    MPI_Cart_create(comm, AXES, s->ranks, (int[AXES]){1, 1, 1}, 0, &grid);
    MPI_Cart_coords(grid, world.rank, AXES, s->coordinates);
    for (int face = 0; face < FACES; face += 2)
        MPI_Cart_shift(grid, face / 2, 1, &s->neighbours[face], &s->neighbours[face + 1]);
    MPI_Comm_free(&grid);

    s->side = settings.cells + 2 * settings.depth;
    s->cells = s->side * s->side * s->side;
    s->cube = make_buffer(contiguous(s->cells * (int64_t)sizeof(double)));
    for (int face = 0; face < FACES; face++) {
        s->edges[face] = face_at(s, face / 2, face % 2 ? settings.cells : settings.depth);
        s->ghosts[face] = face_at(s, face / 2, face % 2 ? settings.cells + settings.depth : 0);
    }
}

void run_halo(void)
{
    settings.cells = settings.cells ? settings.cells : USUAL_CELLS;
    if (settings.depth > settings.cells)
        fail("--depth is more than --cells");
    struct subgrid s = {0};
    lay_out(&s);
    report_note("Grid", "%dx%dx%d ranks of %" PRId64 " cells a side, and ghosts %" PRId64 " deep",
                s.ranks[0], s.ranks[1], s.ranks[2], settings.cells, settings.depth);
    report_table("Halo", true, COLUMNS("Size", "Method", "Time (us)", "Bandwidth (MB/s)"));
    int64_t bytes = FACES * s.edges->buffers.user.pattern.bytes;
    report_methods(bytes, method_names, bytes,
                   measure((struct trial){exchange, validate, &s, method_count(), 1000}));
    for (int n = 0; n < 2 * FACES; n++) {
        struct mpi_message *face = n < FACES ? &s.edges[n] : &s.ghosts[n - FACES];
        free_mpi_message(face);
        pk_type_unref(face->buffers.user.pattern.type);
    }
    free_buffer(&s.cube);
}
