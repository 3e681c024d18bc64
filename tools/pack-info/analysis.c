#include "analysis.h"

#include <err.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "common/output.h"
#include "failure.h"

enum { MAX_EXAMINED = 1 << 20 };

static int compare(int64_t a, int64_t b)
{
    return (a > b) - (a < b);
}

static int by_length(const void *a, const void *b)
{
    return compare(((const struct run *)a)->bytes, ((const struct run *)b)->bytes);
}

static int by_displacement(const void *a, const void *b)
{
    const struct run *left = a, *right = b;
    return left->displacement != right->displacement
               ? compare(left->displacement, right->displacement)
               : compare(left->number, right->number);
}

static struct run *list_runs(struct analysis *a, pk_type *type)
{
    a->runs = pk_iov_count(a->count, type);
    if (a->runs == PK_ERR_OVERFLOW)
        errx(USAGE_ERROR,
             "--count is %" PRId64 "; the size or the bounds of so many copies overflow 63 bits",
             a->count);
    checked(a->runs);
    a->examined = a->runs < MAX_EXAMINED ? a->runs : MAX_EXAMINED;
    struct iovec *entries = allocated(calloc((size_t)a->examined + 1, sizeof *entries));
    struct run *runs = allocated(calloc((size_t)a->examined + 1, sizeof *runs));
    checked(pk_iov(NULL, a->count, type, 0, INT64_MAX, entries, a->examined, NULL));
    for (int64_t i = 0, offset = 0; i < a->examined; offset += runs[i++].bytes)
        runs[i] =
            (struct run){(intptr_t)entries[i].iov_base, (int64_t)entries[i].iov_len, offset, i};
    free(entries);
    return runs;
}

static void tally_lengths(struct analysis *a, struct run *runs)
{
    qsort(runs, (size_t)a->examined, sizeof *runs, by_length);
    a->shortest = runs->bytes, a->longest = runs[a->examined - 1].bytes;
    for (int64_t first = 0, end = 0; first < a->examined; first = end) {
        while (end < a->examined && runs[end].bytes == runs[first].bytes)
            end++;
        int rank = 0;
        while (rank < COMMON_LENGTHS && a->lengths[rank].runs >= end - first)
            rank++;
        if (rank == COMMON_LENGTHS)
            continue;
        memmove(&a->lengths[rank + 1], &a->lengths[rank],
                (size_t)(COMMON_LENGTHS - 1 - rank) * sizeof *a->lengths);
        a->lengths[rank].bytes = runs[first].bytes, a->lengths[rank].runs = end - first;
    }
}

/* The runs must be sorted by displacement. */
static void find_overlap(struct analysis *a, const struct run *runs)
{
    for (int64_t i = 1; i < a->examined && a->overlap != OVERLAP; i++)
        if (runs[i].displacement < runs[i - 1].displacement + runs[i - 1].bytes)
            a->overlap = OVERLAP, a->first_shared = runs[i].displacement;
}

void analyze(struct analysis *a, pk_type *type, int64_t count)
{
    a->count = count;
    a->size = pk_type_size(type);
    pk_type_extent(type, &a->lb, &a->extent);
    pk_type_true_extent(type, &a->true_lb, &a->true_extent);
    struct run *runs = list_runs(a, type);
    a->text = text_of(type);
    outline_type(&a->tree, type);
    outline_plan(&a->plan, type, count);
    int is_proved;
    checked(pk_type_prove_disjoint(type, count, &is_proved));
    a->is_proved = is_proved;
    a->overlap = a->is_proved || a->examined == a->runs ? NO_OVERLAP : OVERLAP_UNKNOWN;
    if (a->examined > 0) {
        int64_t stride = a->examined > 1 ? labs(runs[1].displacement - runs[0].displacement) : 0;
        tally_lengths(a, runs);
        qsort(runs, (size_t)a->examined, sizeof *runs, by_displacement);
        find_overlap(a, runs);
        a->map_count = draw_maps(a->maps, runs, a->examined, stride);
    }
    free(runs);
    pk_type_unref(type);
}
