#include "map.h"

enum { OVERVIEW_ROWS = 4, DETAIL_ROWS = 8, MIN_COLUMNS = 6, WORD_BYTES = 8 };

static int64_t min(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static int64_t max(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static int64_t gcd(int64_t a, int64_t b)
{
    return b == 0 ? a : gcd(b, a % b);
}

static int64_t bytes_of(const struct map *map, int cell)
{
    return min(map->cell_bytes, map->high - displacement_of(map, cell));
}

/* Adds the part of a run from `low` to `high` to the cells that it touches. */
static void mark(struct map *map, const struct run *run, int64_t low, int64_t high, bool is_shared)
{
    for (high = min(high, map->high); low < high;) {
        int i = (int)((low - map->low) / map->cell_bytes);
        struct cell *cell = &map->cells[i];
        int64_t bytes = min(high - low, bytes_of(map, i) - (low - displacement_of(map, i)));
        int64_t offset = run->offset + (low - run->displacement);
        cell->offset = cell->covered > 0 ? min(cell->offset, offset) : offset;
        cell->covered += is_shared ? 0 : bytes;
        cell->is_shared |= is_shared;
        low += bytes;
    }
}

/* Each byte is marked at most once as covered and once as shared, so overlaps cost no time. */
static void fill(struct map *map, const struct run *runs, int64_t count)
{
    int64_t covered = map->low, shared = map->low;
    map->count = (int)((map->high - map->low - 1) / map->cell_bytes + 1);
    for (const struct run *run = runs; run < runs + count && run->displacement < map->high; run++) {
        struct cell *first = &map->cells[(run->displacement - map->low) / map->cell_bytes];
        int64_t end = run->displacement + run->bytes;
        first->run = first->run ? min(first->run, run->number + 1) : run->number + 1;
        mark(map, run, max(run->displacement, shared), min(end, covered), true);
        mark(map, run, max(run->displacement, covered), end, false);
        shared = max(shared, min(end, covered));
        covered = max(covered, end);
    }
}

int draw_maps(struct map maps[2], const struct run *runs, int64_t count, int64_t stride)
{
    int64_t low = runs->displacement, high = low, unit = 0;
    for (const struct run *run = runs; run < runs + count; run++) {
        high = max(high, run->displacement + run->bytes);
        unit = gcd(gcd(unit, run->bytes), run->displacement - low);
    }
    int64_t word = gcd(unit, WORD_BYTES);
    if ((high - low) / word <= MAX_COLUMNS * MAX_ROWS / 2) /* draw a small layout to scale */
        unit = word;
    int64_t period = stride / unit, cells = (high - low) / unit;
    int columns =
        period < 2 || period > MAX_COLUMNS ? MAX_COLUMNS : (int)(MAX_COLUMNS / period * period);
    if (period >= MIN_COLUMNS && period <= MAX_COLUMNS && cells <= period * MAX_ROWS)
        columns = (int)period; /* so that each row of an array is a row of the map */

    bool fits = cells <= (int64_t)columns * MAX_ROWS;
    if (!fits) {
        int64_t units = (cells - 1) / ((int64_t)MAX_COLUMNS * OVERVIEW_ROWS) + 1;
        *maps = (struct map){low, high, units * unit, MAX_COLUMNS};
        fill(maps, runs, count);
    }
    maps[!fits] = (struct map){low, fits ? high : low + unit * columns * DETAIL_ROWS, unit, columns,
                               .is_exact = true};
    fill(&maps[!fits], runs, count);
    return fits ? 1 : 2;
}

char symbol_of(const struct map *map, int cell)
{
    const struct cell *c = &map->cells[cell];
    return ".+#!"[c->is_shared ? 3 : (c->covered > 0) + (c->covered == bytes_of(map, cell))];
}
