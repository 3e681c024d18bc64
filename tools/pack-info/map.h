/* Memory as rows of equal cells, and what a layout has in each. */
#ifndef INFO_MAP_H
#define INFO_MAP_H

#include <libpack.h>
#include <stdbool.h>

enum { MAX_COLUMNS = 64, MAX_ROWS = 24 };

struct run {
    int64_t displacement, bytes;
    int64_t offset, number; /* its first byte, and its index, in the packed stream */
};

struct cell {
    int64_t covered; /* bytes */
    int64_t offset;  /* in the stream, of the earliest of them */
    int64_t run;     /* the number, from 1, of the earliest run that starts here; or 0 */
    bool is_shared;  /* some byte is named twice */
};

struct map {
    int64_t low, high, cell_bytes;
    int columns, count;
    bool is_exact; /* each cell is all data or all gap */
    struct cell cells[MAX_COLUMNS * MAX_ROWS];
};

/* Takes at least one run, sorted by displacement. Rows follow `stride` where they can.
 * Returns 1 if the whole fits an exact map, and otherwise 2: an overview, and the start. */
int draw_maps(struct map maps[2], const struct run *runs, int64_t count, int64_t stride);

/* One of "#+.!": data, some, none, or named twice. */
char symbol_of(const struct map *map, int cell);

static inline int64_t displacement_of(const struct map *map, int cell)
{
    return map->low + cell * map->cell_bytes;
}

#endif
