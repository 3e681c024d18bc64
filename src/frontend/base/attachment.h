/* How a higher layer hangs its data on an object of a lower one, which does not know what it is:
 * plans and GPU tables on a type, CPU kernels on a plan's node. The data starts with this struct,
 * and the object releases it when it is freed itself. */
#ifndef PKI_ATTACHMENT_H
#define PKI_ATTACHMENT_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

struct pki_attachment {
    void (*release)(const struct pki_attachment *self); /* NULL if it is never freed */
};

/* NULL until something is attached. Threads may race to fill it. */
typedef _Atomic(const struct pki_attachment *) pki_attachment_slot;

static inline const void *pki_attached(const pki_attachment_slot *slot)
{
    return atomic_load_explicit(slot, memory_order_acquire);
}

static inline void pki_release(const struct pki_attachment *attachment)
{
    if (attachment && attachment->release)
        attachment->release(attachment);
}

/* Fills an empty slot. If another thread was first, releases `mine`. Returns the winner. A slot
 * is a cache, so it may be filled in an object that is const. */
static inline const void *pki_attach(const pki_attachment_slot *slot,
                                     const struct pki_attachment *mine)
{
    const struct pki_attachment *first = NULL;
    if (atomic_compare_exchange_strong((pki_attachment_slot *)slot, &first, mine))
        return mine;
    pki_release(mine);
    return first;
}

#endif
