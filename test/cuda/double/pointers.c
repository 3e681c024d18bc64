/* Pointer attributes. */
#include <string.h>

#include "allocation.h"

#define STORE_AS(T, value) (memcpy(data, &(T){value}, sizeof(T)), CUDA_SUCCESS)

/* Those that cuda.h lists for cuPointerGetAttributes(). Pageable memory has zeros. */
static CUresult get_attribute(void *data, CUpointer_attribute attribute,
                              const struct allocation *of)
{
    bool on_host = of && of->kind >= PINNED;
    bool is_imported = of && of->kind == DEVICE && settings.imports_memory;
    switch (attribute) {
    case CU_POINTER_ATTRIBUTE_CONTEXT:
        return STORE_AS(void *, of && of->kind != POOLED && !is_imported ? of->context : NULL);
    case CU_POINTER_ATTRIBUTE_MEMORY_TYPE:
        return STORE_AS(unsigned, !of ? 0 : on_host ? CU_MEMORYTYPE_HOST : CU_MEMORYTYPE_DEVICE);
    case CU_POINTER_ATTRIBUTE_IS_MANAGED:
        return STORE_AS(unsigned, of && of->kind == MANAGED);
    case CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL:
        return STORE_AS(int, of ? of->context->device ^ is_imported : 0);
    case CU_POINTER_ATTRIBUTE_RANGE_START_ADDR:
        return STORE_AS(CUdeviceptr, of ? of->address : 0);
    case CU_POINTER_ATTRIBUTE_RANGE_SIZE:
        return STORE_AS(size_t, of ? of->bytes : 0);
    case CU_POINTER_ATTRIBUTE_BUFFER_ID:
        return STORE_AS(unsigned long long, of ? of->identity : 0);
    default:
        misuse("pointer attribute %d is not modelled", attribute);
    }
}

/* NOLINTNEXTLINE(readability-non-const-parameter) */
CUresult cuPointerGetAttributes(unsigned numAttributes, CUpointer_attribute *attributes,
                                void **data, CUdeviceptr ptr)
{
    CALL(NEEDS_INIT);
    counts.pointer_queries++;
    for (unsigned i = 0; i < numAttributes; i++)
        TRY(get_attribute(data[i], attributes[i], allocation_at(ptr)));
    return CUDA_SUCCESS;
}

CUresult cuPointerGetAttribute(void *data, CUpointer_attribute attribute, CUdeviceptr ptr)
{
    CALL(NEEDS_CONTEXT);
    const struct allocation *of = allocation_at(ptr);
    if (!of)
        return CUDA_ERROR_INVALID_VALUE;
    bool accessible = of->is_aliased || is_accessible(current_context(), of);
    if (attribute == CU_POINTER_ATTRIBUTE_ACCESS_FLAGS)
        return STORE_AS(unsigned, accessible ? CU_POINTER_ATTRIBUTE_ACCESS_FLAG_READWRITE : 0);
    if (attribute != CU_POINTER_ATTRIBUTE_DEVICE_POINTER)
        return get_attribute(data, attribute, of);
    return accessible ? STORE_AS(CUdeviceptr, of->is_aliased ? ~ptr : ptr)
                      : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuMemRangeGetAttribute(void *data, size_t dataSize, CUmem_range_attribute attribute,
                                CUdeviceptr devPtr, size_t count)
{
    CALL(NEEDS_INIT);
    const struct allocation *of = allocation_at(devPtr);
    if (attribute != CU_MEM_RANGE_ATTRIBUTE_PREFERRED_LOCATION)
        misuse("range attribute %d is not modelled", attribute);
    if (!of || of->kind != MANAGED || dataSize != sizeof(int) || count == 0 ||
        count > of->address + of->bytes - devPtr)
        return CUDA_ERROR_INVALID_VALUE;
    return STORE_AS(int, of->prefers_host ? CU_DEVICE_CPU : CU_DEVICE_INVALID);
}

void double_prefer_host(const void *managed)
{
    CUresult began = begin_call(__func__, CANNOT_FAIL);
    allocation_at((uintptr_t)managed)->prefers_host = true;
    end_call(&began);
}
