/* The generated leaf kernels: their contracts, and the table that holds them.
 *
 * No kernel needs any alignment, and none stores outside its payload unless its contract says so.
 * A kernel's name is shape_size_tier, and the size is in bytes. */
#ifndef PKI_KERNELS_H
#define PKI_KERNELS_H

#include "frontend/type/operation.h"
#include "frontend/type/type.h"
#include "seq.h"

/* ---- Kernels for a plan node. They read exactly, and write in stream order. ----
 *
 * Those for blocks and ragged lists also get nodes that have only `stride`, `offsets`, `starts`,
 * the shape's bounds and the child's size; see move.c. */

struct pki_leaf {
    const char *name;
    pki_kernel *run[PKI_DIRECTIONS];
};

/* For blocks whose width is in one class. */
struct pki_block_kernels {
    struct pki_leaf strided; /* a loop of runs */
    struct pki_leaf nested;  /* a loop of loops of runs */
    struct pki_leaf list[2]; /* a list of runs; indexed by node->wide */
    int vector_bytes;        /* of the widest move that they make */
};

/* Up to PKI_WIDEST_BLOCK, a block is one move of a power of two and at most one more, of half that
 * or the same, which ends where the block ends. Rows are loops of moves, and long rows memcpy. */
enum {
    PKI_WIDEST_BLOCK = 128,
    PKI_WIDEST_ROW = 1024, /* where memcpy's aligned stores start to pay for the call */
    PKI_ROW_CLASS = 22,
    PKI_LONG_ROW_CLASS,
    PKI_WIDTH_CLASSES
};

static inline int pki_log2(int64_t positive)
{
    return 63 - __builtin_clzll((unsigned long long)positive);
}

static inline int pki_width_class(int64_t width)
{
    if (width > PKI_WIDEST_BLOCK)
        return width > PKI_WIDEST_ROW ? PKI_LONG_ROW_CLASS : PKI_ROW_CLASS;
    int64_t head = (int64_t)1 << pki_log2(width), rest = width - head;
    return 3 * pki_log2(width) + (rest > 0) + (2 * rest > head);
}

/* The table of a kernel for a loop or a list whose items are a few runs each. */
struct pki_fields {
    int64_t count;
    struct pki_span {
        int64_t offset, bytes;
    } spans[];
};

/* ---- Kernels for one pass of a periodic program. They serve both directions. ---- */

enum { PKI_PASS_MOVES = 4, PKI_WIDEST_MOVE = 16, PKI_LANE_BYTES = 16 };

struct pki_pass;

/* Moves `elements` > 0, a step of them at a time, and returns how many it has left at the end.
 * Stores may come in any order unless they overlap.
 *
 * record:  move i copies from from[i] to to[i]; the widths are the kernel's, widest first. A step
 *          is one element.
 * shuffle: stores 16 bytes at to[0]. Load i reads 16 bytes at from[i], and picks[16 * i + j] names
 *          the one that becomes byte j, or has its top bit set. It makes only whole steps that
 *          have `reserve` more elements after them. */
typedef int64_t pki_pass_kernel(const struct pki_pass *pass, uintptr_t to, uintptr_t from,
                                int64_t elements);

struct pki_pass_leaf {
    const char *name;
    pki_pass_kernel *run;
};

struct pki_pass {
    struct pki_pass_leaf leaf;
    int64_t step, reserve;      /* elements */
    int64_t to_step, from_step; /* bytes */
    int64_t to[PKI_PASS_MOVES], from[PKI_PASS_MOVES];
    uint8_t picks[PKI_PASS_MOVES * PKI_LANE_BYTES];
};

/* Numbers the choices of up to four widths, given widest first and 0 for none, without holes. */
enum { PKI_RECORD_SHAPES = 126 };

static inline int pki_record_shape(const int64_t widths[PKI_PASS_MOVES])
{
    int rank[PKI_PASS_MOVES];
    for (int i = 0; i < PKI_PASS_MOVES; i++)
        rank[i] = widths[i] ? pki_log2(widths[i]) + 1 : 0;
    int a = rank[0], b = rank[1], c = rank[2];
    return a * (a + 1) * (a + 2) * (a + 3) / 24 + b * (b + 1) * (b + 2) / 6 + c * (c + 1) / 2 +
           rank[3];
}

/* ---- Kernels for a permutation. Its bytes travel in groups of 1, 2 or 4. ---- */

enum { PKI_WINDOW_BYTES = 64, PKI_MOST_WINDOWS = 4, PKI_GROUP_SIZES = 3, PKI_NO_OWNER = 0xFF };

/* Fills the window at `to` from those at from[]. The first byte of group j of `picks` numbers its
 * source within windows 0 and 1, or within 2 and 3 if bit j of `late_mask` is set. A group is
 * loaded or stored only if its owner is one of the step's elements, so the last step may be short.
 */
struct pki_permute {
    int64_t to, from[PKI_MOST_WINDOWS];
    uint64_t to_mask, from_masks[PKI_MOST_WINDOWS]; /* the groups of a whole step */
    uint64_t late_mask;
    uint8_t picks[PKI_WINDOW_BYTES];
    uint8_t to_owners[PKI_WINDOW_BYTES], from_owners[PKI_MOST_WINDOWS][PKI_WINDOW_BYTES];
};

struct pki_permutation {
    const struct pki_permute_kernels *kernels;
    int64_t step, streamed;     /* elements: of a step, and of a call that outgrows the cache */
    int64_t to_step, from_step; /* bytes */
    int count, windows;
    int grain;      /* no field is split by groups of so many bytes */
    bool is_square; /* as many permutes as windows, which they share; all are full */
    struct pki_permute permutes[];
};

/* Moves `elements` > 0, step after step. */
typedef void pki_permutation_kernel(const struct pki_permutation *permutation, uintptr_t to,
                                    uintptr_t from, int64_t elements);

struct pki_permutation_leaf {
    const char *name;
    pki_permutation_kernel *run;
};

struct pki_permute_kernels {
    /* For one permute, which is the node's table: a loop, and a list with 32-bit offsets. */
    struct pki_leaf single, listed;
    struct pki_permutation_leaf several;
    bool is_emulated; /* by permutes of wider groups */
};

/* ---- Kernels for a matrix. They serve both directions. ---- */

enum { PKI_TILE_BYTES = 32, PKI_TILE_WIDTHS = 5 };

/* Copies element (i, j) of `from` to element (j, i) of `to`, in any order and perhaps twice.
 * Strides are between rows. Both `rows` and `columns` are at least PKI_TILE_BYTES worth of
 * elements. */
typedef void pki_transpose_kernel(uintptr_t to, int64_t to_stride, uintptr_t from,
                                  int64_t from_stride, int64_t rows, int64_t columns);

struct pki_transpose_leaf {
    const char *name;
    pki_transpose_kernel *run;
};

/* ---- Kernels for a reduction: to = to op from, element by element and in order. ---- */

typedef void pki_rows_kernel(const struct pki_rows *rows);

struct pki_reducer {
    const char *name;
    int width; /* of what it takes as one element; half a complex sum's */
    pki_rows_kernel *rows;
    pki_kernel *list[PKI_DIRECTIONS]; /* a list of runs with 32-bit offsets; NULL for pairs */
    /* These follow a single permute of one or two windows, if `width` divides its grain. */
    pki_permutation_kernel *permuted[2];
};

/* ---- The table. The portable tier fills the first five members and the reducers, and each
 * further tier adds or replaces what it does better. The other entries are zero. ---- */

struct pki_kernels {
    struct pki_block_kernels blocks[PKI_WIDTH_CLASSES];
    struct pki_leaf ragged[2];      /* a ragged list of runs; indexed by node->wide */
    struct pki_leaf ragged_rows[2]; /* the same, if they are rows on average */
    struct pki_leaf fields;
    struct pki_pass_leaf records[PKI_RECORD_SHAPES];
    struct pki_pass_leaf shuffles[PKI_PASS_MOVES]; /* by the number of loads, less one */
    /* By the number of windows loaded, less one, and log2 of the group's size. */
    struct pki_permute_kernels permutes[PKI_MOST_WINDOWS][PKI_GROUP_SIZES];
    /* A list of runs that ascend without overlap. Its table has a bit for each byte of memory. */
    struct pki_leaf bitmap;
    struct pki_transpose_leaf transposes[PKI_TILE_WIDTHS]; /* by log2 of the element's size */
    struct pki_reducer reducers[PKI_BUILTIN_COUNT][PKI_OPERATIONS];
};

typedef void pki_installer(struct pki_kernels *kernels);

pki_installer pki_install_movers_portable, pki_install_reducers_portable;
pki_installer pki_install_movers_avx2, pki_install_reducers_avx2;
pki_installer pki_install_movers_avx512bw, pki_install_reducers_avx512bw;
pki_installer pki_install_movers_avx512vbmi2, pki_install_movers_neon;

#endif
