/* Pointer attributes: what kind of memory an address is in, and whose kernels can access it. */
#ifndef PKI_CUDA_ATTRIBUTES_H
#define PKI_CUDA_ATTRIBUTES_H

#include "context.h"

/* Device and managed memory are mapped in pages of this size, and share none with host memory. */
enum { PKI_GPU_PAGE_BYTES = 2 << 20 };

struct pki_attributes {
    pk_memory memory;
    struct pki_context *context; /* its owner; NULL if pageable, or if a hint says pinned */
    uintptr_t low, high;         /* the range of addresses that has these attributes */
    bool is_one_mapping;         /* if so, peer access to one address means access to all */

    /* Of managed memory: the thread's current context or else the owner, and whether the program
     * has advised the driver to keep it on the host. */
    struct pki_context *user;
    bool prefers_host;
};

/* It fails if it cannot tell. */
pk_status pki_attributes_at(uintptr_t address, struct pki_attributes *out);

/* A hint of managed memory says too little, and gives PK_MEMORY_ANY. */
pk_status pki_attributes_from_hint(pk_memory hint, struct pki_attributes *out);

bool pki_can_access(const struct pki_context *context, const struct pki_attributes *attrs);

static inline bool pki_is_on_device(const struct pki_attributes *attrs)
{
    return attrs->memory.kind == PK_MEMORY_DEVICE;
}

/* Whether the CPU may not touch it, or only in a CUDA stream's order. */
static inline bool pki_is_gpu_memory(const struct pki_attributes *attrs)
{
    return attrs->memory.kind >= PK_MEMORY_MANAGED;
}

#endif
