/* Packs and unpacks a few real layouts, checks them, and times them beside a hand-written loop. */
#include <string.h>

#include "driver.h"

/* Defines NAME_by_hand() from one loop, which is inlined for each direction. */
#define LOOP(name)                                                                                 \
    static inline void name(void *restrict user, void *restrict packed, bool packs);               \
    static void name##_by_hand(const struct job *job)                                              \
    {                                                                                              \
        job->from_type ? name(job->from, job->to, true) : name(job->to, job->from, false);         \
    }                                                                                              \
    static inline void name(void *restrict user, void *restrict packed, bool packs)

#define MOVE(field, next)                                                                          \
    (memcpy(packs ? (void *)(next) : &(field), packs ? (void *)&(field) : (next), sizeof(field)),  \
     (next) += sizeof(field))

/* ---- The face of a 3-D grid across its rows, two cells deep ---- */

enum { CELLS = 64, GHOSTS = 2, SIDE = CELLS + 2 * GHOSTS };

static pk_type *face_type(void)
{
    return layout_of("subarray([%d,%d,%d],[%d,%d,%d],[%d,%d,%d],double)", SIDE, SIDE, SIDE, CELLS,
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
    return layout_of("contiguous(%d,struct([3,1,1],[0,%zu,%zu],[float,short,int]))", PARTICLES,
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
    /* Squares below half a prime are distinct, and follow no stride. */
    for (int i = 0; i < CHOSEN; i++)
        chosen[i] = i * i % POINTS;
    return gather_layout(CHOSEN, chosen, 3, PK_FLOAT);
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
    return columns_layout(ORDER, ORDER, ORDER, "float");
}

LOOP(transpose)
{
    float(*matrix)[ORDER] = user;
    char *next = packed;
    for (int column = 0; column < ORDER; column++)
        for (int row = 0; row < ORDER; row++)
            MOVE(matrix[row][column], next);
}

/* ---- The comparison ---- */

static const struct layout {
    const char *name;
    pk_type *(*type)(void);
    method *by_hand;
} layouts[] = {
    {"3-D halo face", face_type, face_by_hand},
    {"array of structs", particles_type, particles_by_hand},
    {"gather", gather_type, gather_by_hand},
    {"transpose", transpose_type, transpose_by_hand},
};

static void by_memcpy(const struct job *job)
{
    memcpy(job->bounce, job->from_type ? job->to : job->from, (size_t)job->bytes);
}

int main(void)
{
    print_machine();
    printf("\n%-35s %9s %10s %8s %14s\n", "GB/s of packed bytes", "libpack", "hand loop", "memcpy",
           "over the loop");
    for (const struct layout *layout = layouts; layout < layouts + LENGTH(layouts); layout++) {
        pk_type *type = layout->type();
        struct column columns[] = {{by_library, 10}, {layout->by_hand, 11}, {by_memcpy, 9}, {0}};
        for (int packs = 1; packs >= 0; packs--) {
            struct job job = {packs ? type : NULL, packs ? NULL : type};
            printf("%-18s %-7s %4.0f KiB", layout->name, packs ? "pack" : "unpack",
                   (double)pk_type_size(type) / 1024);
            printf(" %13.2fx\n", compare(layout->name, job, columns));
        }
        pk_type_unref(type);
    }
    puts("\nEvery byte matched the hand loop's.");
    return EXIT_SUCCESS;
}
