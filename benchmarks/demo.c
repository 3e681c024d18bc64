/* Packs and unpacks a few real layouts, checks them, and times them beside a hand-written loop. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "harness.h"

/* Each layout's loop is written once. `packs` is a constant wherever it is inlined. */
#define LOOP(name) static inline void name(void *restrict user, void *restrict packed, int packs)

#define MOVE(field, next)                                                                          \
    (memcpy(packs ? (void *)(next) : &(field), packs ? (void *)&(field) : (next), sizeof(field)),  \
     (next) += sizeof(field))

/* ---- The face of a 3-D grid across its rows, two cells deep ---- */

enum { CELLS = 64, GHOSTS = 2, SIDE = CELLS + 2 * GHOSTS };

static pk_type *face_type(void)
{
    return make_type("subarray([%d,%d,%d],[%d,%d,%d],[%d,%d,%d],double)", SIDE, SIDE, SIDE, CELLS,
                     CELLS, GHOSTS, GHOSTS, GHOSTS, GHOSTS);
}

LOOP(face)
{
    double(*grid)[SIDE][SIDE] = user;
    char *next = packed;
    for (int z = GHOSTS; z < GHOSTS + CELLS; z++)
        for (int y = GHOSTS; y < GHOSTS + CELLS; y++)
            for (int x = GHOSTS; x < 2 * GHOSTS; x++)
                MOVE(grid[z][y][x], next);
}

/* ---- Three fields of an array of structs ---- */

struct particle {
    float position[3], charge;
    short kind, flags;
    int id;
};

enum { PARTICLES = 4000 };

static pk_type *particles_type(void)
{
    return make_type("contiguous(%d,struct([3,1,1],[0,%zu,%zu],[float,short,int]))", PARTICLES,
                     offsetof(struct particle, kind), offsetof(struct particle, id));
}

LOOP(particles)
{
    char *next = packed;
    for (struct particle *p = user; p < (struct particle *)user + PARTICLES; p++) {
        MOVE(p->position, next);
        MOVE(p->kind, next);
        MOVE(p->id, next);
    }
}

/* ---- The vectors at some points of a mesh ---- */

enum { CHOSEN = 5000, POINTS = 20011 };
static int chosen[CHOSEN];

static pk_type *gather_type(void)
{
    static int64_t displacements[CHOSEN];
    /* Squares below half a prime are distinct, and follow no stride. */
    for (int i = 0; i < CHOSEN; i++) {
        chosen[i] = i * i % POINTS;
        displacements[i] = 3 * (int64_t)chosen[i];
    }
    pk_type *type;
    require_ok(pk_type_indexed_block(CHOSEN, 3, displacements, PK_FLOAT, &type));
    return type;
}

LOOP(gather)
{
    float(*vectors)[3] = user;
    char *next = packed;
    for (int i = 0; i < CHOSEN; i++)
        MOVE(vectors[chosen[i]], next);
}

/* ---- A matrix, column by column ---- */

enum { ORDER = 200 };

static pk_type *transpose_type(void)
{
    return make_type("ndarray([%d,%d],[4,%d],float)", ORDER, ORDER, 4 * ORDER);
}

LOOP(transpose)
{
    float(*matrix)[ORDER] = user;
    char *next = packed;
    for (int column = 0; column < ORDER; column++)
        for (int row = 0; row < ORDER; row++)
            MOVE(matrix[row][column], next);
}

/* ---- The race ---- */

struct job {
    pk_type *type;
    int64_t bytes;
    void *user, *packed, *spare;
};

#define BOTH_WAYS(name)                                                                            \
    static void pack_##name(void *job)                                                             \
    {                                                                                              \
        name(((struct job *)job)->user, ((struct job *)job)->packed, 1);                           \
    }                                                                                              \
    static void unpack_##name(void *job)                                                           \
    {                                                                                              \
        name(((struct job *)job)->user, ((struct job *)job)->packed, 0);                           \
    }

BOTH_WAYS(face)
BOTH_WAYS(particles)
BOTH_WAYS(gather)
BOTH_WAYS(transpose)

static const struct layout {
    const char *name;
    pk_type *(*type)(void);
    contender *pack, *unpack;
} layouts[] = {
    {"3-D halo face", face_type, pack_face, unpack_face},
    {"array of structs", particles_type, pack_particles, unpack_particles},
    {"gather", gather_type, pack_gather, unpack_gather},
    {"transpose", transpose_type, pack_transpose, unpack_transpose},
};

static void pack_by_library(void *context)
{
    const struct job *job = context;
    require_ok(pk_pack(job->user, 1, job->type, 0, job->packed, job->bytes));
}

static void unpack_by_library(void *context)
{
    const struct job *job = context;
    require_ok(pk_unpack(job->packed, job->bytes, job->user, 1, job->type, 0));
}

static void plain_copy(void *context)
{
    const struct job *job = context;
    memcpy(job->spare, job->packed, (size_t)job->bytes);
}

static struct job make_job(pk_type *type)
{
    int64_t bytes = pk_type_size(type);
    return (struct job){type, bytes, make_buffer(span_of(type), PK_BYTE),
                        make_buffer(bytes, PK_BYTE), make_buffer(bytes, PK_BYTE)};
}

static void free_job(struct job job)
{
    free(job.user);
    free(job.packed);
    free(job.spare);
}

static void measure(const char *name, const char *direction, pk_type *type, contender *library,
                    contender *loop)
{
    struct job job = make_job(type), by_hand = make_job(type);
    library(&job);
    loop(&by_hand);
    require_same(name, job.packed, by_hand.packed, job.bytes);
    require_same(name, job.user, by_hand.user, span_of(type));

    double seconds[3], gigabytes = (double)job.bytes / 1e9;
    race((contender *[]){library, loop, plain_copy}, 3, &job, seconds);
    printf("%-18s %-7s %4.0f KiB %9.1f %10.1f %8.1f %13.2fx\n", name, direction,
           (double)job.bytes / 1024, gigabytes / seconds[0], gigabytes / seconds[1],
           gigabytes / seconds[2], seconds[1] / seconds[0]);
    free_job(job);
    free_job(by_hand);
}

int main(void)
{
    print_machine();
    printf("\n%-35s %9s %10s %8s %14s\n", "GB/s of packed bytes", "libpack", "hand loop", "memcpy",
           "over the loop");
    for (size_t i = 0; i < sizeof layouts / sizeof *layouts; i++) {
        pk_type *type = layouts[i].type();
        measure(layouts[i].name, "pack", type, pack_by_library, layouts[i].pack);
        measure(layouts[i].name, "unpack", type, unpack_by_library, layouts[i].unpack);
        pk_type_unref(type);
    }
    puts("\nEvery byte matched the hand loop's.");
    return EXIT_SUCCESS;
}
