/* The catalogue of layouts. The caller owns each type that a function returns. Random layouts are
 * the same on every rank and in every run. */
#ifndef BENCH_LAYOUTS_H
#define BENCH_LAYOUTS_H

#include <libpack.h>
#include <stdbool.h>

/* ---- Building blocks ---- */

/* Parses the formatted text, whose syntax is in docs/text.md. */
__attribute__((format(printf, 1, 2))) pk_type *layout_of(const char *format, ...);

/* The packed size of a layout in text. */
long size_of(const char *text);

/* The bytes from a buffer's base to the end of the type's data. */
int64_t span_of(pk_type *type);

/* One block of bytes, whose copies are `stride` bytes apart. */
pk_type *block_layout(long block, long stride);

/* The first `columns` of a row-major matrix, column by column. The pitch counts elements. */
pk_type *columns_layout(long rows, long columns, long pitch, const char *element);

/* Ascending blocks of random lengths with random gaps between, each of at least one element. */
pk_type *ragged_layout(long count, long max_length, long max_gap, const char *element);

/* The lower triangle of a square matrix of doubles. */
pk_type *triangle_layout(long order);

/* Distinct numbers below `among`, unsorted. The caller frees them. */
int *random_indices(long count, long among);

/* The listed entries of an array whose entries are `width` elements. */
pk_type *gather_layout(long count, const int *indices, long width, pk_type *element);
pk_type *random_gather_layout(long count, long among, long floats);

/* LAMMPS's atoms: an array of positions, followed by up to five arrays of scalars, all doubles. The
 * two types select the entries that are sent, and this releases them. */
pk_type *atoms_layout(long atoms, long scalars, pk_type *of_positions, pk_type *of_scalars);

/* ---- Tables. Each ends with an entry of zeros. ---- */

enum { MAX_SIZES = 7, MAX_PARAMETERS = 6 };

enum shape { ARRAY, VECTOR, RAGGED, GATHER, FACE, BOX, TILES, NEST, SEPARATE, TRIANGLE, TRANSPOSE };

/* The kinds of layout that programs use. */
extern const struct family {
    const char *name;
    enum shape shape;
    const char *element;
    long a, b; /* family_layout() says what they are for each shape */
} families[];

/* The family's layout with about `size` packed bytes. */
pk_type *family_layout(const struct family *family, long size);

/* clang-format off */
enum ddtbench {
    LU_X, LU_Y, MG_X, MG_Y, MG_Z, MILC, LAMMPS_SENT, LAMMPS_RECEIVED, SPECFEM_OC, SPECFEM_CM,
    SPECFEM_MT_SENT, SPECFEM_MT_RECEIVED, FFT_SENT, FFT_RECEIVED, WRF_VECTORS, WRF_SUBARRAYS
};
/* clang-format on */

/* The messages of DDTBench 1.2 (Schneider, Gerstenberger and Hoefler), at its sizes. Where it has a
 * struct of addresses, the arrays follow each other in one buffer. */
extern const struct application {
    const char *name;
    enum ddtbench sent, received;
    long sizes[MAX_SIZES + 1][MAX_PARAMETERS]; /* the largest first, and then zeros */
    bool is_all_to_all;                        /* with one copy for each of two ranks */
} applications[];

/* `p` has the parameters of one size: a row of an application's `sizes`. */
pk_type *ddtbench_layout(enum ddtbench layout, const long *p);

/* As text: layouts of 64 MiB, and pairs of 8 MiB that have the same signature. */
extern const char *const large_layouts[], *const layout_pairs[][2];

#endif
