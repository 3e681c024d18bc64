/* Checks and times several methods of doing one job, for the programs of this folder. */
#ifndef BENCH_CPU_DRIVER_H
#define BENCH_CPU_DRIVER_H

#include <stdio.h>
#include <stdlib.h>

#include "common/report.h"
#include "layouts/layouts.h"

/* The caller sets the types and the element; compare() fills in the size and the buffers. */
struct job {
    pk_type *from_type, *to_type; /* NULL for a side that is packed */
    pk_type *element;             /* what the buffers are filled with; NULL for bytes */
    int64_t bytes;
    void *from, *to, *bounce;
    const pk_options *options; /* of the column that is running */
};

typedef void method(const struct job *job);

/* Packs or unpacks. */
method by_library;

/* A method, and the width of its column in the table. */
struct column {
    method *run;
    int width;
    const pk_options *options;
};

/* Fails unless the first two methods give the same bytes. Then it prints the rate of each, and
 * returns the first one's speed over the second's. The columns end with zeros. */
double compare(const char *name, struct job job, const struct column *columns);

/* Page-aligned, and filled with small whole numbers, so that sums meet no slow denormals or NaNs.
 * The element is float, double or int, or NULL for bytes. */
void *make_buffer(int64_t bytes, pk_type *element);

void require_same(const char *name, const void *a, const void *b, int64_t bytes);

#endif
