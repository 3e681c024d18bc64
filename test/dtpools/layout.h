/* A layout describes a type, and knows its type map by the plainest reading of MPI's definitions:
 * every constructor is a list of elements, each at a displacement. It is the tests' oracle, so it
 * shares no logic with the library and takes no shortcut. */
#ifndef DTP_LAYOUT_H
#define DTP_LAYOUT_H

#include <libpack.h>
#include <stdio.h>

#include "pool.h"

enum dtp_kind {
    DTP_BASIC,
    DTP_CONTIGUOUS,
    DTP_VECTOR,
    DTP_HVECTOR,
    DTP_INDEXED,
    DTP_HINDEXED,
    DTP_INDEXED_BLOCK,
    DTP_HINDEXED_BLOCK,
    DTP_STRUCT,
    DTP_SUBARRAY,
    DTP_NDARRAY,
    DTP_RESIZED,
    DTP_DARRAY,
    DTP_KINDS
};

struct dtp_run {
    int64_t offset, bytes;
};

struct dtp_layout {
    /* The arguments, under their names in libpack.h; `count` also stands for ndims. */
    enum dtp_kind kind;
    pk_order order;
    int64_t count, length, stride;
    const int64_t *lengths, *displacements;
    const int64_t *sizes, *subsizes, *starts, *shape, *strides;
    int64_t processes, rank;
    const int64_t *distributions, *blocks, *grid;
    const struct dtp_layout *element, *const *members;

    /* dtp_make() computes these, but for the lb and extent of a resized layout. */
    int64_t lb, extent;
    int64_t size, true_lb, true_extent, alignment;

    /* A basic layout is one or two runs. */
    const char *name;
    pk_type *builtin;
    struct dtp_run runs[2];
};

/* Every built-in type that has data, and then one entry without a name. */
extern const struct dtp_layout dtp_basics[];

/* NULL if none has this name. */
const struct dtp_layout *dtp_basic(const char *name);

/* Puts a packed element into the other byte order. */
void dtp_reverse(const struct dtp_layout *basic, uint8_t *value);

/* A layout with these arguments and its bounds computed. Their arrays must outlive it. */
const struct dtp_layout *dtp_make(struct dtp_pool *pool, struct dtp_layout arguments);

#define DTP_MAKE(pool, ...) dtp_make(pool, (struct dtp_layout){.kind = __VA_ARGS__})

/* These call `visit` for every built-in element, or for each of their runs, in stream order. */
typedef void dtp_element_visitor(void *context, const struct dtp_layout *element, int64_t at);
void dtp_walk_basics(const struct dtp_layout *layout, dtp_element_visitor *visit, void *context);
typedef void dtp_visitor(void *context, struct dtp_run run);
void dtp_walk(const struct dtp_layout *layout, dtp_visitor *visit, void *context);

/* The library's type for a layout, owned by the caller; NULL if the library refuses it. */
pk_type *dtp_build(const struct dtp_layout *layout);

/* Writes the constructor calls on one line, with long arrays cut short. */
void dtp_print(FILE *file, const struct dtp_layout *layout);

#endif
