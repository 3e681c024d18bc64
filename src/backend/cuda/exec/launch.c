#include "launch.h"

#include "backend/cuda/plan/method.h"
#include "frontend/base/arithmetic.h"

struct launcher {
    struct pki_queue queue;
    bool reduces;
    int64_t spare; /* jobs left in the batch once each task has one */
    int count;
    struct pki_grid total;
    struct pki_batch *batch;
};

static pk_status flush(struct launcher *launcher)
{
    struct pki_grid total = launcher->total;
    bool is_batch = launcher->count > 1;
    if (launcher->count == 0)
        return PK_OK;
    for (int i = launcher->count; i < PKI_BATCH_JOBS; i++)
        launcher->batch->ends[i] = total.thread_blocks;
    launcher->count = 0;
    launcher->total = (struct pki_grid){0};

    void *parameter = is_batch ? (void *)launcher->batch : launcher->batch->jobs;
    CUfunction kernel = launcher->queue.context->kernels[launcher->reduces][is_batch];
    return pki_queue_launch(launcher->queue, kernel, total, parameter);
}

static pk_status add_job(struct launcher *launcher, struct pki_task task)
{
    struct pki_grid *total = &launcher->total;
    struct pki_grid needs =
        pki_build_job(&task, launcher->queue.context, &launcher->batch->jobs[launcher->count]);
    total->thread_blocks += needs.thread_blocks;
    total->shared_bytes = (uint32_t)pki_max(total->shared_bytes, needs.shared_bytes);
    launcher->batch->ends[launcher->count++] = total->thread_blocks;
    return launcher->count == PKI_BATCH_JOBS ? flush(launcher) : PK_OK;
}

/* A struct's members run faster as separate jobs than as one walk. Returns where the first member
 * ends, if the batch has room for them all, and otherwise `end`. */
static int64_t end_of_member(const struct launcher *launcher, const struct pki_operand *operand,
                             int64_t start, int64_t end)
{
    if (launcher->spare <= 0 || pki_operand_is_contiguous(operand))
        return end;
    struct pki_subtree subtree =
        pki_subtree_of(operand, start, end - start, launcher->queue.context);
    if (subtree.window.node->kind != PK_NODE_SEQUENCE || subtree.is_expanded)
        return end;
    const struct pki_window *window = &subtree.window;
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
    struct pki_batch batch; /* large, so it is not cleared */
    struct launcher launcher = {queue, tasks->op != PK_REPLACE, PKI_BATCH_JOBS - count,
                                .batch = &batch};
    for (int64_t i = 0; i < count; i++)
        PKI_TRY(add_task(&launcher, &tasks[i]));
    return flush(&launcher);
}
