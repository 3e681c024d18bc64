/* Pointer attributes: what kind of memory an address is in, and whose kernels can access it. */
#ifndef PKI_CUDA_ATTRIBUTES_H
#define PKI_CUDA_ATTRIBUTES_H

#include "context.h"

/* Device memory is mapped in whole pages of this size, so it never shares one with host memory. */
enum { PKI_GPU_PAGE_BYTES = 2 << 20 };

struct pki_attributes {
    pk_memory memory;
    struct pki_context *context; /* its owner; NULL if pageable, or if any kernel can use it */
    uintptr_t low, high;         /* the range of addresses that has these attributes */
    bool is_one_mapping;         /* if so, peer access to one address means access to all */
};

pk_status pki_attributes_at(uintptr_t address, struct pki_attributes *out);
pk_status pki_attributes_from_hint(pk_memory hint, struct pki_attributes *out);

bool pki_can_access(const struct pki_context *context, const struct pki_attributes *attrs);

static inline bool pki_is_on_device(const struct pki_attributes *attrs)
{
    return attrs->memory.kind == PK_MEMORY_DEVICE;
}

#endif
