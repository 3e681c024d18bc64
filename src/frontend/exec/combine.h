/* Reduces or swaps one packed stream into another. Only the signature matters here: what the
 * elements are, and not where a type puts them. */
#ifndef PKI_COMBINE_H
#define PKI_COMBINE_H

#include "libpack.h"

/* In place of a reduction: copies, and reverses the bytes of each number. */
#define PKI_SWAP ((pk_op)(PK_MAXLOC + 1))

/* `to` and `from` hold the `bytes` > 0 from `offset` on of the stream of any number of copies of
 * `type`. That window holds whole elements, all of which have the operation. */
void pki_combine(uintptr_t to, uintptr_t from, pk_type *type, int64_t offset, int64_t bytes,
                 pk_op op);

#endif
