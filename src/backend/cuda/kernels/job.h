/* The parameters of a kernel launch. This is compiled as C and as CUDA, and has no host pointers.
 *
 * A kernel splits its job by position in the packed stream: a thread block takes one *tile*, and
 * neighbouring threads take neighbouring words. Source and destination each have a *map* from a
 * position to an address, so one kernel packs, unpacks and copies between two types. */
#ifndef PKI_CUDA_JOB_H
#define PKI_CUDA_JOB_H

#include <stdbool.h>
#include <stdint.h>

#include "libpack.h"

enum {
    PKI_THREADS = 256, /* in a thread block */
    PKI_UNROLL = 4,    /* words that a thread loads before it stores; eight would spill registers */
    PKI_MAX_LEVELS = 4,
    PKI_JOB_BYTES = 1 << 30, /* limits a job and a level's item, so positions stay below 2^31 */
    PKI_MAX_RAGGED_ITEMS = 1 << 29, /* also of a sequence */
    PKI_MAX_WORD = 16,              /* bytes in the widest load or store */
    PKI_SECTOR_BYTES = 32,          /* the unit of a memory transaction */
    PKI_OPS = PK_MAXLOC + 1,
};

/* For n < 2^31, n / value is n * multiplier >> shift. */
struct pki_divisor {
    uint32_t value, multiplier, shift;
};

/* ---- Maps ----
 *
 * A list's table holds its items' offsets. A ragged node or a sequence adds their starts in the
 * stream, and a guide table for the search: entry k is the item that holds byte k << shift. */

enum { PKI_WALK = PK_NODE_OMITTED + 1 };

/* One level of a plan, in 32-bit arithmetic. PKI_WALK follows all remaining levels instead. */
struct pki_level {
    uint32_t kind;
    struct pki_divisor item; /* bytes per item; if ragged, the item count and the guide's shift */
    union {
        int64_t stride;
        uint64_t table; /* or the node to walk from */
    };
};

/* The levels end at a run. Contiguous memory has none. */
struct pki_map {
    uint64_t address;
    uint64_t skipped_by_walk;   /* the job's offset in the stream, if the only level is a walk */
    uint32_t skipped;           /* its offset in the first level, otherwise */
    uint8_t first_level, depth; /* among the job's levels */
};

/* ---- Elements ---- */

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

/* A plan's node in device memory. The type signature is stored as such nodes too, with a run for
 * each element. `table` and `child` are distances in bytes, backwards from this node. */
struct pki_device_node {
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
    uint64_t child; /* of a sequence: an array of such distances */
};

/* ---- Jobs ---- */

enum pki_method {
    PKI_BY_WORDS,  /* aligned words, or scalars of one type; neither map walks */
    PKI_BY_MATRIX, /* words, through shared memory, so that loads and stores are coalesced */
    PKI_REALIGNED, /* likewise, but each end has words of its own width and alignment */
    PKI_BY_UNITS,  /* anything: one word or element at a time */
    PKI_IN_ORDER,  /* the same, by one thread block, for a destination that may overlap */
};

/* A transpose views the stream as a row-major matrix. A tile is a rectangle of it. */
struct pki_matrix {
    uint32_t rows, columns;
    struct pki_divisor tiles_across;
    uint32_t reciprocal;                 /* 2^16 / run_words, rounded up */
    uint16_t tile_columns;               /* whole runs */
    uint8_t run_words;                   /* neighbours in memory, in a row and in a column */
    uint8_t row_bits, column_bits;       /* of a tile's height, and of its width rounded up */
    bool from_by_columns, to_by_columns; /* whether its memory is column-major */
};

/* How one end of a realigned job reaches its memory: by position, or else as records. */
struct pki_access {
    uint64_t mask;       /* of records: which bytes of a period are data */
    uint32_t reciprocal; /* 2^32 / period, rounded up */
    uint8_t period, width;
    bool has_rows; /* its runs have one length, and are not aligned for the width */
};

struct pki_job {
    struct pki_map from, to;
    uint32_t bytes;

    /* Positions of the first and last unit of `width` bytes. An extra tile copies the rest. */
    uint32_t first, last, tiles;
    uint8_t method, width, unroll; /* a tile has `unroll` units for each thread */

    uint8_t tile_bits; /* a realigned tile has 2^tile_bits bytes */

    /* A copy may reverse each number of `swap` bytes. The reducing kernels follow the elements
     * instead, of which those of one side may be big-endian. */
    uint8_t swap;
    bool from_is_swapped, to_is_swapped;

    uint8_t op;
    struct pki_element element;
    union {
        struct pki_matrix matrix;
        struct {
            struct pki_access from, to;
        } realigned;
        struct { /* if the elements differ: the signature's nodes, and the job's offset in it */
            uint64_t root, skipped;
        } elements;
    };

    struct pki_level levels[2 * PKI_MAX_LEVELS]; /* a batch holds only those that are in use */
};

/* ---- Batches ----
 *
 * The first word of a batch is its header. Its jobs follow, and then an entry for each. A launch
 * takes longer the more parameters it has, so there are two sizes; CUDA allows no larger one. */

enum { PKI_BATCH_WORDS = 1024, PKI_LONG_BATCH_WORDS = 4095 };

struct pki_batch_header {
    uint32_t jobs, first_entry;
};

struct pki_batch_entry {
    uint32_t first_thread_block, first_word;
};

struct pki_batch {
    uint64_t words[PKI_BATCH_WORDS];
};

struct pki_long_batch {
    uint64_t words[PKI_LONG_BATCH_WORDS];
};

/* The shared memory of PKI_IN_ORDER: the address range that each thread is about to write. */
struct pki_round_state {
    uint64_t low[PKI_THREADS], high[PKI_THREADS];
    uint32_t disjoint; /* how many threads, from the first, have ranges that do not overlap */
};

#endif
