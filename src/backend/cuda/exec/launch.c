#include "launch.h"

#include <string.h>

#include "backend/cuda/plan/method.h"
#include "frontend/base/arithmetic.h"

enum {
    WORD = sizeof(uint64_t),
    MOST_JOBS = sizeof(struct pki_long_batch) / (offsetof(struct pki_job, levels) + WORD),
};

struct launcher {
    struct pki_queue queue;
    bool reduces;
    int64_t spare; /* jobs that may be added to those of the tasks */

    /* The batch so far. Its entries are added at the end. */
    uint64_t *words;
    uint32_t room, used, jobs;
    struct pki_grid total;
    struct pki_batch_entry *entries;
};

static pk_status flush(struct launcher *launcher)
{
    struct pki_grid total = launcher->total;
    struct pki_batch_header header = {launcher->jobs, launcher->used};
    if (header.jobs == 0)
        return PK_OK;
    memcpy(launcher->words, &header, sizeof header);
    memcpy(launcher->words + header.first_entry, launcher->entries, (size_t)header.jobs * WORD);
    launcher->used = 1;
    launcher->jobs = 0;
    launcher->total = (struct pki_grid){0};

    enum pki_launch_kind kind = header.jobs == 1 ? PKI_ONE_JOB
                                : header.first_entry + header.jobs <= PKI_BATCH_WORDS
                                    ? PKI_BATCH
                                    : PKI_LONG_BATCH;
    CUfunction kernel = launcher->queue.context->kernels[launcher->reduces][kind];
    return pki_queue_launch(launcher->queue, kernel, total, &launcher->words[kind == PKI_ONE_JOB]);
}

static pk_status add_job(struct launcher *launcher, struct pki_task task)
{
    struct pki_job job;
    struct pki_grid needs = pki_build_job(&task, launcher->queue.context, &job);
    size_t bytes = (size_t)((char *)&job.levels[job.from.depth + job.to.depth] - (char *)&job);
    bool reduces = pki_follows_elements(task.signature_type, task.op, task.swapped);
    if (launcher->used + bytes / WORD + launcher->jobs + 1 > launcher->room ||
        reduces != launcher->reduces)
        PKI_TRY(flush(launcher));
    launcher->reduces = reduces;

    struct pki_grid *total = &launcher->total;
    memcpy(launcher->words + launcher->used, &job, bytes);
    launcher->entries[launcher->jobs++] =
        (struct pki_batch_entry){total->thread_blocks, launcher->used};
    launcher->used += (uint32_t)(bytes / WORD);
    total->thread_blocks += needs.thread_blocks;
    total->shared_bytes = (uint32_t)pki_max(total->shared_bytes, needs.shared_bytes);
    return PK_OK;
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

pk_status pki_launch(struct pki_queue queue, const struct pki_task *tasks, int64_t count,
                     struct pki_long_batch *scratch)
{
    struct pki_batch batch; /* these are large, so they are not cleared */
    struct pki_batch_entry entries[MOST_JOBS];
    struct launcher launcher = {queue,
                                false,
                                PKI_FEW_JOBS - count,
                                scratch ? scratch->words : batch.words,
                                scratch ? PKI_LONG_BATCH_WORDS : PKI_BATCH_WORDS,
                                .used = 1,
                                .entries = entries};
    for (int64_t i = 0; i < count; i++)
        PKI_TRY(add_task(&launcher, &tasks[i]));
    return flush(&launcher);
}
