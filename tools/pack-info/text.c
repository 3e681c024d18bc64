/* The report on a layout, for people. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "report.h"

enum { INDENT = 2, MAX_DEPTH = 30 };

static const char *plural(int64_t count)
{
    return count == 1 ? "" : "s";
}

static void print_runs(const struct analysis *a)
{
    printf("Runs       %" PRId64, a->runs);
    if (a->examined < a->runs)
        printf("; the first %" PRId64 " are", a->examined);
    if (a->runs > 0 && a->shortest == a->longest) {
        printf(" of %" PRId64 " byte%s", a->shortest, plural(a->shortest));
    } else if (a->runs > 0) {
        printf(" of %" PRId64 " to %" PRId64 " bytes:", a->shortest, a->longest);
        int64_t listed = 0;
        for (int i = 0; i < COMMON_LENGTHS && a->lengths[i].runs; listed += a->lengths[i++].runs)
            printf("%s %" PRId64 " of %" PRId64, i ? "," : "", a->lengths[i].runs,
                   a->lengths[i].bytes);
        if (listed < a->examined)
            printf(", and %" PRId64 " more", a->examined - listed);
    }

    fputs("\nOverlap    ", stdout);
    if (a->overlap == OVERLAP)
        printf("byte %" PRId64 " is named twice; in unpacking, the last value wins\n",
               a->first_shared);
    else if (a->overlap == OVERLAP_UNKNOWN)
        puts("none among those runs, and no proof for the rest");
    else
        puts(a->is_proved
                 ? "none"
                 : "none, but libpack has no proof: pass PK_DISJOINT to unpack in parallel");
}

static void print_outline(const char *title, const struct outline *outline)
{
    printf("\n%s\n", title);
    for (const struct line *line = outline->lines; line < outline->lines + outline->count; line++) {
        printf("%*s%s", INDENT * (1 + (line->depth < MAX_DEPTH ? line->depth : MAX_DEPTH)), "",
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

static void print_map(const struct analysis *a, const struct map *map)
{
    int width = snprintf(NULL, 0, "%" PRId64, map->low),
        last = snprintf(NULL, 0, "%" PRId64, map->high);
    printf("\n%s, %" PRId64 " byte%s to a cell",
           map > a->maps           ? "Its start"
           : a->examined < a->runs ? "Map of those runs"
                                   : "Map",
           map->cell_bytes, plural(map->cell_bytes));
    if (map == a->maps)
        printf(" (# data, %s. gap%s)", map->is_exact ? "" : "+ some data, ",
               a->overlap == OVERLAP ? ", ! named twice" : "");
    for (int i = 0; i < map->count; i++) {
        if (i % map->columns == 0)
            printf("\n  %*" PRId64 "  ", width > last ? width : last, displacement_of(map, i));
        putchar(symbol_of(map, i));
    }
    putchar('\n');
}

void print_as_text(const struct analysis *a)
{
    printf("Size       %" PRId64 " byte%s", a->size, plural(a->size));
    if (a->count != 1)
        printf("; %" PRId64 " in %" PRId64 " copies", a->count * a->size, a->count);
    printf("\nBounds     lb %" PRId64 ", extent %" PRId64 "; true lb %" PRId64
           ", true extent %" PRId64 "\n",
           a->lb, a->extent, a->true_lb, a->true_extent);
    print_runs(a);
    print_outline("Type", &a->tree);
    print_outline("Plan, with its kernels", &a->plan);
    for (int i = 0; i < a->map_count; i++)
        print_map(a, &a->maps[i]);
}
