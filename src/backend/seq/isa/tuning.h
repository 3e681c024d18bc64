/* The thresholds and costs that choose between kernels. None affects which bytes are moved.
 *
 * Values that name layouts were tuned on those, on Intel Ice Lake or AMD Zen 4. The other costs are
 * counts of instructions, and the other thresholds are estimates. */
#ifndef PKI_TUNING_H
#define PKI_TUNING_H

/* Costs are in quarters of a cycle, with the data in the first-level cache. */
enum {
    PKI_COST_MOVE = 4,        /* a load and a store */
    PKI_COST_PASS_LOOP = 2,   /* the loop of a pass of moves, per item: arrays of structs */
    PKI_COST_INNER_LOOP = 16, /* a nested kernel's, per inner loop: vectors of short vectors */
    PKI_COST_CALL = 40,       /* an item's own kernel: arrays of structs */
    PKI_COST_FIELD = 16,      /* one run of an item, by a table: wide structs */
    PKI_COST_LIST_ENTRY = 2,
    PKI_COST_RAGGED_BLOCK = 24,
    PKI_COST_BITMAP_WORD = 20,   /* ragged and sorted lists */
    PKI_COST_FURTHER_PASS = 8,   /* per item, for going over the memory again: wide structs */
    PKI_COST_SPLIT_STORE = 4,    /* extra, if a permute's store crosses a cache line */
    PKI_COST_PERMUTE_TABLES = 4, /* extra, if its tables do not fit in registers */
    PKI_COST_SHUFFLE_STORE = 4,  /* one lane's share: one float or double out of 2 to 25 */
    PKI_COST_SHUFFLE_LOAD = 3,
    PKI_COST_SWAP = 4,     /* 16 bytes, in a pass of their own */
    PKI_COST_TILE_ROW = 3, /* 32 bytes of a transpose */

    /* The parts of a routine, and what a kernel spends that a routine does not: families at 512 B.
     */
    PKI_COST_ROUTINE_MOVE = 3,
    PKI_COST_JOIN = 5,
    PKI_COST_ROUTINE_SHUFFLE = 3, /* its store, and each source */
    PKI_COST_VECTOR_STORE = 4,
    PKI_COST_MASKED_STORE = 8,
    PKI_COST_VECTOR_SOURCE = 5,
    PKI_COST_MASKED_SOURCE = 8,
    PKI_COST_KERNEL_SET_UP = 200,

    /* Choosing a kernel with a table, and making that: types that are packed once, on Skylake. */
    PKI_COST_BINDING = 4000,
};

/* Of one permute: for 1 to 4 loads, with emulated bytes, groups of 1 or 2, and groups of 4. */
static const double pki_permute_costs[4][3] = {
    {24, 11, 11}, {36, 22, 20}, {60, 32, 30}, {72, 44, 40}};

enum {
    /* A shorter loop does not repay the set-up of a pattern's kernel. */
    PKI_MIN_PATTERN_LOOP = 8,

    /* A shorter inner loop goes faster in a nested kernel than by a call to its pattern's. */
    PKI_MIN_PATTERN_INNER = 32,

    /* A program of several passes makes them over about this much memory at a time, so that all
     * but the first find it in the first-level cache: arrays of structs at 8 MiB. */
    PKI_STRIP_BYTES = 8192,

    /* A transpose goes through square cache blocks with rows of this many bytes, and at most this
     * many rows: transposed floats and complex doubles. */
    PKI_CACHE_BLOCK_BYTES = 256,
    PKI_CACHE_BLOCK_ROWS = 64,

    /* Rows at a multiple of this stride are copied aside, in smaller blocks, if there are more of
     * them than a cache set holds: matrices and cubes whose sides are powers of two. */
    PKI_ALIASED_STRIDE = 2048,
    PKI_ALIASED_BLOCK_BYTES = 128,
    PKI_ALIASED_BLOCK_ROWS = 32,
    PKI_CACHE_WAYS = 8,

    /* A matrix without tiles goes by blocks from so many rows on: if its elements have an odd
     * width, or if a column has too many to stay in the first-level cache. */
    PKI_FEWEST_UNTILED_ROWS = 8,
    PKI_LONG_COLUMN = 128,

    /* A matrix this large prefetches each block while it does the one before. */
    PKI_PREFETCHED_MATRIX_BYTES = 1 << 20,

    /* How far ahead a kernel prefetches: short strides and sums at 64 KiB. */
    PKI_PREFETCH_STEPS = 12,

    /* The steps that one of several permutes makes before the next takes over: planes and wide
       structs at 64 KiB. */
    PKI_STEPS_PER_TURN = 8,

    /* A call that touches this much memory prefetches into the second-level cache, so many blocks,
     * steps or bytes ahead. A strided kernel does so only if the stride exceeds twice the block by
     * PKI_SPARSE_STRIDE. Columns, faces, rows and meshes at 8 MiB. */
    PKI_BEYOND_CACHE_BYTES = 2 << 20,
    PKI_FAR_BLOCKS = 48,
    PKI_FAR_STEPS = 24,
    PKI_FAR_BYTES = 3072,
    PKI_SPARSE_STRIDE = 80,
    PKI_FOLLOWED_STREAMS = 32,

    /* An item of more runs than this is better served by its own kernel. */
    PKI_MAX_FIELDS = 16,

    /* A copy within one layout takes a single pass from this size on, if its runs have this mean
     * length, or start this far apart: rows, structs, columns and meshes at 64 KiB and 2 MiB. */
    PKI_MIRROR_LEAST_BYTES = 2048,
    PKI_MIRROR_RUN = 12,
    PKI_MIRROR_PITCH = 32,

    /* So does one between two nests of loops, if its runs are wide. Narrower ones need an inner
     * loop this long, and this length or two strides that add up to this pitch: random views of
     * arrays, on Zen 5. */
    PKI_ZIP_WIDE_RUN = 16,
    PKI_ZIP_INNER = 8,
    PKI_ZIP_RUN = 8,
    PKI_ZIP_PITCH = 32,

    /* Its transposes go by blocks if a column has so many runs; or two blocks' rows, if they lie at
     * a multiple of this stride and so share a few cache sets: the same views. */
    PKI_ZIP_LONG_COLUMN = 256,
    PKI_ZIP_ALIASED_STRIDE = 512,
    PKI_ZIP_BLOCK_ROWS = 16,
    PKI_ZIP_BLOCK_COLUMNS = 32,

    PKI_CACHE_LINE = 64,
};

#endif
