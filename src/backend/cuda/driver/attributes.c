#include "attributes.h"

/* These mean that the driver is not running or does not know the address. */
static bool means_host(CUresult result)
{
    return result == CUDA_ERROR_NOT_INITIALIZED || result == CUDA_ERROR_DEINITIALIZED ||
           result == CUDA_ERROR_STUB_LIBRARY || result == CUDA_ERROR_NO_DEVICE ||
           result == CUDA_ERROR_INVALID_CONTEXT || result == CUDA_ERROR_INVALID_VALUE;
}

/* Whether a context's kernels may read and write at this same address. Registered host memory may
 * have another device address, and a peer's memory has none until the program enables access. */
static bool is_mapped_in(const struct pki_context *context, uintptr_t address)
{
    CUdeviceptr alias = 0;
    unsigned long long access = 0; /* wide enough, whichever size the driver stores */
    if (pki_context_push(context) != PK_OK)
        return false;
    pki_driver.cuPointerGetAttribute(&alias, CU_POINTER_ATTRIBUTE_DEVICE_POINTER, address);
    pki_driver.cuPointerGetAttribute(&access, CU_POINTER_ATTRIBUTE_ACCESS_FLAGS, address);
    pki_context_pop(PK_OK);
    return alias == address && access == CU_POINTER_ATTRIBUTE_ACCESS_FLAG_READWRITE;
}

pk_status pki_attributes_at(uintptr_t address, struct pki_attributes *out)
{
    unsigned type = 0, managed = 0;
    int device = 0;
    CUcontext owner = NULL;
    CUdeviceptr start = 0;
    size_t bytes = 0;
    CUpointer_attribute wanted[] = {
        CU_POINTER_ATTRIBUTE_MEMORY_TYPE,      CU_POINTER_ATTRIBUTE_IS_MANAGED,
        CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL,   CU_POINTER_ATTRIBUTE_CONTEXT,
        CU_POINTER_ATTRIBUTE_RANGE_START_ADDR, CU_POINTER_ATTRIBUTE_RANGE_SIZE};
    void *values[] = {&type, &managed, &device, &owner, &start, &bytes};
    CUresult result =
        pki_driver.cuPointerGetAttributes(sizeof values / sizeof *values, wanted, values, address);

    uintptr_t page = address - address % PKI_GPU_PAGE_BYTES;
    *out = (struct pki_attributes){{PK_MEMORY_HOST}, NULL, page, page + PKI_GPU_PAGE_BYTES};
    if (means_host(result))
        return PK_OK;
    PKI_TRY(pki_driver_status("cuPointerGetAttributes", result));

    bool has_range = address - start < bytes;
    struct pki_attributes found = {
        {PK_MEMORY_DEVICE, device}, NULL, start, start + bytes, owner && has_range};
    if (!has_range)
        found.low = page, found.high = page + PKI_GPU_PAGE_BYTES;

    if (managed && has_range) {
        found.memory.kind = PK_MEMORY_MANAGED;
    } else if (type == CU_MEMORYTYPE_DEVICE && !managed) {
        /* Pooled and virtual-memory allocations have no owner, and may hold many mappings. */
        PKI_TRY(owner ? pki_context_of(owner, &found.context)
                      : pki_context_on(device, &found.context));
    } else if (type == CU_MEMORYTYPE_HOST && has_range && owner &&
               pki_context_of(owner, &found.context) == PK_OK &&
               is_mapped_in(found.context, address)) {
        found.memory = (pk_memory){PK_MEMORY_PINNED};
    } else {
        return PK_OK;
    }
    *out = found;
    return PK_OK;
}

pk_status pki_attributes_from_hint(pk_memory hint, struct pki_attributes *out)
{
    *out = (struct pki_attributes){hint};
    return pki_is_on_device(out) ? pki_context_on(hint.device, &out->context) : PK_OK;
}

bool pki_can_access(const struct pki_context *context, const struct pki_attributes *attrs)
{
    if (attrs->memory.kind == PK_MEMORY_HOST)
        return false;
    return !attrs->context || attrs->context == context ||
           (attrs->is_one_mapping && is_mapped_in(context, attrs->low));
}
