/* All that pack-info finds out about a layout. A failure ends the program. */
#ifndef INFO_ANALYSIS_H
#define INFO_ANALYSIS_H

#include "map.h"
#include "outline.h"

enum { COMMON_LENGTHS = 4 };
enum overlap { NO_OVERLAP, OVERLAP, OVERLAP_UNKNOWN };

struct analysis {
    char *text;
    int64_t count, size, lb, extent, true_lb, true_extent; /* the size and bounds are of one copy */
    struct outline tree, plan;

    /* The rest describes the runs that were examined: all, or the first of a huge layout. */
    int64_t runs, examined, shortest, longest;
    struct {
        int64_t bytes, runs;
    } lengths[COMMON_LENGTHS]; /* the commonest first; unused ones are 0 */

    enum overlap overlap;
    bool is_proved;       /* disjoint, by libpack, so threads may share an unpack */
    int64_t first_shared; /* the lowest byte that is named twice */

    int map_count;
    struct map maps[2]; /* the whole, and perhaps a close-up of its start */
};

void analyze(struct analysis *analysis, pk_type *type, int64_t count);

#endif
