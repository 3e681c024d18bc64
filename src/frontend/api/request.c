#include "request.h"

#include <fenv.h>
#include <stdlib.h>

#include "backend/cuda/gpu.h"
#include "frontend/base/arithmetic.h"
#include "frontend/exec/affinity.h"
#include "frontend/exec/thread_pool.h"

struct pk_request {
    struct pki_work work;
    struct pki_flight *flight; /* if there is one, the GPU does the work, and the rest is unused */
    atomic_int_least64_t claimed; /* blocks, numbered through all the tasks */
    fenv_t environment;           /* the submitter's: it rounds, and flushes subnormals, for all */
    int64_t task_count;
    struct pki_task tasks[];
};

static int64_t blocks_in(const struct pki_task *task)
{
    return task->bytes > 0 ? (task->bytes - 1) / pki_task_chunk_bytes(task) + 1 : 0;
}

/* Returns once every block is claimed. */
static void do_blocks(pk_request *request)
{
    int64_t mine = atomic_fetch_add(&request->claimed, 1), before = 0;
    for (int64_t i = 0; i < request->task_count; before += blocks_in(&request->tasks[i++])) {
        const struct pki_task *task = &request->tasks[i];
        int64_t block = pki_task_chunk_bytes(task), blocks = blocks_in(task);
        for (; mine - before < blocks; mine = atomic_fetch_add(&request->claimed, 1))
            pki_task_run_chunk(task, (mine - before) * block, block);
    }
}

static void take_part(struct pki_work *work)
{
    pk_request *request = (pk_request *)work;
    fenv_t own;
    fegetenv(&own);
    fesetenv(&request->environment);
    do_blocks(request);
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
static const void *home_of(const struct pki_task *task)
{
    return (const void *)pki_operand_origin(task->to.type == PK_BYTE ? &task->from : &task->to);
}

pk_status pki_request_submit(const struct pki_task *tasks, int64_t count, int threads,
                             pk_request **out)
{
    pk_request *request = pki_allocate(1, sizeof *request + (size_t)count * sizeof *tasks);
    if (!request)
        return PK_ERR_NO_MEMORY;
    *request = (pk_request){.work = {.run = take_part}, .task_count = count};
    fegetenv(&request->environment);

    const struct pki_task *largest = tasks;
    int64_t blocks = 0;
    for (int64_t i = 0; i < count; i++) {
        request->tasks[i] = tasks[i];
        pk_type_ref(tasks[i].from.type);
        pk_type_ref(tasks[i].to.type);
        largest = tasks[i].bytes > largest->bytes ? &tasks[i] : largest;
        blocks += blocks_in(&tasks[i]);
    }

    request->work.seats = (int)pki_min(threads, blocks);
    pki_place(&request->work.cpus, home_of(largest), request->work.seats);
    pk_status status = pki_pool_submit(&request->work);
    if (status == PK_OK)
        *out = request;
    else
        release(request);
    return status;
}

pk_status pki_request_fly(const char *function, struct pki_task *tasks, int64_t count,
                          const pk_options *options, pk_request **out)
{
    struct pki_flight *flight;
    PKI_TRY(pki_gpu_plan(function, tasks, count, options, &flight));
    if (!flight)
        return PK_OK;
    pk_request *request = pki_allocate(1, sizeof *request);
    if (!request) {
        pki_gpu_discard(flight);
        return PK_ERR_NO_MEMORY;
    }
    *request = (pk_request){.flight = flight};
    pk_status status = pki_gpu_start(function, flight);
    if (status == PK_OK)
        *out = request;
    else
        release(request);
    return status;
}

static pk_status complete(const char *function, pk_request **handle, bool waits)
{
    PKI_TRY(pki_require_pointer(function, "request", handle));
    pk_request *request = *handle;
    if (!request)
        return PK_OK;

    bool is_on_gpu = request->flight != NULL;
    pk_status status = is_on_gpu ? pki_gpu_land(function, &request->flight, waits) : PK_OK;
    if (!is_on_gpu && waits)
        pki_pool_finish(&request->work);
    if (is_on_gpu ? !request->flight : pki_pool_is_done(&request->work)) {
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
