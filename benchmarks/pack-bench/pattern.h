/* A *pattern* is a layout at one size: a type and a count. Sweeps step through --sizes. */
#ifndef BENCH_PATTERN_H
#define BENCH_PATTERN_H

#include "settings.h"

struct pattern {
    pk_type *type; /* not owned */
    int64_t count, bytes;
    int64_t extent, low, span; /* all the data lies in [low, low + span) from the base */
};

struct pattern pattern_of(pk_type *type, int64_t count);

/* As many copies of the type as fit in `size` packed bytes, and at least one. */
struct pattern pattern_of_size(pk_type *type, int64_t size);

static inline struct pattern contiguous(int64_t bytes)
{
    return pattern_of(PK_BYTE, bytes);
}

#define EVERY_OTHER_DOUBLE "resized(double, 0, 16)"

/* The layout that the user gave, or else the default in `text`. Notes it in the report. */
pk_type *layout_or(const char *text);

/* Steps through --sizes from 0, and gives 0 after the last. */
int64_t next_size(int64_t size);

/* Likewise, in whole copies of a type, with no count twice. Start from zeros. */
struct sweep {
    int64_t size;
    struct pattern pattern;
};

bool next_pattern(struct sweep *sweep, pk_type *type);

/* The last pattern of a sweep. */
struct pattern largest_pattern(pk_type *type);

/* OSU times a tenth as many iterations above 8 KiB. */
static inline int64_t osu_iterations(struct pattern pattern, int64_t for_small)
{
    return pattern.bytes <= 8192 ? for_small : for_small / 10;
}

#endif
