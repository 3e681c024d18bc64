/* The calls that take options, and leave their work in flight. */
#include <stdlib.h>
#include <string.h>

#include "backend/cuda/gpu.h"
#include "frontend/base/arithmetic.h"
#include "frontend/plan/overlap.h"
#include "frontend/type/operation.h"
#include "options.h"
#include "request.h"

/* A halo's 26 faces need no allocation. */
enum { TASKS_ON_STACK = 32 };

static pk_status begin(const char *function, const pk_options *given, pk_options *options,
                       pk_request **request)
{
    PKI_TRY(pki_require_pointer(function, "request", request));
    *request = NULL;
    return pki_read_options(function, given, options);
}

/* Does the tasks, or hands them to a GPU or to the workers. */
static pk_status launch(const char *function, struct pki_task *tasks, int64_t count,
                        const pk_options *options, pk_request **request)
{
    if (pki_gpu_may_be_needed(options)) {
        pk_status status = pki_request_fly(function, tasks, count, options, request);
        if (status != PK_OK || *request)
            return status;
    }
    int threads = options->threads;
    int64_t bytes = 0;
    for (int64_t i = 0; threads > 0 && i < count && bytes < PK_THREADED_BYTES; i++)
        bytes += pki_min(tasks[i].bytes, PK_THREADED_BYTES);
    if (bytes >= PK_THREADED_BYTES)
        return pki_request_submit(tasks, count, threads, request);
    for (int64_t i = 0; i < count; i++)
        pki_task_run(&tasks[i], 0, tasks[i].bytes);
    return PK_OK;
}

static pk_status start_one(const char *function, struct pki_task *task, const pk_options *given,
                           int64_t *actual, pk_request **request)
{
    pk_options options;
    pk_status status = begin(function, given, &options, request);
    if (status == PK_OK)
        status = pki_task_open(function, task, &options, options.threads > 1);
    if (status == PK_OK)
        status = launch(function, task, 1, &options, request);
    if (actual)
        *actual = status == PK_OK ? task->bytes : 0;
    return status;
}

pk_status pk_ipack(const void *from, int64_t count, pk_type *type, int64_t offset, void *packed,
                   int64_t room, const pk_options *options, int64_t *actual, pk_request **request)
{
    struct pki_task task = {{&pki_typed_names[PKI_PACK], (uintptr_t)from, count, type, offset},
                            {&pki_packed_names[PKI_PACK], (uintptr_t)packed, room, PK_BYTE}};
    return start_one(__func__, &task, options, actual, request);
}

pk_status pk_iunpack(const void *packed, int64_t bytes, void *to, int64_t count, pk_type *type,
                     int64_t offset, const pk_options *options, int64_t *actual,
                     pk_request **request)
{
    struct pki_task task = {{&pki_packed_names[PKI_UNPACK], (uintptr_t)packed, bytes, PK_BYTE},
                            {&pki_typed_names[PKI_UNPACK], (uintptr_t)to, count, type, offset}};
    return start_one(__func__, &task, options, actual, request);
}

/* A call of pk_start(), or of pk_enqueue() if it has no request. */
struct batch {
    const char *function;
    const pk_job *jobs;
    int64_t count;
    pk_request **request;
    void *stream;
};

static pk_status start_tasks(struct batch batch, const pk_options *options, struct pki_task *tasks)
{
    for (int64_t i = 0; i < batch.count; i++) {
        tasks[i] = pki_task_of_job(&batch.jobs[i]);
        pk_status status = pki_task_open(batch.function, &tasks[i], options, options->threads > 1);
        if (status != PK_OK)
            return PKI_FAIL(status, "%s (in jobs[%" PRId64 "])", pk_last_error(), i);
    }
    return batch.request
               ? launch(batch.function, tasks, batch.count, options, batch.request)
               : pki_gpu_enqueue(batch.function, tasks, batch.count, options, batch.stream);
}

static pk_status start_batch(struct batch batch, const pk_options *given, int64_t *actuals)
{
    pk_options options;
    PKI_TRY(pki_read_options(batch.function, given, &options));
    PKI_TRY(pki_require_natural(batch.function, "count", batch.count));
    if (batch.count > 0)
        PKI_TRY(pki_require_pointer(batch.function, "jobs", batch.jobs));

    struct pki_task few[TASKS_ON_STACK];
    struct pki_task *tasks =
        batch.count > TASKS_ON_STACK ? pki_allocate((size_t)batch.count, sizeof *few) : few;
    if (!tasks)
        return PK_ERR_NO_MEMORY;
    pk_status status = start_tasks(batch, &options, tasks);
    for (int64_t i = 0; status == PK_OK && actuals && i < batch.count; i++)
        actuals[i] = tasks[i].bytes;
    if (tasks != few)
        free(tasks);
    return status;
}

static void clear(int64_t *actuals, int64_t count)
{
    if (actuals && count > 0)
        memset(actuals, 0, (size_t)count * sizeof *actuals);
}

pk_status pk_start(const pk_job *jobs, int64_t count, const pk_options *options, int64_t *actuals,
                   pk_request **request)
{
    clear(actuals, count);
    PKI_TRY(pki_require_pointer(__func__, "request", request));
    *request = NULL;
    return start_batch((struct batch){__func__, jobs, count, .request = request}, options, actuals);
}

pk_status pk_enqueue(const pk_job *jobs, int64_t count, const pk_options *options, int64_t *actuals,
                     void *stream)
{
    clear(actuals, count);
    return start_batch((struct batch){__func__, jobs, count, .stream = stream}, options, actuals);
}

pk_status pk_type_prepare(pk_type *type, const pk_options *options)
{
    pk_options checked;
    PKI_TRY(pki_require_type(__func__, "type", type));
    PKI_TRY(pki_read_options(__func__, options, &checked));
    struct pk_type_object *object = pki_object(type);
    PKI_TRY(pki_check_operation(__func__, checked.op, object->elements));
    if (object->size == 0)
        return PK_OK;

    /* The plan for many copies is made from that for one, and the packed side is PK_BYTE. */
    const struct pki_plan *plan;
    PKI_TRY(pki_get_plan(pki_object(PK_BYTE), PKI_MANY_COPIES, &plan));
    PKI_TRY(pki_get_plan(object, PKI_MANY_COPIES, &plan));
    bool on_gpu = checked.from.kind >= PK_MEMORY_MANAGED || checked.to.kind >= PK_MEMORY_MANAGED;
    bool order_matters = on_gpu || checked.threads > 1 ||
                         (checked.op != PK_REPLACE && !pki_holds_one_scalar(object));
    if (order_matters && !(checked.flags & PK_DISJOINT) &&
        pki_check_overlap(plan->root, plan->items_per_copy) == PKI_UNCHECKED)
        return PK_ERR_NO_MEMORY;
    return on_gpu ? pki_gpu_prepare(__func__, type, &checked) : PK_OK;
}
