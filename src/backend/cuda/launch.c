#include "launch.h"

#include "frontend/base/arithmetic.h"
#include "method.h"

struct launcher {
    struct pki_queue queue;
    bool reduces;
    int64_t spare; /* places in the batch that no task needs */
    int count;
    struct pki_footprint total;
    struct pki_batch batch;
};

static pk_status flush(struct launcher *launcher)
{
    struct pki_footprint total = launcher->total;
    bool is_batch = launcher->count > 1;
    if (launcher->count == 0)
        return PK_OK;
    for (int i = launcher->count; i < PKI_BATCH_JOBS; i++)
        launcher->batch.ends[i] = total.blocks;
    launcher->count = 0;
    launcher->total = (struct pki_footprint){0};

    void *parameter = is_batch ? (void *)&launcher->batch : launcher->batch.jobs;
    return PKI_CUDA(cuLaunchKernel, launcher->queue.context->kernels[launcher->reduces][is_batch],
                    total.blocks, 1, 1, PKI_THREADS, 1, 1, total.shared_bytes,
                    launcher->queue.stream, &parameter, NULL);
}

static pk_status add_job(struct launcher *launcher, struct pki_task task)
{
    struct pki_footprint *total = &launcher->total;
    struct pki_footprint needs =
        pki_write_job(&task, launcher->queue.context, &launcher->batch.jobs[launcher->count]);
    total->blocks += needs.blocks;
    total->shared_bytes = (uint32_t)pki_max(total->shared_bytes, needs.shared_bytes);
    launcher->batch.ends[launcher->count++] = total->blocks;
    return launcher->count == PKI_BATCH_JOBS ? flush(launcher) : PK_OK;
}

/* The members of a struct are faster as jobs of their own than under a walk, if the batch has room
 * for them all. Returns where the first of them ends, or else `end`. */
static int64_t end_of_member(const struct launcher *launcher, const struct pki_operand *stream,
                             int64_t start, int64_t end)
{
    if (launcher->spare <= 0 || pki_operand_is_contiguous(stream))
        return end;
    struct pki_side side = pki_side_of(stream, start, end - start, launcher->queue.context);
    if (!pki_side_is_sequence(&side))
        return end;
    const struct pki_window *window = &side.window;
    int64_t first = pki_item_at(window->node, window->offset);
    int64_t last = pki_item_at(window->node, window->offset + window->bytes - 1);
    return last - first <= launcher->spare
               ? start + pki_item_start(window->node, first + 1) - window->offset
               : end;
}

static pk_status add_task(struct launcher *launcher, const struct pki_task *task)
{
    for (int64_t start = 0, end; start < task->bytes; start = end) {
        end = pki_task_boundary(task, start + pki_min(task->bytes - start, PKI_JOB_BYTES));
        if (task->in_any_order) {
            int64_t cut = end_of_member(launcher, &task->from, start, end);
            cut = pki_task_boundary(task, end_of_member(launcher, &task->to, start, cut));
            end = cut > start ? cut : end;
        }
        launcher->spare -= end < task->bytes;
        PKI_TRY(add_job(launcher, pki_task_slice(task, start, end)));
        if (!task->in_any_order && end < task->bytes)
            PKI_TRY(flush(launcher));
    }
    return PK_OK;
}

pk_status pki_launch(struct pki_queue queue, const struct pki_task *tasks, int64_t count)
{
    /* The batch is large, and left uninitialised. */
    struct launcher launcher;
    launcher.queue = queue;
    launcher.reduces = tasks->op != PK_REPLACE;
    launcher.spare = PKI_BATCH_JOBS - count;
    launcher.count = 0;
    launcher.total = (struct pki_footprint){0};
    for (int64_t i = 0; i < count; i++)
        PKI_TRY(add_task(&launcher, &tasks[i]));
    return flush(&launcher);
}
