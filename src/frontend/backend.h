/* All that the front end asks of the CPU back end. */
#ifndef PKI_BACKEND_H
#define PKI_BACKEND_H

#include "plan.h"

/* The name of the tier in use. If PACK_ISA is invalid, describes that and gives NULL. */
const char *pki_seq_isa(void);

/* Fills in node->cpu for a node whose children are bound. Needs a valid tier; false if memory ran
 * out. */
bool pki_seq_bind(struct pki_node *node, struct pki_arena *arena);

/* Moves the `bytes` > 0 of a node's stream from `offset` on. */
void pki_seq_move(const struct pki_node *node, enum pki_direction direction, uintptr_t user,
                  uintptr_t packed, int64_t offset, int64_t bytes);

#endif
