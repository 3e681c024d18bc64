/* All that the front end asks of the CPU back end. gpu.h is for the other. */
#ifndef PKI_SEQ_H
#define PKI_SEQ_H

#include "frontend/plan/window.h"
#include "libpack.h"

/* The name of the tier in use. If PACK_ISA is invalid, describes that and gives NULL. */
const char *pki_seq_isa(void);

/* Fills in node->cpu for a node whose children are bound. Needs a valid tier; false if memory ran
 * out. */
bool pki_seq_bind(struct pki_node *node, struct pki_arena *arena);

/* Whether a node's kernel leaves its items to their own. */
bool pki_seq_calls_items(const struct pki_node *node, enum pki_direction direction);

void pki_seq_move(const struct pki_window *window, enum pki_direction direction);

/* These move `count` > 0 runs, none of them empty, in order and with no plan. They need a valid
 * tier. `starts` is as in a node. */
void pki_seq_move_strided(enum pki_direction direction, uintptr_t user, int64_t stride,
                          uintptr_t packed, int64_t width, int64_t count);
void pki_seq_move_listed(enum pki_direction direction, uintptr_t user, const int64_t *offsets,
                         uintptr_t packed, int64_t width, int64_t count);
void pki_seq_move_ragged(enum pki_direction direction, uintptr_t user, const int64_t *offsets,
                         const int64_t *starts, uintptr_t packed, int64_t count);

/* Reduces instead of copying. The window holds whole elements of one built-in type, which has the
 * operation and is no pair. */
void pki_seq_reduce(struct pki_window window, enum pki_direction direction, pk_type *element,
                    pk_op op);

/* `count` > 0 rows of `bytes` each, in order. The element is a pair for PK_MINLOC and
 * PK_MAXLOC only, and lies as it does in a packed stream. */
struct pki_rows {
    uintptr_t to, from;
    int64_t to_stride, from_stride, bytes, count;
};

void pki_seq_reduce_rows(struct pki_rows rows, pk_type *element, pk_op op);

#endif
