#include "gpu.h"

#include "backend/cuda/exec/operation.h"
#include "backend/cuda/plan/method.h"
#include "backend/cuda/plan/tables.h"
#include "backend/cuda/plan/tuning.h"

/* Puts the public function's name in front of a failure's text. */
static pk_status named(const char *function, pk_status status)
{
    return status == PK_OK ? PK_OK : PKI_FAIL(status, "%s: %s", function, pk_last_error());
}

pk_status pki_gpu_locate(const char *function, const struct pki_operand *operand, pk_memory *memory)
{
    if (pki_gpu_state() != PK_GPU_DRIVER_LOADED)
        return PK_OK;
    struct pki_attribute_cache cache;
    struct pki_region region;
    pki_clear_cache(&cache);
    PKI_TRY(named(function, pki_find_region(&cache, operand, 0, operand->left, &region)));
    *memory = region.end == operand->left ? region.attrs.memory : (pk_memory){PK_MEMORY_ANY};
    return PK_OK;
}

/* Readies the device that `own` names, for transfers to or from `other`. */
static pk_status prepare(pk_type *type, const pk_options *options, pk_memory own, pk_memory other)
{
    if (own.kind < PK_MEMORY_MANAGED)
        return PK_OK;
    struct pki_context *context;
    struct pki_attributes peer;
    PKI_TRY(pki_read_tuning());
    PKI_TRY(pki_context_on(own.device, &context));
    PKI_TRY(pki_attributes_from_hint(other, &peer));
    PKI_TRY(pki_context_ready(context));
    pki_free_retired_tables(context);
    bool reduces = pki_follows_elements(type, options->op, options->flags & PK_BIG_ENDIAN);
    PKI_TRY(pki_ensure_tables(type, reduces, context, true));
    bool bounces = other.kind == PK_MEMORY_HOST || other.kind == PK_MEMORY_PINNED ||
                   (peer.context && peer.context != context);
    return bounces ? pki_bounce_pool_ready(context) : PK_OK;
}

pk_status pki_gpu_prepare(const char *function, pk_type *type, const pk_options *options)
{
    pk_status status = pki_require_driver();
    if (status == PK_OK)
        PKI_RELAXED(status, prepare(type, options, options->from, options->to));
    if (status == PK_OK)
        PKI_RELAXED(status, prepare(type, options, options->to, options->from));
    return named(function, status);
}

pk_status pki_gpu_plan(const char *function, struct pki_task *tasks, int64_t count,
                       const pk_options *options, struct pki_gpu_operation **operation)
{
    struct pki_router router;
    *operation = NULL;
    pk_status status = pki_router_open(&router, PKI_FOR_REQUEST, options);
    if (status == PK_OK)
        status = pki_find_main_context(&router, tasks, count);
    if (status == PK_OK && router.main_context)
        PKI_RELAXED(status, pki_gpu_operation_plan(&router, NULL, tasks, count, operation));
    return named(function, status);
}

void pki_gpu_discard(struct pki_gpu_operation *operation)
{
    pki_gpu_operation_free(operation);
}

pk_status pki_gpu_submit(const char *function, struct pki_gpu_operation *operation)
{
    pk_status status;
    PKI_RELAXED(status, pki_gpu_operation_submit(operation));
    return named(function, status);
}

pk_status pki_gpu_complete(const char *function, struct pki_gpu_operation **operation, bool waits)
{
    pk_status status;
    PKI_RELAXED(status, pki_gpu_operation_complete(operation, waits));
    return named(function, status);
}

static pk_status enqueue(struct pki_task *tasks, int64_t count, const pk_options *options,
                         CUstream stream)
{
    struct pki_queue queue;
    CUgraph graph;
    struct pki_router router;
    struct pki_gpu_operation *operation;
    PKI_TRY(pki_queue_of(stream, &queue, &graph));
    PKI_TRY(pki_router_open(&router, graph ? PKI_FOR_CAPTURE : PKI_FOR_STREAM, options));
    router.main_context = queue.context;
    PKI_TRY(pki_gpu_operation_plan(&router, stream, tasks, count, &operation));
    return pki_gpu_operation_enqueue(operation, graph);
}

pk_status pki_gpu_enqueue(const char *function, struct pki_task *tasks, int64_t count,
                          const pk_options *options, void *stream)
{
    pk_status status = pki_require_driver();
    if (status == PK_OK)
        PKI_RELAXED(status, enqueue(tasks, count, options, stream));
    return named(function, status);
}
