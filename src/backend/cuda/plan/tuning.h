/* The constants that only a GPU can settle. Each follows from the hardware's published figures, and
 * none has been tuned yet. PACK_GPU_TUNING overrides them, so that `make gpu-check` can sweep them
 * without a rebuild. No value changes a result. */
#ifndef PKI_CUDA_TUNING_H
#define PKI_CUDA_TUNING_H

#include "backend/cuda/kernels/job.h"
#include "frontend/base/error.h"

enum { PKI_SLOT_BYTES = 64 << 10 }; /* see exec/bounce.h */

/* The name, the default, the least and the most. */
#define PKI_TUNING(X)                                                                              \
    /* That it loads before it stores. */                                                          \
    X(words_per_thread, PKI_UNROLL, 1, PKI_UNROLL)                                                 \
    /* To occupy every multiprocessor. A job that would have fewer takes smaller tiles. */         \
    X(enough_tiles, 256, 1, 1 << 16)                                                               \
    /* The height of a transpose's tile, which is rounded up to a power of two. */                 \
    X(transposed_rows, 32, 2, 256)                                                                 \
    /* Narrower words are realigned through shared memory, in tiles of up to so many bytes. */     \
    X(narrowest_word, 4, 1, PKI_MAX_WORD)                                                          \
    X(realigned_tile, 16 << 10, 1 << 10, 32 << 10)                                                 \
    /* A misaligned run from this length on is moved as wide words and two edges. */               \
    X(shortest_row, 128, 2 * PKI_MAX_WORD, 1 << 20)                                                \
    /* A kernel wastes the bus on shorter runs in pinned memory, so in a transfer of so many bytes \
     * the CPU packs them. */                                                                      \
    X(shortest_pinned_run, 64, 1, 1 << 20)                                                         \
    X(fewest_bounced_bytes, 256 << 10, 1, 1 << 30)                                                 \
    /* The size of a bounce buffer, and the most that goes through a slot instead. */              \
    X(bounce_kib, 1 << 10, 64, 16 << 10)                                                           \
    X(most_slot_bytes, PKI_SLOT_BYTES, 0, PKI_SLOT_BYTES)

extern struct pki_tuning {
#define PKI_FIELD(name, ...) int64_t name;
    PKI_TUNING(PKI_FIELD)
#undef PKI_FIELD
} pki_tuning;

/* Reads the variable, once. It fails each time if that has a mistake. */
pk_status pki_read_tuning(void);

#endif
