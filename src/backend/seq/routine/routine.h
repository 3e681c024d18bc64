/* A routine is machine code that moves one count of one type, whole, in one direction. On a few
 * hundred bytes a kernel spends more on its loops and tables than on the data, and a routine has
 * neither. It is made once a type has proved hot, attached to it, and freed with it. */
#ifndef PKI_ROUTINE_H
#define PKI_ROUTINE_H

#include "frontend/plan/plan.h"
#include "frontend/type/type.h"

struct pki_routine {
    struct pki_attachment attachment;
    int64_t count, bytes;

    /* Its two entries. They return what pk_pack() and pk_ipack() do, so those can end in a jump. */
    int64_t (*blocking)(const void *to, const void *from);
    pk_status (*nonblocking)(const void *to, const void *from);

    size_t mapped_bytes;
};

enum { PKI_MOST_ROUTINE_BYTES = 2048 };

/* Counts a call for a whole stream of up to PKI_MOST_ROUTINE_BYTES, and makes the routine if that
 * is due. */
void pki_count_short_call(struct pk_type_object *type, int64_t count, enum pki_direction direction);

/* From pki_seq_init(). Takes PACK_HOT_CALLS, or NULL; false if it is invalid. */
bool pki_read_hot_calls(const char *setting);

#endif
