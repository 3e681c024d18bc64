/* Stands in for the back end in a build without CUDA. */
#include "gpu.h"

static pk_status refuse(const char *function)
{
    return PKI_FAIL(PK_ERR_UNSUPPORTED, "%s: this libpack was built without CUDA", function);
}

atomic_bool pki_gpu_ruled_out = true;

pk_gpu_state pki_gpu_state(void)
{
    return PK_GPU_NOT_BUILT;
}

pk_status pki_gpu_locate(const char *function, const struct pki_operand *operand, pk_memory *memory)
{
    return PK_OK;
}

pk_status pki_gpu_prepare(const char *function, pk_type *type, const pk_options *options)
{
    return refuse(function);
}

pk_status pki_gpu_plan(const char *function, struct pki_task *tasks, int64_t count,
                       const pk_options *options, struct pki_gpu_operation **operation)
{
    return refuse(function);
}

void pki_gpu_discard(struct pki_gpu_operation *operation)
{
}

pk_status pki_gpu_submit(const char *function, struct pki_gpu_operation *operation)
{
    return refuse(function);
}

pk_status pki_gpu_complete(const char *function, struct pki_gpu_operation **operation, bool waits)
{
    return refuse(function);
}

pk_status pki_gpu_enqueue(const char *function, struct pki_task *tasks, int64_t count,
                          const pk_options *options, void *stream)
{
    return refuse(function);
}
