/* The calls that take jobs: transfers between two typed buffers. */
#include <stdlib.h>
#include <string.h>

#include "fast_path.h"
#include "request.h"

/* A halo's 26 faces need no allocation. */
enum { JOBS_ON_STACK = 32 };

/* ---- Jobs that only pack or unpack, on the fast path ---- */

PKI_INLINE bool find_window(const pk_job *job, uint64_t flags, struct pki_window *window)
{
    if (job->to_type == PK_BYTE)
        return job->to_offset == 0 &&
               pki_prepare_window((struct pki_call){PKI_PACK, job->from, job->from_count,
                                                    job->from_type, job->from_offset, job->to,
                                                    job->to_count},
                                  flags, window);
    return job->from_type == PK_BYTE && job->from_offset == 0 &&
           pki_prepare_window((struct pki_call){PKI_UNPACK, job->to, job->to_count, job->to_type,
                                                job->to_offset, job->from, job->from_count},
                              flags, window);
}

/* Does all of the jobs, or gives false and does none. */
static bool copy_on_host(const pk_job *jobs, int64_t count, const pk_options *options,
                         int64_t *actuals)
{
    struct pki_window windows[JOBS_ON_STACK];
    if (!jobs || count < 0 || count > JOBS_ON_STACK || !pki_is_host_copy(options, PKI_PLAIN_FLAGS))
        return false;
    for (int64_t i = 0; i < count; i++)
        if (!find_window(&jobs[i], options ? options->flags : 0, &windows[i]))
            return false;
    for (int64_t i = 0; i < count; i++) {
        pki_seq_copy(&windows[i], jobs[i].to_type == PK_BYTE ? PKI_PACK : PKI_UNPACK);
        if (actuals)
            actuals[i] = windows[i].bytes;
    }
    return true;
}

/* ---- Any jobs, as tasks ---- */

/* For pk_start(), or for pk_enqueue() if there is no `request`. */
PKI_OUT_OF_LINE pk_status start_tasks(const char *function, const pk_job *jobs, int64_t count,
                                      const pk_options *given, int64_t *actuals,
                                      pk_request **request, void *stream)
{
    pk_options options;
    PKI_TRY(pki_read_options(function, given, &options));
    PKI_TRY(pki_require_natural(function, "count", count));
    if (count > 0)
        PKI_TRY(pki_require_pointer(function, "jobs", jobs));

    struct pki_task few[JOBS_ON_STACK];
    struct pki_task *tasks = count > JOBS_ON_STACK ? pki_allocate((size_t)count, sizeof *few) : few;
    pk_status status = tasks ? PK_OK : PK_ERR_NO_MEMORY;
    for (int64_t i = 0; status == PK_OK && i < count; i++) {
        tasks[i] = pki_task_of_job(&jobs[i]);
        status = pki_task_open(function, &tasks[i], &options, options.threads > 1);
        if (status != PK_OK)
            pki_describe_error("%s (in jobs[%" PRId64 "])", pk_last_error(), i);
    }
    if (status == PK_OK)
        status = request ? pki_start_tasks(function, tasks, count, &options, request)
                         : pki_gpu_enqueue(function, tasks, count, &options, stream);
    for (int64_t i = 0; status == PK_OK && actuals && i < count; i++)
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
    if (request) {
        *request = NULL;
        if (copy_on_host(jobs, count, options, actuals))
            return PK_OK;
    }
    clear(actuals, count);
    PKI_TRY(pki_require_pointer(__func__, "request", request));
    return start_tasks(__func__, jobs, count, options, actuals, request, NULL);
}

pk_status pk_enqueue(const pk_job *jobs, int64_t count, const pk_options *options, int64_t *actuals,
                     void *stream)
{
    clear(actuals, count);
    return start_tasks(__func__, jobs, count, options, actuals, NULL, stream);
}

int64_t pk_copy(const void *from, int64_t from_count, pk_type *from_type, void *to,
                int64_t to_count, pk_type *to_type)
{
    struct pki_task task =
        pki_task_of_job(&(pk_job){from, from_count, from_type, 0, to, to_count, to_type, 0});
    PKI_TRY(pki_task_open(__func__, &task, &(pk_options){0}, false));
    if (task.from.left > task.to.left)
        return PKI_FAIL(PK_ERR_ARGUMENT,
                        "%s: to_count is %" PRId64 ", which holds %" PRId64
                        " bytes, but the source has %" PRId64,
                        __func__, to_count, task.to.left, task.from.left);
    pki_task_run(&task, 0, task.bytes);
    return task.bytes;
}
