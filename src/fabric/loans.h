/* On shm, the provider would copy each chunk from one bounce buffer to another, by a system call.
 * So a receiver *lends* its buffers: they lie in memory that the sender maps, and packs into. The
 * chunk itself then has no bytes. A sender that cannot map them sends the bytes as usual. */
#ifndef PKF_LOANS_H
#define PKF_LOANS_H

#include "state.h"

/* ---- The receiver ---- */

/* NULL if there is none to be had. Otherwise it enters the buffer in the loan, for that chunk. */
void *pkf_lend_buffer(pk_fabric *fabric, struct pkf_loan *loan, int64_t chunk);
void pkf_take_buffer_back(pk_fabric *fabric, const void *memory);

/* ---- The sender ---- */

/* Where to pack a chunk of `bytes` for this rank, or NULL. */
void *pkf_borrow_buffer(pk_fabric *fabric, int rank, const struct pkf_loan *loan, int64_t chunk,
                        int64_t bytes);

void pkf_unmap_loans(pk_fabric *fabric);

#endif
