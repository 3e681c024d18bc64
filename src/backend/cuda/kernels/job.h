/* What the host tells the kernels. It is compiled as C and as CUDA, and holds no host pointer.
 *
 * A kernel splits its job by position in the packed stream: a block of threads takes a *tile* of
 * it, and neighbouring threads take neighbouring words. Each side has a *map* from a position to
 * an address, so packing, unpacking and typed-to-typed copying are the same kernel. */
#ifndef PKI_JOB_H
#define PKI_JOB_H

#include <stdbool.h>
#include <stdint.h>

#include "libpack.h"

enum {
    PKI_THREADS = 256,
    PKI_ROUNDS = 4, /* words that a thread has in flight; eight would spill registers */
    PKI_BATCH_JOBS = 32,
    PKI_STEPS = 4,
    PKI_JOB_BYTES = 1 << 30, /* the most in a job or in a step's item: positions stay below 2^31 */
    PKI_MOST_SEARCHED = 1 << 29, /* items in a ragged node or a sequence */
    PKI_WIDEST_WORD = 16,        /* the most that a thread moves at once */
    PKI_OPS = PK_MAXLOC + 1,
};

/* For n < 2^31, n / value is n * multiplier >> shift. */
struct pki_divisor {
    uint32_t value, multiplier, shift;
};

/* ---- Where the bytes are ----
 *
 * The table of a list is its offsets. That of a ragged node or a sequence goes on with its starts,
 * and then a *guide*: entry k is the item that holds byte k << shift, or the last item. */

enum { PKI_WALK = PK_NODE_OMITTED + 1 };

/* One level of a plan, in 32 bits; or PKI_WALK for all that is left, as struct pki_graph_node. */
struct pki_step {
    uint32_t kind;
    struct pki_divisor item; /* its bytes; if ragged, the count of items and the guide's shift */
    union {
        int64_t stride;
        uint64_t table; /* or the node to walk from */
    };
};

/* The steps lead to a run. With none, the side is contiguous. */
struct pki_map {
    uint64_t address;
    uint64_t skipped_by_walk; /* the job's offset, if the only step is a walk */
    uint32_t skipped;         /* otherwise */
    uint32_t depth;
    struct pki_step steps[PKI_STEPS];
};

/* ---- What they mean ---- */

enum pki_scalar {
    PKI_AS_I8,
    PKI_AS_I16,
    PKI_AS_I32,
    PKI_AS_I64,
    PKI_AS_U8,
    PKI_AS_U16,
    PKI_AS_U32,
    PKI_AS_U64,
    PKI_AS_F16,
    PKI_AS_BF16,
    PKI_AS_FLOAT,
    PKI_AS_DOUBLE,
    PKI_AS_LONG_DOUBLE,
};

/* What follows an element's first scalar. */
enum pki_second_part { PKI_NO_SECOND_PART, PKI_IMAGINARY_PART, PKI_INDEX_PART };

struct pki_element {
    uint8_t scalar, scalar_bytes, second_part;
};

/* A node of a plan in device memory. A type's series of elements is such a graph too, whose runs
 * are one element each. References count bytes back from the node that has them. */
struct pki_graph_node {
    uint8_t kind, shift;
    bool wide;
    struct pki_element element;
    union {
        uint64_t item_bytes; /* for n < 2^63, n / item_bytes is 2 * n * multiplier >> 64 + shift */
        uint32_t count;      /* of a ragged node or a sequence */
    };
    uint64_t multiplier;
    union {
        int64_t stride;
        uint64_t table;
    };
    uint64_t child; /* of a sequence: an array of such references */
};

/* ---- Jobs ---- */

enum pki_method {
    PKI_BY_WORDS,  /* aligned words, or scalars of one type; neither map walks */
    PKI_BY_GATHER, /* likewise, but narrow words are joined into one for a contiguous destination */
    PKI_BY_MATRIX, /* words, through shared memory, so that both sides are coalesced */
    PKI_BY_UNITS,  /* anything: one word or element at a time */
    PKI_IN_ORDER,  /* likewise, by one block, into a destination that may overlap itself */
};

/* The stream as rows, whose columns are contiguous on a side. A tile is a rectangle of it. */
struct pki_matrix {
    uint32_t rows, columns;
    struct pki_divisor tiles_across;
    uint8_t row_bits, column_bits; /* of a tile's height and width */
    bool from_by_columns, to_by_columns;
};

struct pki_job {
    struct pki_map from, to;
    uint32_t bytes;

    /* The first and the last unit of `width` bytes. Any bytes outside them take one more tile. */
    uint32_t first, last, tiles;
    uint8_t method, width, rounds; /* a tile has `rounds` units for each thread */

    uint8_t op;
    struct pki_element element;
    union {
        struct pki_matrix matrix;
        struct { /* if the elements differ: the graph of them, and the job's offset in it */
            uint64_t graph, skipped;
        } elements;
    };
};

struct pki_batch {
    uint32_t ends[PKI_BATCH_JOBS]; /* of each job's blocks; past the last job, the grid's */
    struct pki_job jobs[PKI_BATCH_JOBS];
};

/* The shared memory of PKI_IN_ORDER: the bytes that each thread is about to write. */
struct pki_wave {
    uint64_t low[PKI_THREADS], high[PKI_THREADS];
    uint32_t clear; /* the leading threads that keep clear of each other */
};

#endif
