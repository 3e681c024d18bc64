/* Compares the elements of two windows, however differently their types are built. */
#ifndef PKI_SIGNATURE_H
#define PKI_SIGNATURE_H

#include "frontend/exec/operand.h"

/* Whether the `bytes` from each stream's offset on hold the same elements in the same order. It
 * compares 61-bit hashes, so it is a guard against mistakes and not against malice. */
bool pki_same_elements(const struct pki_operand *a, const struct pki_operand *b, int64_t bytes);

#endif
