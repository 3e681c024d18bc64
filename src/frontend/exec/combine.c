#include "combine.h"

#include "backend/seq/seq.h"
#include "frontend/base/arithmetic.h"
#include "frontend/type/elements.h"

/* In this file each row holds the same window of a type's stream, so that an array of structs takes
 * one kernel call for each member and not for each copy. */

static void combine_rows(struct pki_rows rows, pk_type *type, int64_t offset, pk_op op);

/* A table for a record's numbers takes about as long to make as swapping this much without it. */
enum { FEWEST_SHUFFLED_BYTES = 1024 };

static void apply(struct pki_rows rows, pk_type *element, pk_op op)
{
    if (op == PKI_SWAP)
        pki_seq_swap_rows(rows, element);
    else
        pki_seq_reduce_rows(rows, element, op);
}

static struct pki_rows part_of(struct pki_rows rows, int64_t skipped, int64_t bytes)
{
    rows.to += (uintptr_t)skipped;
    rows.from += (uintptr_t)skipped;
    rows.bytes = bytes;
    return rows;
}

/* The window lies inside one copy of a struct or a pair. */
static void combine_members(struct pki_rows rows, const struct pk_type_object *type, int64_t offset,
                            pk_op op)
{
    if (type->contents.constructor == PK_CONSTRUCTOR_NONE) {
        apply(part_of(rows, 0, type->value_size), type->value, op);
        apply(part_of(rows, type->value_size, sizeof(int)), PK_INT, op);
        return;
    }
    for (int64_t done = 0, i = pki_member_at(type, offset); done < rows.bytes; i++) {
        pk_type *member = type->contents.members[i];
        int64_t inside = offset + done - type->member_starts[i];
        int64_t bytes = pki_min(rows.bytes - done,
                                type->contents.lengths[i] * pki_object(member)->size - inside);
        if (bytes > 0)
            combine_rows(part_of(rows, done, bytes), member, inside, op);
        done += bytes;
    }
}

/* Each row is whole copies. Of the two loops, the longer goes to the kernels. */
static void combine_copies(struct pki_rows rows, const struct pk_type_object *type, pk_op op)
{
    int64_t size = type->size, copies = rows.bytes / size;
    if (rows.count >= copies) {
        for (int64_t i = 0; i < copies; i++)
            combine_members(part_of(rows, i * size, size), type, 0, op);
        return;
    }
    for (int64_t i = 0; i < rows.count; i++)
        combine_members((struct pki_rows){rows.to + (uintptr_t)(i * rows.to_stride),
                                          rows.from + (uintptr_t)(i * rows.from_stride), size, size,
                                          size, copies},
                        type, 0, op);
}

static void combine_rows(struct pki_rows rows, pk_type *type, int64_t offset, pk_op op)
{
    const struct pk_type_object *object = pki_object(type);
    bool uniform = pki_is_uniform(object);
    pk_type *part = uniform ? pki_first_builtin(object->builtins) : pki_repeated_part(type);
    object = pki_object(part);
    if (op == PKI_SWAP ? pki_number_width(object) > 0
                       : uniform && (!object->value || op == PK_MINLOC || op == PK_MAXLOC)) {
        apply(rows, part, op);
        return;
    }

    offset %= object->size;
    int64_t head = offset > 0 ? pki_min(rows.bytes, object->size - offset) : 0;
    int64_t tail = (rows.bytes - head) % object->size;
    if (head > 0)
        combine_members(part_of(rows, 0, head), object, offset, op);
    struct pki_rows copies = part_of(rows, head, rows.bytes - head - tail);
    if (op == PKI_SWAP && copies.bytes >= FEWEST_SHUFFLED_BYTES && pki_seq_swap_period(part))
        pki_seq_swap_rows(copies, part);
    else
        combine_copies(copies, object, op);
    if (tail > 0)
        combine_members(part_of(rows, rows.bytes - tail, tail), object, 0, op);
}

void pki_combine(uintptr_t to, uintptr_t from, pk_type *type, int64_t offset, int64_t bytes,
                 pk_op op)
{
    combine_rows((struct pki_rows){to, from, 0, 0, bytes, 1}, type, offset, op);
}
