/* The parts of a task that change the byte order. `start` and `bytes` lie between boundaries. */
#ifndef PKI_BYTE_ORDER_H
#define PKI_BYTE_ORDER_H

#include "task.h"

/* Packs a part of the source into contiguous memory, or unpacks that into the destination. */
void pki_swap_part(const struct pki_task *task, enum pki_direction direction, int64_t start,
                   int64_t bytes, uintptr_t contiguous);

/* Swaps a part that is already packed. Returns `to`. */
uintptr_t pki_swap_stream(const struct pki_task *task, int64_t start, int64_t bytes, uintptr_t to,
                          uintptr_t from);

#endif
