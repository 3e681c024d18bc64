/* The thresholds and costs that choose between kernels. None affects which bytes are moved.
 *
 * The costs are counts of instructions, corrected where they chose the slower kernel for the
 * layouts named beside them on Intel Ice Lake. The transposes' blocks and the prefetching were
 * timed there too; the other thresholds are estimates. */
#ifndef PKI_TUNING_H
#define PKI_TUNING_H

/* Costs are in quarters of a cycle, with the data in the first-level cache. */
enum {
    PKI_COST_MOVE = 4,        /* a load and a store */
    PKI_COST_RECORD_PASS = 2, /* a record kernel's loop, per element: arrays of structs */
    PKI_COST_INNER_LOOP = 16, /* a nested kernel's, per row: vectors of short vectors */
    PKI_COST_CALL = 40,       /* an item's own kernel: arrays of structs */
    PKI_COST_RAGGED_BLOCK = 12,
    PKI_COST_SHUFFLE_STORE = 4, /* one lane's share: one float or double out of 2 to 25 */
    PKI_COST_SHUFFLE_LOAD = 3,
};

/* One step, by the windows that it loads and by groups of 1, 2 and 4 bytes. */
static const double pki_permute_costs[2][3] = {{28, 15, 15}, {40, 30, 26}};

enum {
    /* A shorter loop does not repay a program's set-up. */
    PKI_SHORTEST_PROGRAM_LOOP = 8,

    /* Shorter rows go faster through a nested kernel than through a call to their program. */
    PKI_SHORTEST_PROGRAM_ROW = 32,

    /* A program of several passes makes them over about this much memory at a time, so that all
     * but the first find it in the first-level cache: arrays of structs at 8 MiB. */
    PKI_CHUNK_BYTES = 8192,

    /* A transpose goes through square blocks with rows of this many bytes, and at most this many
     * rows: transposed floats and complex doubles. */
    PKI_BLOCK_BYTES = 256,
    PKI_BLOCK_ROWS = 64,

    /* A matrix this large asks for each block while it does the one before. */
    PKI_PREFETCHED_MATRIX_BYTES = 1 << 20,

    /* How far ahead a kernel asks for its data: short strides and sums at 64 KiB. */
    PKI_PREFETCH_STEPS = 12,

    /* Stores that miss the cache retire one at a time, so a long unpack into a list, or at a stride
     * of at least this, asks for its blocks ahead: columns, faces and meshes at 8 MiB. */
    PKI_SPARSE_STRIDE = 24,
    PKI_SHORTEST_PREFETCHED_LOOP = 256,
    PKI_PREFETCH_BLOCKS = 24,

    PKI_CACHE_LINE = 64,
};

#endif
