/* What callers may ask about a type, and about the library. */
#include "backend/cuda/gpu.h"
#include "backend/seq/seq.h"
#include "frontend/type/elements.h"

int pk_version(void)
{
    return PK_VERSION;
}

const char *pk_isa(void)
{
    return pki_seq_init();
}

pk_gpu_state pk_gpu(void)
{
    return pki_gpu_state();
}

pk_status pk_memory_of(const void *base, int64_t count, pk_type *type, pk_memory *out)
{
    struct pki_operand operand = {&pki_buffer_names, (uintptr_t)base, count, type};
    PKI_TRY(pki_require_pointer(__func__, "out", out));
    *out = (pk_memory){PK_MEMORY_ANY};
    PKI_TRY(pki_operand_open(__func__, &operand));
    pk_memory found = {PK_MEMORY_HOST};
    if (operand.left > 0)
        PKI_TRY(pki_gpu_locate(__func__, &operand, &found));
    *out = found;
    return PK_OK;
}

int64_t pk_type_size(pk_type *type)
{
    PKI_TRY(pki_require_type(__func__, "type", type));
    return pki_object(type)->size;
}

static pk_status report(struct pki_interval interval, int64_t *low, int64_t *length)
{
    if (low)
        *low = interval.low;
    if (length)
        *length = interval.high - interval.low;
    return PK_OK;
}

pk_status pk_type_extent(pk_type *type, int64_t *lb, int64_t *extent)
{
    PKI_TRY(pki_require_type(__func__, "type", type));
    return report(pki_object(type)->bounds, lb, extent);
}

pk_status pk_type_true_extent(pk_type *type, int64_t *true_lb, int64_t *true_extent)
{
    PKI_TRY(pki_require_type(__func__, "type", type));
    return report(pki_object(type)->true_bounds, true_lb, true_extent);
}

int64_t pk_type_element_start(pk_type *type, int64_t offset)
{
    PKI_TRY(pki_require_type(__func__, "type", type));
    PKI_TRY(pki_require_natural(__func__, "offset", offset));
    return pki_element_start(pki_object(type), offset);
}
