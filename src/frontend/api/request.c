#include "request.h"

#include <fenv.h>
#include <stdlib.h>

#include "backend/cuda/gpu.h"
#include "frontend/base/arithmetic.h"
#include "frontend/exec/affinity.h"
#include "frontend/exec/thread_pool.h"

struct pk_request {
    struct pki_work work;
    struct pki_gpu_operation *on_gpu; /* if not NULL, the other fields are unused */
    atomic_int_least64_t claimed;     /* chunks, numbered through all the tasks */
    fenv_t environment;               /* the submitter's rounding mode and flags, for all threads */
    int64_t task_count;
    struct pki_task tasks[];
};

static int64_t chunks_in(const struct pki_task *task)
{
    return task->bytes > 0 ? (task->bytes - 1) / pki_task_chunk_bytes(task) + 1 : 0;
}

/* Returns once every chunk is claimed. */
static void do_chunks(struct pki_work *work)
{
    pk_request *request = (pk_request *)work;
    fenv_t own;
    fegetenv(&own);
    fesetenv(&request->environment);
    int64_t mine = atomic_fetch_add(&request->claimed, 1), before = 0;
    for (int64_t i = 0; i < request->task_count; before += chunks_in(&request->tasks[i++])) {
        const struct pki_task *task = &request->tasks[i];
        int64_t chunk = pki_task_chunk_bytes(task), chunks = chunks_in(task);
        for (; mine - before < chunks; mine = atomic_fetch_add(&request->claimed, 1))
            pki_task_run_chunk(task, (mine - before) * chunk, chunk);
    }
    fesetenv(&own);
}

static void release(pk_request *request)
{
    for (int64_t i = 0; i < request->task_count; i++) {
        pk_type_unref(request->tasks[i].from.type);
        pk_type_unref(request->tasks[i].to.type);
    }
    free(request);
}

/* Typed data takes more cache lines than packed data, so that is the side to be near. */
static const void *typed_side_of(const struct pki_task *task)
{
    return (const void *)pki_operand_origin(task->to.type == PK_BYTE ? &task->from : &task->to);
}

static pk_status submit_to_pool(const struct pki_task *tasks, int64_t count, int threads,
                                pk_request **out)
{
    pk_request *request = pki_allocate(1, sizeof *request + (size_t)count * sizeof *tasks);
    if (!request)
        return PK_ERR_NO_MEMORY;
    *request = (pk_request){.work = {.run = do_chunks}, .task_count = count};
    fegetenv(&request->environment);

    const struct pki_task *largest = tasks;
    int64_t chunks = 0;
    for (int64_t i = 0; i < count; i++) {
        request->tasks[i] = tasks[i];
        pk_type_ref(tasks[i].from.type);
        pk_type_ref(tasks[i].to.type);
        largest = tasks[i].bytes > largest->bytes ? &tasks[i] : largest;
        chunks += chunks_in(&tasks[i]);
    }

    request->work.max_threads = (int)pki_min(threads, chunks);
    pki_choose_cpus(&request->work.cpus, typed_side_of(largest), request->work.max_threads);
    pk_status status = pki_pool_submit(&request->work);
    if (status == PK_OK)
        *out = request;
    else
        release(request);
    return status;
}

/* Leaves *out as it is if all memory is the host's. */
static pk_status submit_to_gpu(const char *function, struct pki_task *tasks, int64_t count,
                               const pk_options *options, pk_request **out)
{
    struct pki_gpu_operation *on_gpu;
    PKI_TRY(pki_gpu_plan(function, tasks, count, options, &on_gpu));
    if (!on_gpu)
        return PK_OK;
    pk_request *request = pki_allocate(1, sizeof *request);
    if (!request) {
        pki_gpu_discard(on_gpu);
        return PK_ERR_NO_MEMORY;
    }
    *request = (pk_request){.on_gpu = on_gpu};
    pk_status status = pki_gpu_submit(function, on_gpu);
    if (status == PK_OK)
        *out = request;
    else
        release(request);
    return status;
}

pk_status pki_start_tasks(const char *function, struct pki_task *tasks, int64_t count,
                          const pk_options *options, pk_request **request)
{
    if (pki_gpu_may_be_needed(options)) {
        pk_status status = submit_to_gpu(function, tasks, count, options, request);
        if (status != PK_OK || *request)
            return status;
    }
    int64_t bytes = 0;
    for (int64_t i = 0; options->threads > 0 && i < count && bytes < PK_THREADED_BYTES; i++)
        bytes += pki_min(tasks[i].bytes, PK_THREADED_BYTES);
    if (bytes >= PK_THREADED_BYTES)
        return submit_to_pool(tasks, count, options->threads, request);
    for (int64_t i = 0; i < count; i++)
        pki_task_run(&tasks[i], 0, tasks[i].bytes);
    return PK_OK;
}

static pk_status complete(const char *function, pk_request **handle, bool waits)
{
    PKI_TRY(pki_require_pointer(function, "request", handle));
    pk_request *request = *handle;
    if (!request)
        return PK_OK;

    bool is_on_gpu = request->on_gpu != NULL;
    pk_status status = is_on_gpu ? pki_gpu_complete(function, &request->on_gpu, waits) : PK_OK;
    if (!is_on_gpu && waits)
        pki_pool_finish(&request->work);
    if (is_on_gpu ? !request->on_gpu : pki_pool_is_done(&request->work)) {
        release(request);
        *handle = NULL;
    }
    return status;
}

pk_status pk_test(pk_request **request)
{
    return complete(__func__, request, false);
}

pk_status pk_wait(pk_request **request)
{
    return complete(__func__, request, true);
}
