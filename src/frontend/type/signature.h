/* Compares type signatures, as MPI calls the sequence of built-in elements in a stream. */
#ifndef PKI_SIGNATURE_H
#define PKI_SIGNATURE_H

#include "type.h"

/* Whether the `bytes` from an offset on in two streams hold the same elements in the same order.
 * It compares 61-bit hashes, so it is a guard against mistakes and not against malice. */
bool pki_same_signature(pk_type *a, int64_t a_offset, pk_type *b, int64_t b_offset, int64_t bytes);

#endif
