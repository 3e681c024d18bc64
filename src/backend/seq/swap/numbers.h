/* Where the numbers lie in a packed stream, and how to swap them there. */
#ifndef PKI_NUMBERS_H
#define PKI_NUMBERS_H

#include "backend/seq/isa/tier.h"

/* A stream of numbers of one width, or of records of up to PKI_SPAN_BYTES. */
struct pki_numbers {
    int64_t period;       /* that width, or a record's size */
    pk_type *record;      /* NULL if there is one width */
    struct pki_swap swap; /* if there is */

    /* Made when first needed; until then its count is 0. */
    struct pki_span_shuffle shuffle;
};

/* For a type with numbers of one width above 1, or whose repeated part fits in a span. */
void pki_numbers_open(struct pki_numbers *numbers, pk_type *type);

struct pki_swap pki_swap_for(int64_t width);

/* For the first `bytes` of the stream, which are whole periods within a span: a swap exchanges
 * bytes i and mirrors[i]. */
void pki_list_mirrors(const struct pki_numbers *numbers, int64_t bytes, uint8_t *mirrors);

/* Swaps whole periods from one packed buffer into another. */
void pki_swap_packed(struct pki_numbers *numbers, uintptr_t to, uintptr_t from, int64_t bytes);

#endif
