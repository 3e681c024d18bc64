/* Writes the few x86-64 instructions that a routine is made of. They need AVX2, and those on 64
 * bytes AVX-512.
 *
 * A routine has its destination in rdi and its source in rsi. Its first entry returns the
 * bytes that it moves, and its second 0. */
#ifndef PKI_X86_H
#define PKI_X86_H

#include <stdbool.h>
#include <stdint.h>

#include "backend/seq/isa/kernels.h"

enum { PKI_CACHED_MASKS = 7, PKI_CACHED_PICKS = 14, PKI_SECOND_ENTRY = 11 };

/* Code grows upwards from `entry`, and its constants downwards. */
struct pki_assembler {
    uint8_t *lowest, *constants, *entry, *next, *end;
    bool is_full, has_wide_registers;

    /* What the registers hold, and how many have been loaded. The oldest is replaced. */
    uint64_t masks[PKI_CACHED_MASKS];
    const uint8_t *picks[PKI_CACHED_PICKS];
    int mask_count, pick_count;
};

/* Builds one vector of the destination from several of the source. `group` is the bytes that move
 * together, and that a bit of a mask stands for. */
struct pki_vector_gather {
    int group, source_count;
    int32_t to;
    uint64_t to_mask;
    uint8_t picks[PKI_PERMUTE_BYTES]; /* as in struct pki_permute, but each into its own source */
    struct pki_vector_source {
        int32_t from;
        uint64_t to_mask;   /* the groups that it supplies */
        uint64_t from_mask; /* those that may be read */
    } sources[PKI_PERMUTE_BYTES];
};

/* `origin` is added to the address of the typed side. */
void pki_x86_begin(struct pki_assembler *a, enum pki_direction direction, int64_t origin,
                   int32_t bytes);
void pki_x86_end(struct pki_assembler *a);

/* The width is a power of two, of up to 64. */
void pki_x86_move(struct pki_assembler *a, int32_t to, int32_t from, int width);

/* Two blocks of 8 bytes, with one store. */
void pki_x86_join(struct pki_assembler *a, int32_t to, int32_t first, int32_t second);

/* Vectors of 64 bytes have any group. Those of 32 have groups of 4, those of 16 groups of 1, and
 * neither has a mask on memory. */
void pki_x86_gather(struct pki_assembler *a, const struct pki_vector_gather *gather, int bytes);

#endif
