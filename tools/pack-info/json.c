/* The report on a layout, for scripts; docs/pack-info.md lists the keys. */
#include <inttypes.h>

#include "common/output.h"
#include "report.h"

static void print_number(const char *key, int64_t value)
{
    printf(",\n \"%s\": %" PRId64, key, value);
}

static void print_outline(const char *key, const struct outline *outline)
{
    static const char *const directions[] = {"pack_kernel", "unpack_kernel"};
    printf(",\n \"%s\": [", key);
    for (const struct line *line = outline->lines; line < outline->lines + outline->count; line++) {
        printf("%s\n  {\"depth\": %d, \"text\": ", line > outline->lines ? "," : "", line->depth);
        write_json_text(stdout, line->text);
        for (int i = 0; i < 2; i++)
            if (line->kernels[i])
                printf(", \"%s\": ", directions[i]), write_json_text(stdout, line->kernels[i]);
        putchar('}');
    }
    printf("%s]", outline->is_cut ? ",\n  {\"depth\": 0, \"text\": \"(cut short)\"}" : "");
}

static void print_map(const struct map *map)
{
    printf("\n  {\"low\": %" PRId64 ", \"cell_bytes\": %" PRId64 ", \"cells\": \"", map->low,
           map->cell_bytes);
    for (int i = 0; i < map->count; i++)
        putchar(symbol_of(map, i));
    fputs("\"}", stdout);
}

void print_as_json(const struct analysis *a)
{
    fputs("{\"layout\": ", stdout), write_json_text(stdout, a->text);
    print_number("count", a->count), print_number("size", a->size);
    print_number("lb", a->lb), print_number("extent", a->extent);
    print_number("true_lb", a->true_lb), print_number("true_extent", a->true_extent);
    print_number("runs", a->runs), print_number("runs_examined", a->examined);
    print_number("shortest_run", a->shortest), print_number("longest_run", a->longest);
    fputs(",\n \"common_runs\": [", stdout);
    for (int i = 0; i < COMMON_LENGTHS && a->lengths[i].runs; i++)
        printf("%s{\"bytes\": %" PRId64 ", \"runs\": %" PRId64 "}", i ? ", " : "",
               a->lengths[i].bytes, a->lengths[i].runs);
    printf("],\n \"overlaps\": %s,\n \"proved_disjoint\": %s",
           a->overlap == OVERLAP      ? "true"
           : a->overlap == NO_OVERLAP ? "false"
                                      : "null",
           a->is_proved ? "true" : "false");
    if (a->overlap == OVERLAP)
        print_number("first_shared_byte", a->first_shared);
    print_outline("tree", &a->tree);
    print_outline("plan", &a->plan);
    fputs(",\n \"maps\": [", stdout);
    for (int i = 0; i < a->map_count; i++)
        fputs(i ? "," : "", stdout), print_map(&a->maps[i]);
    puts("]}");
}
