#include "survey.h"

#include <err.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "common/output.h"
#include "failure.h"

enum { MOST_EXAMINED = 1 << 20 };

static int compare(int64_t a, int64_t b)
{
    return (a > b) - (a < b);
}

static int by_length(const void *a, const void *b)
{
    return compare(((const struct run *)a)->bytes, ((const struct run *)b)->bytes);
}

static int by_place(const void *a, const void *b)
{
    const struct run *left = a, *right = b;
    return left->place != right->place ? compare(left->place, right->place)
                                       : compare(left->number, right->number);
}

static struct run *list_runs(struct survey *s, pk_type *type)
{
    s->runs = pk_iov_count(s->count, type);
    if (s->runs == PK_ERR_OVERFLOW)
        errx(USAGE_ERROR,
             "--count is %" PRId64 "; the size or the bounds of so many copies overflow 63 bits",
             s->count);
    checked(s->runs);
    s->examined = s->runs < MOST_EXAMINED ? s->runs : MOST_EXAMINED;
    struct iovec *entries = allocated(calloc((size_t)s->examined + 1, sizeof *entries));
    struct run *runs = allocated(calloc((size_t)s->examined + 1, sizeof *runs));
    checked(pk_iov(NULL, s->count, type, 0, INT64_MAX, entries, s->examined, NULL));
    for (int64_t i = 0, offset = 0; i < s->examined; offset += runs[i++].bytes)
        runs[i] =
            (struct run){(intptr_t)entries[i].iov_base, (int64_t)entries[i].iov_len, offset, i};
    free(entries);
    return runs;
}

static void tally_lengths(struct survey *s, struct run *runs)
{
    qsort(runs, (size_t)s->examined, sizeof *runs, by_length);
    s->shortest = runs->bytes, s->longest = runs[s->examined - 1].bytes;
    for (int64_t first = 0, end = 0; first < s->examined; first = end) {
        while (end < s->examined && runs[end].bytes == runs[first].bytes)
            end++;
        int rank = 0;
        while (rank < COMMON_LENGTHS && s->lengths[rank].runs >= end - first)
            rank++;
        if (rank == COMMON_LENGTHS)
            continue;
        memmove(&s->lengths[rank + 1], &s->lengths[rank],
                (size_t)(COMMON_LENGTHS - 1 - rank) * sizeof *s->lengths);
        s->lengths[rank].bytes = runs[first].bytes, s->lengths[rank].runs = end - first;
    }
}

/* For runs in the order of their places. */
static void find_overlap(struct survey *s, const struct run *runs)
{
    for (int64_t i = 1; i < s->examined && s->overlap != OVERLAP; i++)
        if (runs[i].place < runs[i - 1].place + runs[i - 1].bytes)
            s->overlap = OVERLAP, s->first_shared = runs[i].place;
}

void take_survey(struct survey *s, pk_type *type, int64_t count)
{
    s->count = count;
    s->size = pk_type_size(type);
    pk_type_extent(type, &s->lb, &s->extent);
    pk_type_true_extent(type, &s->true_lb, &s->true_extent);
    struct run *runs = list_runs(s, type);
    s->text = text_of(type);
    outline_type(&s->tree, type);
    outline_plan(&s->plan, type, count);
    int is_proved;
    checked(pk_type_prove_disjoint(type, count, &is_proved));
    s->is_proved = is_proved;
    s->overlap = s->is_proved || s->examined == s->runs ? NO_OVERLAP : OVERLAP_UNKNOWN;
    if (s->examined > 0) {
        int64_t stride = s->examined > 1 ? labs(runs[1].place - runs[0].place) : 0;
        tally_lengths(s, runs);
        qsort(runs, (size_t)s->examined, sizeof *runs, by_place);
        find_overlap(s, runs);
        s->map_count = draw_maps(s->maps, runs, s->examined, stride);
    }
    free(runs);
    pk_type_unref(type);
}
