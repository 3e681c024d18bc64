#include "svg.h"

#include <err.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MARGIN = 16,
    AXIS = 72,
    NARROW_CELL = 15,
    WIDE_CELL = 28,
    ROW = 22,
    HEADING = 34,
    LEGEND = 44,
    WIDTH = AXIS + MAX_COLUMNS * NARROW_CELL + 2 * MARGIN,
    TITLE_CHARACTERS = 115,
    SHADES = 32
};

#define GAP_COLOUR    "#e8e8e8"
#define SHARED_COLOUR "#d62728"

/* From yellow through green to blue. It darkens steadily, so it also reads in grey. */
static unsigned colour_at(double share)
{
    static const double stops[][3] = {
        {253, 231, 110}, {110, 200, 130}, {40, 140, 160}, {45, 60, 130}};
    int stop = share < 1 ? (int)(3 * share) : 2;
    unsigned colour = 0;
    for (int i = 0; i < 3; i++)
        colour =
            colour << 8 |
            (unsigned)(stops[stop][i] + (3 * share - stop) * (stops[stop + 1][i] - stops[stop][i]));
    return colour;
}

static int height_of(const struct map *map)
{
    return HEADING + ROW * ((map->count - 1) / map->columns + 1);
}

struct box {
    int x, y, width;
};

static void draw_box(FILE *svg, struct box box, double filled, const char *colour)
{
    double height = (ROW - 2) * filled;
    fprintf(svg, "<rect x='%d' y='%.1f' width='%d' height='%.1f' fill='%s'/>\n", box.x,
            box.y + (ROW - 2) - height, box.width - 1, height, colour);
}

static void draw_cell(FILE *svg, const struct map *map, int i, struct box box, double share)
{
    const struct cell *cell = &map->cells[i];
    char colour[16], symbol = symbol_of(map, i);
    double filled = symbol == '+' ? (double)cell->covered / (double)map->cell_bytes : 1;
    snprintf(colour, sizeof colour, "#%06x", colour_at(share));
    if (symbol == '.' || symbol == '+')
        draw_box(svg, box, 1, GAP_COLOUR);
    if (symbol != '.')
        draw_box(svg, box, filled > 0.1 ? filled : 0.1, symbol == '!' ? SHARED_COLOUR : colour);

    int digits = snprintf(NULL, 0, "%" PRId64, cell->run),
        size = 5 * (box.width - 2) / (3 * digits);
    if (map->is_exact && cell->run > 0 && size >= 7)
        fprintf(svg,
                "<text x='%.1f' y='%d' font-size='%d' text-anchor='middle' fill='%s'>%" PRId64
                "</text>\n",
                box.x + (box.width - 1) / 2.0, box.y + 14, size < 11 ? size : 11,
                share > 0.55 || symbol == '!' ? "white" : "black", cell->run);
}

static void draw_map(FILE *svg, const struct analysis *a, const struct map *map, int top)
{
    int64_t first = INT64_MAX, last = 0;
    for (const struct cell *cell = map->cells; cell < map->cells + map->count; cell++) {
        first = cell->covered && cell->offset < first ? cell->offset : first;
        last = cell->covered && cell->offset > last ? cell->offset : last;
    }
    fprintf(svg, "<text x='%d' y='%d'>%s, %" PRId64 " byte%s to a cell. %s</text>\n", MARGIN,
            top + HEADING - 10,
            map > a->maps           ? "Its start"
            : a->examined < a->runs ? "The first runs"
                                    : "All of it",
            map->cell_bytes, map->cell_bytes == 1 ? "" : "s",
            map->is_exact ? "Runs are numbered in the order of packing."
                          : "A bar is as high as its cell is full.");
    int width = map->columns * WIDE_CELL <= MAX_COLUMNS * NARROW_CELL ? WIDE_CELL : NARROW_CELL;
    for (int i = 0; i < map->count; i++) {
        struct box box = {MARGIN + AXIS + i % map->columns * width,
                          top + HEADING + i / map->columns * ROW, width};
        int64_t displacement = displacement_of(map, i),
                later = map->cells[i].covered ? map->cells[i].offset - first : 0;
        if (i % map->columns == 0)
            fprintf(svg,
                    labs(displacement) < 10000000000
                        ? "<text x='%d' y='%d' font-size='11' text-anchor='end'>%.0f</text>\n"
                        : "<text x='%d' y='%d' font-size='11' text-anchor='end'>%.3e</text>\n",
                    box.x - 6, box.y + 14, (double)displacement);
        draw_cell(svg, map, i, box, last > first ? (double)later / (double)(last - first) : 0);
    }
}

static void draw_legend(FILE *svg, int y, bool has_overlap)
{
    int x = MARGIN + AXIS;
    fprintf(svg, "<text x='%d' y='%d' text-anchor='end'>first</text>\n", x - 6, y + 14);
    for (int i = 0; i < SHADES; i++, x += 5)
        fprintf(svg, "<rect x='%d' y='%d' width='6' height='%d' fill='#%06x'/>\n", x, y, ROW - 2,
                colour_at(i / (SHADES - 1.0)));
    fprintf(svg, "<text x='%d' y='%d'>last to be packed, in each map</text>\n", x + 6, y + 14);
    for (int i = 0; i < 1 + has_overlap; i++) {
        draw_box(svg, (struct box){x += i ? 80 : 240, y, NARROW_CELL}, 1,
                 i ? SHARED_COLOUR : GAP_COLOUR);
        fprintf(svg, "<text x='%d' y='%d'>%s</text>\n", x + NARROW_CELL + 4, y + 14,
                i ? "named twice" : "gap");
    }
}

static void draw(FILE *svg, const struct analysis *a)
{
    int top = MARGIN + 2 * ROW, height = top + LEGEND + MARGIN;
    for (int i = 0; i < a->map_count; i++)
        height += height_of(&a->maps[i]);
    fprintf(svg,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d' "
            "font-family='sans-serif' font-size='13'>\n"
            "<rect width='100%%' height='100%%' fill='white'/>\n",
            WIDTH, height, WIDTH, height);

    /* The canonical text has no character that XML would need escaped. */
    fprintf(svg,
            "<text x='%d' y='%d' font-family='monospace' font-size='14' "
            "font-weight='bold'>%.*s%s</text>\n",
            MARGIN, MARGIN + 14, TITLE_CHARACTERS, a->text,
            strlen(a->text) > TITLE_CHARACTERS ? "..." : "");
    fprintf(svg,
            "<text x='%d' y='%d'>Copies: %" PRId64 ". Bytes: %" PRId64 ". Runs: %" PRId64
            ".</text>\n",
            MARGIN, MARGIN + ROW + 14, a->count, a->count * a->size, a->runs);
    for (int i = 0; i < a->map_count; top += height_of(&a->maps[i++]))
        draw_map(svg, a, &a->maps[i], top);
    if (a->map_count > 0)
        draw_legend(svg, top + LEGEND - ROW, a->overlap == OVERLAP);
    fputs("</svg>\n", svg);
}

static bool write_to(const char *path, const char *mode, const struct analysis *analysis)
{
    FILE *file = fopen(path, mode);
    if (!file)
        return false;
    draw(file, analysis);
    bool has_failed = ferror(file);
    return fclose(file) == 0 && !has_failed;
}

void save_svg(const struct analysis *analysis, const char *path)
{
    struct stat status;
    if (strcmp(path, "-") == 0) {
        draw(stdout, analysis);
        return;
    }
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) { /* such as a pipe */
        if (!write_to(path, "w", analysis))
            err(EXIT_FAILURE, "%s", path);
        return;
    }
    char *linked = realpath(path, NULL), *draft;
    if (asprintf(&draft, "%s.%d", linked ? linked : path, getpid()) < 0)
        errx(EXIT_FAILURE, "out of memory");
    if (!write_to(draft, "wx", analysis) || rename(draft, linked ? linked : path) != 0) {
        int cause = errno;
        if (cause != EEXIST)
            unlink(draft);
        errx(EXIT_FAILURE, "%s: %s", path, strerror(cause));
    }
    free(draft), free(linked);
}
