/* The CPU back end: all that the front end may ask of it. Once pki_seq_isa() has succeeded, none of
 * the others can fail. A node whose best kernel lacks the memory for its table gets the next best.
 */
#ifndef PKI_SEQ_H
#define PKI_SEQ_H

#include "backend/seq/isa/binding.h"
#include "frontend/plan/window.h"

/* The name of the tier in use. If PACK_ISA is invalid, describes that and gives NULL. */
const char *pki_seq_isa(void);

/* Packs or unpacks a window. Kernels are chosen on the way, as nodes are first used. */
void pki_seq_copy(const struct pki_window *window, enum pki_direction direction);

/* Chooses the kernels of a node and of all below it now, so that no copy will allocate. */
const struct pki_binding *pki_seq_bind(const struct pki_node *node, enum pki_direction direction);

/* Reduces instead of copying. The window holds whole elements of one built-in type, which has the
 * operation and is no pair. */
void pki_seq_reduce(struct pki_window window, enum pki_direction direction, pk_type *element,
                    pk_op op);

/* The element is a pair for PK_MINLOC and PK_MAXLOC only, and lies as in a packed stream. */
void pki_seq_reduce_rows(struct pki_rows rows, pk_type *element, pk_op op);

#endif
