/* The generated kernels: their contracts, which debug builds assert, and the table that holds them.
 *
 * No kernel needs any alignment, and none stores outside its payload unless its contract says so.
 * Their code is in src/gen/templates. A name such as pack_strided_x8_4_portable has the direction,
 * the layout, the moves of a block (8 bytes, then 4), and the last tier that improved it. */
#ifndef PKI_KERNELS_H
#define PKI_KERNELS_H

#include "binding.h"
#include "frontend/type/operation.h"
#include "frontend/type/type.h"

/* ---- Kernels for a plan's node. They read exactly, and write in stream order. ---- */

/* For blocks whose width is in one class. */
struct pki_block_kernels {
    struct pki_kernel_pair strided; /* a loop of runs */
    struct pki_kernel_pair nested;  /* a loop of loops of runs */
    struct pki_kernel_pair list[2]; /* a list of runs; indexed by node->wide */
    int vector_bytes;               /* of the widest move that they make */
};

/* Widths fall into classes. A block of up to PKI_WIDEST_BLOCK is one move of a power of two, and
 * perhaps a second that overlaps it and ends where the block does: 12 bytes are 8 + 4, and 13 are
 * 8 + 8. A wider one is a *row*, moved by a loop, or by memcpy if it is long. */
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

/* For a loop or a list whose items are a few runs each, its *fields*. */
struct pki_fields {
    struct pki_binding binding;
    int64_t count;
    struct pki_span {
        int64_t offset, bytes;
    } spans[];
};

/* For a list or a sequence whose runs ascend without overlap: a bit for each byte of memory. */
struct pki_bitmap {
    struct pki_binding binding;
    uint64_t words[];
};

/* ---- Kernels for one pass of a program; see strategy/program.h. They serve both directions. ----
 */

enum { PKI_PASS_MOVES = 4, PKI_WIDEST_MOVE = 16, PKI_LANE_BYTES = 16 };

struct pki_pass;

/* Moves `items` > 0, a step of them at a time, and returns how many it has left at the end.
 * Stores may come in any order unless they overlap.
 *
 * moves:   move i copies from from[i] to to[i]; the widths are the kernel's, widest first. A step
 *          is one item.
 * shuffle: stores 16 bytes at to[0]. Load i reads 16 bytes at from[i], and picks[16 * i + j] names
 *          the one that becomes byte j, or has its top bit set. It makes only whole steps that
 *          have `reserve` more items after them. */
typedef int pki_pass_kernel(const struct pki_pass *pass, uintptr_t to, uintptr_t from,
                            int64_t items);

struct pki_pass_entry {
    const char *name;
    pki_pass_kernel *kernel;
};

struct pki_pass {
    pki_pass_kernel *kernel;
    int64_t step, reserve;      /* items */
    int64_t to_step, from_step; /* bytes */
    int64_t to[PKI_PASS_MOVES], from[PKI_PASS_MOVES];
    uint8_t picks[PKI_PASS_MOVES * PKI_LANE_BYTES];
};

static inline bool pki_is_valid_pass(const struct pki_pass *pass, pki_pass_kernel *kernel,
                                     int64_t items)
{
    return pass->kernel == kernel && pass->step > 0 && pass->reserve >= 0 && items > 0;
}

/* Gives each choice of up to four widths (widest first, 0 for none) an index below this: its rank
 * in the combinatorial number system. */
enum { PKI_MOVE_SHAPES = 126 };

static inline int pki_move_shape(const int64_t widths[PKI_PASS_MOVES])
{
    int rank[PKI_PASS_MOVES];
    for (int i = 0; i < PKI_PASS_MOVES; i++)
        rank[i] = widths[i] ? pki_log2(widths[i]) + 1 : 0;
    int a = rank[0], b = rank[1], c = rank[2];
    return a * (a + 1) * (a + 2) * (a + 3) / 24 + b * (b + 1) * (b + 2) / 6 + c * (c + 1) / 2 +
           rank[3];
}

/* ---- Kernels for a permutation. Its bytes travel in groups of 1, 2 or 4. ---- */

enum { PKI_PERMUTE_BYTES = 64, PKI_MAX_LOADS = 4, PKI_GROUP_SIZES = 3, PKI_NO_OWNER = 0xFF };

/* One permute loads up to four vectors at from[], and stores one at `to`.
 *
 * - picks, at the first byte of group j, is where that group comes from: an index into loads 0 and
 *   1 taken together, or into loads 2 and 3 if bit j of upper_mask is set.
 * - A group's *owner* is the item of the step that it belongs to. Comparing owners with the
 *   number of items left gives the masks for a last, short step. */
struct pki_permute {
    int64_t to, from[PKI_MAX_LOADS];
    uint64_t to_mask, from_masks[PKI_MAX_LOADS]; /* the groups of a whole step */
    uint64_t upper_mask;
    uint8_t picks[PKI_PERMUTE_BYTES];
    uint8_t to_owners[PKI_PERMUTE_BYTES], from_owners[PKI_MAX_LOADS][PKI_PERMUTE_BYTES];
};

struct pki_permutation;

/* Moves `items` > 0, step after step. Returns PK_OK, as a pki_kernel does. */
typedef pk_status pki_permutation_kernel(const struct pki_permutation *permutation, uintptr_t to,
                                         uintptr_t from, int64_t items);

/* The permutes that move one *step*: a few neighbouring items. */
struct pki_permutation {
    struct pki_binding binding;
    pki_permutation_kernel *kernel;
    int64_t step, beyond_cache; /* items: of a step, and of a call that outgrows the cache */
    int64_t to_step, from_step; /* bytes */
    int count, loads;
    int granule;   /* no field is split by groups of so many bytes */
    int is_square; /* as many permutes as loads, which they share; all vectors are full */
    struct pki_permute permutes[];
};

static inline bool pki_is_valid_permutation(const struct pki_permutation *p, int group, int loads,
                                            int64_t items)
{
    return p->count > 0 && p->loads == loads && p->granule % group == 0 && p->step > 0 &&
           p->step < PKI_NO_OWNER && items > 0;
}

struct pki_permute_kernels {
    /* For a single permute: over a loop, and over a list with 32-bit offsets. */
    struct pki_kernel_pair single, listed;
    struct pki_permutation_entry {
        const char *name;
        pki_permutation_kernel *kernel;
    } several;
    bool is_emulated; /* by permutes of wider groups */
};

/* ---- Kernels for a matrix. They serve both directions. ---- */

enum { PKI_TILE_BYTES = 32, PKI_TILE_WIDTHS = 5 };

/* Copies element (i, j) of `from` to element (j, i) of `to`, in any order and perhaps twice.
 * Strides are between rows. Both `rows` and `columns` are at least PKI_TILE_BYTES worth of
 * elements. Only a kernel that swaps reads `binding`. */
typedef void pki_transpose_kernel(uintptr_t to, int64_t to_stride, uintptr_t from,
                                  int64_t from_stride, int64_t rows, int64_t columns,
                                  const struct pki_binding *binding);

struct pki_transpose_entry {
    const char *name;
    pki_transpose_kernel *kernel;
};

/* ---- Kernels for a reduction: to = to op from, element by element and in order. ---- */

typedef void pki_rows_kernel(const struct pki_rows *rows);

struct pki_reducer {
    const char *name;
    int width; /* of an element; but a complex sum takes its two parts as elements */
    pki_rows_kernel *rows;
    pki_kernel *list[PKI_DIRECTIONS]; /* a list of runs with 32-bit offsets; NULL for pairs */
    /* These follow a single permute of one or two loads, if `width` divides its granule. */
    pki_permutation_kernel *permuted[2];
};

/* ---- Kernels that swap: they reverse the bytes of each number. ---- */

/* Most are twins of the kernels above, for runs that hold whole numbers of one width. A twin takes
 * this as its binding. */
struct pki_swap {
    struct pki_binding binding;
    int64_t width;                   /* 2, 4, 8 or 16 */
    const uint8_t *picks;            /* 16 bytes; byte i is i ^ (width - 1) */
    const struct pki_binding *plain; /* has the table, for a twin that needs one */
};

/* Numbers of several widths repeat with a period. A *span* is as many periods as fit in this. */
enum { PKI_SPAN_BYTES = 256 };

/* Swaps a span by shuffles of one vector each. Each begins at a number, and is right up to where
 * the next begins, which overwrites the rest. */
struct pki_span_shuffle {
    int64_t bytes, count;
    uint8_t starts[PKI_SPAN_BYTES];
    uint8_t picks[PKI_SPAN_BYTES + PKI_PERMUTE_BYTES]; /* each counts from its shuffle's start */
};

struct pki_swapping_kernels {
    struct pki_block_kernels blocks[PKI_WIDTH_CLASSES];
    struct pki_kernel_pair ragged[2], ragged_rows[2], fields;
    struct pki_kernel_pair bitmap; /* the node's alignment must be at least the numbers' width */
    struct pki_transpose_entry transposes[PKI_TILE_WIDTHS];
    struct pki_pass_entry moves[PKI_MOVE_SHAPES]; /* move i is shuffled by picks[16 * i] on */

    void (*rows)(const struct pki_rows *rows, const struct pki_swap *swap);

    /* Reads and writes up to a vector past the last span. */
    void (*spans)(const struct pki_span_shuffle *shuffle, uintptr_t to, uintptr_t from,
                  int64_t spans);
    int span_vector_bytes;
};

/* ---- The table. The portable tier fills the first five members, the reducers and
 * swapping.rows, and each further tier adds or replaces what it does better. The other entries are
 * zero. ---- */

struct pki_kernels {
    struct pki_block_kernels blocks[PKI_WIDTH_CLASSES];
    struct pki_kernel_pair ragged[2];      /* a ragged list of runs; indexed by node->wide */
    struct pki_kernel_pair ragged_rows[2]; /* the same, if they are rows on average */
    struct pki_kernel_pair fields;
    struct pki_pass_entry moves[PKI_MOVE_SHAPES];
    struct pki_pass_entry shuffles[PKI_PASS_MOVES]; /* by the number of loads, less one */
    /* By the number of loads, less one, and log2 of the group's size. */
    struct pki_permute_kernels permutes[PKI_MAX_LOADS][PKI_GROUP_SIZES];
    struct pki_kernel_pair bitmap;
    struct pki_transpose_entry transposes[PKI_TILE_WIDTHS]; /* by log2 of the element's size */
    struct pki_reducer reducers[PKI_BUILTIN_COUNT][PKI_OPERATIONS];
    struct pki_swapping_kernels swapping;
};

typedef void pki_installer(struct pki_kernels *kernels);

#endif
