/* The report on a layout, for people. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "report.h"

enum { INDENT = 2, MOST_DEPTH = 30 };

static const char *plural(int64_t count)
{
    return count == 1 ? "" : "s";
}

static void print_runs(const struct survey *s)
{
    printf("Runs       %" PRId64, s->runs);
    if (s->examined < s->runs)
        printf("; the first %" PRId64 " are", s->examined);
    if (s->runs > 0 && s->shortest == s->longest) {
        printf(" of %" PRId64 " byte%s", s->shortest, plural(s->shortest));
    } else if (s->runs > 0) {
        printf(" of %" PRId64 " to %" PRId64 " bytes:", s->shortest, s->longest);
        int64_t listed = 0;
        for (int i = 0; i < COMMON_LENGTHS && s->lengths[i].runs; listed += s->lengths[i++].runs)
            printf("%s %" PRId64 " of %" PRId64, i ? "," : "", s->lengths[i].runs,
                   s->lengths[i].bytes);
        if (listed < s->examined)
            printf(", and %" PRId64 " more", s->examined - listed);
    }

    fputs("\nOverlap    ", stdout);
    if (s->overlap == OVERLAP)
        printf("byte %" PRId64 " is named twice; in unpacking, the last value wins\n",
               s->first_shared);
    else if (s->overlap == OVERLAP_UNKNOWN)
        puts("none among those runs, and no proof for the rest");
    else
        puts(s->is_proved
                 ? "none"
                 : "none, but libpack has no proof: pass PK_DISJOINT to unpack in parallel");
}

static void print_outline(const char *title, const struct outline *outline)
{
    printf("\n%s\n", title);
    for (const struct line *line = outline->lines; line < outline->lines + outline->count; line++) {
        printf("%*s%s", INDENT * (1 + (line->depth < MOST_DEPTH ? line->depth : MOST_DEPTH)), "",
               line->text);
        const char *packs = line->kernels[0] ? line->kernels[0] : "as above";
        const char *unpacks = line->kernels[1] ? line->kernels[1] : "as above";
        if (strcmp(packs, unpacks) != 0)
            printf("  [pack: %s; unpack: %s]", packs, unpacks);
        else if (line->kernels[0])
            printf("  [%s]", packs);
        putchar('\n');
    }
    if (outline->is_cut || outline->count == 0)
        puts(outline->is_cut ? "  (cut short)" : "  (no data)");
}

static void print_map(const struct survey *s, const struct map *map)
{
    int width = snprintf(NULL, 0, "%" PRId64, map->low),
        last = snprintf(NULL, 0, "%" PRId64, map->high);
    printf("\n%s, %" PRId64 " byte%s to a cell",
           map > s->maps           ? "Its start"
           : s->examined < s->runs ? "Map of those runs"
                                   : "Map",
           map->cell_bytes, plural(map->cell_bytes));
    if (map == s->maps)
        printf(" (# data, %s. gap%s)", map->is_exact ? "" : "+ some data, ",
               s->overlap == OVERLAP ? ", ! named twice" : "");
    for (int i = 0; i < map->count; i++) {
        if (i % map->columns == 0)
            printf("\n  %*" PRId64 "  ", width > last ? width : last, place_of(map, i));
        putchar(symbol_of(map, i));
    }
    putchar('\n');
}

void print_as_text(const struct survey *s)
{
    printf("Size       %" PRId64 " byte%s", s->size, plural(s->size));
    if (s->count != 1)
        printf("; %" PRId64 " in %" PRId64 " copies", s->count * s->size, s->count);
    printf("\nBounds     lb %" PRId64 ", extent %" PRId64 "; true lb %" PRId64
           ", true extent %" PRId64 "\n",
           s->lb, s->extent, s->true_lb, s->true_extent);
    print_runs(s);
    print_outline("Type", &s->tree);
    print_outline("Plan, with its kernels", &s->plan);
    for (int i = 0; i < s->map_count; i++)
        print_map(s, &s->maps[i]);
}
