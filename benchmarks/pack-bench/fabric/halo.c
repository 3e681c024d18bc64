/* halo: the ranks form a periodic grid, and each writes its edges straight into its neighbours'
 * ghost cells, with a notice. Rows are contiguous and columns strided. After GASPI's example. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "commands.h"
#include "network.h"

/* Each direction's value is also the number of its notice. */
enum direction { RIGHT, LEFT, TOP, BOTTOM, DIRECTIONS };
static const char *const names[DIRECTIONS] = {"right", "left", "top", "bottom"};

/* The transfer in one direction. Cells are numbered row by row, ghost cells included. */
struct edge {
    int to, from; /* ranks */
    int64_t first_sent, first_ghost, step;
    pk_type *type;
};

/* This rank's part of the grid, inside a ring of ghost cells. */
struct tile {
    struct buffer cells;
    pk_fabric_segment *segment;
    uint8_t *line; /* an edge, packed, on the host */
    int64_t line_bytes;
    struct edge edges[DIRECTIONS];
    int64_t exchanges, failures[DIRECTIONS];
};

static int rank_at(int64_t right, int64_t down)
{
    int64_t width = settings.grid.width, height = settings.grid.height;
    return (int)((world.rank / width + down + height) % height * width +
                 (world.rank % width + right + width) % width);
}

static struct edge edge_towards(enum direction direction, pk_type *cell)
{
    static const int rights[] = {1, -1, 0, 0}, downs[] = {0, 0, -1, 1};
    int64_t n = settings.cells, pitch = n + 2, right = rights[direction], down = downs[direction];
    int64_t first = pitch + 1 + (right > 0 ? n - 1 : 0) + (down > 0 ? (n - 1) * pitch : 0),
            step = right ? pitch : 1;
    pk_type *type;
    require(pk_type_vector(n, 1, step, cell, &type));
    return (struct edge){rank_at(right, down),
                         rank_at(-right, -down),
                         first,
                         first - n * (right + down * pitch),
                         step,
                         type};
}

/* Never 0, which a ghost cell holds until it is written. */
static uint8_t byte_of(int64_t offset, int rank, enum direction direction, int64_t iteration)
{
    return (uint8_t)(1 +
                     (offset + 7 * iteration + 31 * (int64_t)rank + 64 * (int64_t)direction) % 251);
}

static char *cell_at(const struct tile *tile, int64_t number)
{
    return (char *)((uintptr_t)tile->cells.base + (uintptr_t)(number * tile->cells.pattern.extent));
}

/* Copies `line` to or from an edge. It indexes doubles on the host by hand, so as not to trust
 * libpack. */
static void move_line(const struct tile *tile, const struct edge *edge, int64_t first, bool writes)
{
    char *cells = cell_at(tile, first);
    if (settings.on_device || settings.layout) {
        move_data(writes
                      ? (pk_job){tile->line, tile->line_bytes, PK_BYTE, 0, cells, 1, edge->type}
                      : (pk_job){cells, 1, edge->type, 0, tile->line, tile->line_bytes, PK_BYTE});
        return;
    }
    for (int64_t i = 0; i < settings.cells; i++) {
        void *cell = cell_at(tile, first + i * edge->step), *packed = (double *)tile->line + i;
        memcpy(writes ? cell : packed, writes ? packed : cell, sizeof(double));
    }
}

/* Returns whether the ghost cells were right, and clears them. */
static bool check_ghosts(struct tile *tile, enum direction direction, int64_t iteration)
{
    const struct edge *edge = &tile->edges[direction];
    bool right = true;
    move_line(tile, edge, edge->first_ghost, false);
    for (int64_t i = 0; i < tile->line_bytes; i++) {
        right &= tile->line[i] == byte_of(i, edge->from, direction, iteration);
        tile->line[i] = 0;
    }
    move_line(tile, edge, edge->first_ghost, true);
    return right;
}

/* A corner belongs to two edges, so an edge is filled just before it is sent. Filling and checking
 * are left out of the time. */
static double exchange(void *context, int which)
{
    struct tile *tile = context;
    enum direction direction = (enum direction)which;
    const struct edge *edge = &tile->edges[direction];
    int64_t iteration = tile->exchanges++;
    for (int64_t i = 0; i < tile->line_bytes; i++)
        tile->line[i] = byte_of(i, world.rank, direction, iteration);
    move_line(tile, edge, edge->first_sent, true);

    pk_fabric_target ghosts = {
        tile->segment, edge->to,
        (int64_t)((uintptr_t)cell_at(tile, edge->first_ghost) - (uintptr_t)tile->cells.memory), 1,
        edge->type};
    pk_fabric_request *request;
    uint32_t notice;
    barrier();
    double start = now();
    check(pk_fabric_put_notify(cell_at(tile, edge->first_sent), 1, edge->type, &ghosts,
                               (int)direction, (uint32_t)world.rank + 1, chosen_method(),
                               &request));
    check(pk_fabric_await(fabric, (int)direction, &notice));
    finish(request);
    double seconds = now() - start;

    bool right = check_ghosts(tile, direction, iteration);
    tile->failures[direction] += !right || notice != (uint32_t)edge->from + 1;
    return seconds;
}

static void report(const struct tile *tile, struct timings own)
{
    struct timings *timings = allgather(&own, sizeof own);
    int64_t(*failures)[DIRECTIONS] = allgather(tile->failures, sizeof tile->failures), total = 0;
    report_table("Halo exchange", true,
                 COLUMNS("Rank", "Direction", "Result", "Failed", "Mean (us)", "Median (us)"));
    for (int rank = 0; rank < world.ranks; rank++) {
        for (int d = 0; d < own.methods; d++) {
            put_count(rank), put_text(names[d]), put_text(failures[rank][d] ? "FAILED" : "SUCCESS");
            put_count(failures[rank][d]), put_real(timings[rank].own[d].mean * 1e6);
            end_timed_row(timings[rank].own[d], 0);
            total += failures[rank][d];
        }
    }
    free(timings), free(failures);
    if (total > 0 && world.rank == 0)
        fail("validation failed: %" PRId64 " exchanges were wrong", total);
}

static struct grid squarest_grid(void)
{
    int64_t height = 1;
    for (int64_t side = 2; side * side <= world.ranks; side++)
        height = world.ranks % side == 0 ? side : height;
    return (struct grid){world.ranks / height, height};
}

void run_halo(void)
{
    enum { USUAL_CELLS = 1024 };
    settings.cells = settings.cells ? settings.cells : USUAL_CELLS;
    settings.grid = settings.grid.width ? settings.grid : squarest_grid();
    timer_options.iterations = timer_options.iterations ? timer_options.iterations : 1000;
    report_note("Grid", "%" PRId64 " x %" PRId64 " ranks, of %" PRId64 " x %" PRId64 " %s",
                settings.grid.width, settings.grid.height, settings.cells, settings.cells,
                settings.layout ? "cells" : "doubles");
    report_note("Iterations", "%" PRId64, timer_options.iterations);

    enum direction directions = settings.grid.height > 1 ? DIRECTIONS : TOP;
    pk_type *cell = settings.layout ? layout_or(NULL) : PK_DOUBLE;
    int64_t line_bytes = pattern_of(cell, settings.cells).bytes;
    struct tile tile = {make_buffer(pattern_of(cell, (settings.cells + 2) * (settings.cells + 2))),
                        .line = allocate(line_bytes), line_bytes};
    check(pk_fabric_expose(fabric, tile.cells.memory, tile.cells.pattern.span, &tile.segment));
    for (enum direction direction = 0; direction < directions; direction++)
        tile.edges[direction] = edge_towards(direction, cell);

    report(&tile,
           measure((struct trial){.run_timed = exchange, .context = &tile, (int)directions}));

    check(pk_fabric_release(tile.segment));
    for (enum direction direction = 0; direction < directions; direction++)
        pk_type_unref(tile.edges[direction].type);
    free_buffer(&tile.cells);
    free(tile.line);
}
