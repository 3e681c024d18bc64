/* The CPU back end: with binding.h and routine.h, all that the front end may use of it. Only
 * pki_seq_init() can fail. A node whose best kernel lacks the memory for its table gets one that
 * needs none. */
#ifndef PKI_SEQ_H
#define PKI_SEQ_H

#include "backend/seq/isa/binding.h"
#include "backend/seq/routine/routine.h"
#include "frontend/plan/window.h"

/* Installs the kernels, once. Call it before making a plan: whoever finds a plan ready may copy at
 * once. Gives the tier's name; if a variable is invalid, describes that and gives NULL. */
const char *pki_seq_init(void);

/* Packs or unpacks a window. Kernels are chosen on the way, as nodes are first used. */
void pki_seq_copy(const struct pki_window *window, enum pki_direction direction);

/* Copies a window to the same layout, `distance` bytes further on. Its `packed` is not used. */
void pki_seq_mirror(const struct pki_window *from, uintptr_t distance);

/* Whether that is faster than packing and unpacking. */
bool pki_seq_mirror_pays(const struct pki_window *from);

/* Copies between two nests of loops in a single pass. False, with nothing moved, if the windows are
 * of other kinds, or packing and unpacking would be faster; `holds_columns` says that the buffer
 * between those two would hold several columns of a transpose. Their `packed` is not used. */
bool pki_seq_zip(const struct pki_window *from, const struct pki_window *to, bool holds_columns);

/* Chooses the kernels of a node and of all below it now, so that no copy will allocate. */
const struct pki_binding *pki_seq_bind(const struct pki_node *node, enum pki_direction direction);

/* Reduces instead of copying. The window holds whole elements of one built-in type, which has the
 * operation and is no pair. */
void pki_seq_reduce(struct pki_window window, enum pki_direction direction, pk_type *element,
                    pk_op op);

/* Reduces rows of packed elements. `element` may be a pair only for PK_MINLOC and PK_MAXLOC. */
void pki_seq_reduce_rows(struct pki_rows rows, pk_type *element, pk_op op);

/* A swap reverses the bytes of each number. It takes whole *periods* of a type's stream: numbers if
 * they have one width, and otherwise copies of its repeated part. 0 if those are too long. */
int64_t pki_seq_swap_period(pk_type *type);

/* Swaps instead of copying. The window is in a plan of `type`. */
void pki_seq_swap(struct pki_window window, enum pki_direction direction, pk_type *type);

/* Swaps rows of a packed stream into other memory. */
void pki_seq_swap_rows(struct pki_rows rows, pk_type *type);

#endif
