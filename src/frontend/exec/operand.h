/* An operand is one side of a transfer: a caller's typed buffer, from some offset in its packed
 * stream on. A packed buffer is an operand too, of PK_BYTE. */
#ifndef PKI_OPERAND_H
#define PKI_OPERAND_H

#include "frontend/plan/planner.h"
#include "frontend/plan/window.h"

/* What messages call the arguments. */
struct pki_operand_names {
    const char *base, *count, *type, *offset;
};

/* Of a call with one buffer; and the two sides of packing and of unpacking. */
extern const struct pki_operand_names pki_buffer_names;
extern const struct pki_operand_names pki_typed_names[PKI_DIRECTIONS];
extern const struct pki_operand_names pki_packed_names[PKI_DIRECTIONS];

struct pki_operand {
    const struct pki_operand_names *names;
    uintptr_t base;
    int64_t count;
    pk_type *type;
    int64_t offset;

    /* Filled in by pki_operand_open(). The plan is NULL if the whole stream is empty. */
    const struct pki_plan *plan;
    int64_t left; /* bytes from the offset to the end */
};

/* Checks the arguments, and makes the plan if it is the first to need it. */
pk_status pki_operand_open(const char *function, struct pki_operand *operand);

/* For an operand whose bytes are about to be read or written. */
pk_status pki_operand_check_base(const char *function, const struct pki_operand *operand);

/* The address of the whole stream's first byte. */
static inline uintptr_t pki_operand_origin(const struct pki_operand *operand)
{
    return operand->base + (uintptr_t)operand->plan->origin;
}

/* The `bytes` that start `skipped` bytes after the operand's offset. */
static inline struct pki_window pki_operand_window(const struct pki_operand *operand,
                                                   int64_t skipped, int64_t bytes, uintptr_t packed)
{
    return (struct pki_window){operand->plan->root, pki_operand_origin(operand), packed,
                               operand->offset + skipped, bytes};
}

/* How many of the root's items make up all the copies. */
static inline int64_t pki_operand_items(const struct pki_operand *operand)
{
    return operand->count * operand->plan->items_per_copy;
}

static inline bool pki_operand_is_contiguous(const struct pki_operand *operand)
{
    return operand->plan->root->kind == PK_NODE_RUN;
}

static inline int64_t pki_operand_mean_run(const struct pki_operand *operand)
{
    return operand->plan->root->size / operand->plan->root->runs;
}

/* Where a contiguous operand has the byte that comes `skipped` after its offset. */
static inline uintptr_t pki_operand_address(const struct pki_operand *operand, int64_t skipped)
{
    return pki_operand_origin(operand) + (uintptr_t)(operand->offset + skipped);
}

#endif
