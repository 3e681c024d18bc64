#include "attributes.h"

/* These mean that no device memory can exist, or are cuda.h's answer for memory of no context. */
static bool means_host(CUresult result)
{
    return result == CUDA_ERROR_NOT_INITIALIZED || result == CUDA_ERROR_DEINITIALIZED ||
           result == CUDA_ERROR_STUB_LIBRARY || result == CUDA_ERROR_NO_DEVICE ||
           result == CUDA_ERROR_INVALID_CONTEXT;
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

/* What the driver says of an address. */
struct answer {
    unsigned type, is_managed;
    int device;
    CUcontext owner;
    CUdeviceptr start;
    size_t bytes;
    unsigned long long identity;
};

static CUresult ask(uintptr_t address, struct answer *a)
{
    CUpointer_attribute wanted[] = {
        CU_POINTER_ATTRIBUTE_MEMORY_TYPE,      CU_POINTER_ATTRIBUTE_IS_MANAGED,
        CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL,   CU_POINTER_ATTRIBUTE_CONTEXT,
        CU_POINTER_ATTRIBUTE_RANGE_START_ADDR, CU_POINTER_ATTRIBUTE_RANGE_SIZE,
        CU_POINTER_ATTRIBUTE_BUFFER_ID};
    void *values[] = {&a->type,  &a->is_managed, &a->device,  &a->owner,
                      &a->start, &a->bytes,      &a->identity};
    *a = (struct answer){0};
    return pki_driver.cuPointerGetAttributes(sizeof values / sizeof *values, wanted, values,
                                             address);
}

/* ---- Owners ---- */

/* The owners of allocations that this thread has met. Unlike an address, an identity is never used
 * again. Host memory is entered only if its owner's kernels can use it. */
enum { KNOWN_OWNERS = 16 };
static _Thread_local struct known_owner {
    unsigned long long identity;
    struct pki_context *context;
} known_owners[KNOWN_OWNERS];

/* Pooled and virtual-memory allocations name no context. Their device may be another process's. */
static pk_status guess_owner(const struct answer *answer, uintptr_t address,
                             struct pki_context **owner)
{
    const int candidates[] = {answer->device, PK_CURRENT_DEVICE};
    for (int i = 0; i < 2; i++)
        if (pki_context_on(candidates[i], owner) == PK_OK && is_mapped_in(*owner, address))
            return PK_OK;
    return pki_context_on(answer->device, owner);
}

/* Gives NULL for host memory that is as good as pageable. */
static pk_status find_owner(const struct answer *answer, uintptr_t address,
                            struct pki_context **owner)
{
    struct known_owner *known = &known_owners[answer->identity % KNOWN_OWNERS];
    bool is_on_host = answer->type == CU_MEMORYTYPE_HOST && !answer->is_managed;
    *owner = NULL;
    if (!answer->owner)
        return is_on_host ? PK_OK : guess_owner(answer, address, owner);
    if (answer->identity && known->identity == answer->identity &&
        known->context->handle == answer->owner) {
        *owner = known->context;
        return PK_OK;
    }
    pk_status status = pki_context_of(answer->owner, owner);
    if (status == PK_OK && (!is_on_host || is_mapped_in(*owner, address)))
        *known = (struct known_owner){answer->identity, *owner};
    else
        *owner = NULL;
    return is_on_host ? PK_OK : status;
}

/* ---- Attributes ---- */

/* The driver does not tell where managed memory is now. A program allocates it for a GPU to use. */
static pk_status describe_managed(uintptr_t address, struct pki_attributes *attrs)
{
    CUcontext current;
    int preferred = CU_DEVICE_INVALID;
    PKI_TRY(PKI_CUDA(cuCtxGetCurrent, &current));
    pki_driver.cuMemRangeGetAttribute(&preferred, sizeof preferred,
                                      CU_MEM_RANGE_ATTRIBUTE_PREFERRED_LOCATION, address, 1);
    attrs->memory.kind = PK_MEMORY_MANAGED;
    attrs->prefers_host = preferred == CU_DEVICE_CPU;
    attrs->user = attrs->context;
    return current && current != attrs->context->handle ? pki_context_of(current, &attrs->user)
                                                        : PK_OK;
}

pk_status pki_attributes_at(uintptr_t address, struct pki_attributes *out)
{
    struct answer answer;
    CUresult result = ask(address, &answer);
    uintptr_t page = address - address % PKI_GPU_PAGE_BYTES;
    *out = (struct pki_attributes){{PK_MEMORY_HOST}, NULL, page, page + PKI_GPU_PAGE_BYTES};
    if (means_host(result))
        return PK_OK;
    PKI_TRY(pki_driver_status("cuPointerGetAttributes", result));

    bool has_range = address - answer.start < answer.bytes;
    bool is_on_host = answer.type <= CU_MEMORYTYPE_HOST && !answer.is_managed;
    if (is_on_host && (answer.type == 0 || !has_range))
        return PK_OK;

    struct pki_attributes found = *out;
    PKI_TRY(find_owner(&answer, address, &found.context));
    if (!found.context)
        return PK_OK;
    found.memory = is_on_host ? (pk_memory){PK_MEMORY_PINNED}
                              : (pk_memory){PK_MEMORY_DEVICE, found.context->device};
    if (has_range)
        found.low = answer.start, found.high = answer.start + answer.bytes;

    /* An allocation without an owner may hold many mappings. */
    found.is_one_mapping = has_range && answer.owner;
    if (answer.is_managed)
        PKI_TRY(describe_managed(address, &found));
    *out = found;
    return PK_OK;
}

pk_status pki_attributes_from_hint(pk_memory hint, struct pki_attributes *out)
{
    *out = (struct pki_attributes){hint.kind == PK_MEMORY_MANAGED ? (pk_memory){0} : hint};
    if (hint.kind == PK_MEMORY_MANAGED)
        return pki_require_driver();
    return pki_is_on_device(out) ? pki_context_on(hint.device, &out->context) : PK_OK;
}

bool pki_can_access(const struct pki_context *context, const struct pki_attributes *attrs)
{
    if (attrs->memory.kind == PK_MEMORY_HOST)
        return false;
    return !attrs->context || attrs->context == context ||
           attrs->memory.kind == PK_MEMORY_MANAGED ||
           (attrs->is_one_mapping && is_mapped_in(context, attrs->low));
}
