/* Hands a schedule's actions to the driver. */
#include "launch.h"
#include "schedule.h"

/* Runs on one of the driver's threads. */
static void run_on_cpu(void *context)
{
    const struct pki_action *action = context;
    for (int64_t i = 0; i < action->count; i++)
        pki_task_run(&action->tasks[i], 0, action->tasks[i].bytes);
}

static pk_status mark(struct pki_queue queue, CUevent event)
{
    PKI_TRY(pki_enter(queue.context));
    return pki_leave(PKI_CUDA(cuEventRecord, event, queue.stream));
}

static pk_status queue_on(CUstream stream, struct pki_action *action)
{
    const struct pki_task *task = action->tasks;
    if (action->kind == PKI_AWAIT)
        return PKI_CUDA(cuStreamWaitEvent, stream, action->event, CU_EVENT_WAIT_DEFAULT);
    if (action->kind == PKI_CALL_CPU)
        return PKI_CUDA(cuLaunchHostFunc, stream, run_on_cpu, action);
    if (action->kind == PKI_LAUNCH)
        return pki_launch(action->queue, task, action->count);
    return PKI_CUDA(cuMemcpyAsync, pki_operand_address(&task->to, 0),
                    pki_operand_address(&task->from, 0), (size_t)task->bytes, stream);
}

static pk_status issue(struct pki_action *action)
{
    if (action->kind == PKI_MARK)
        return mark(action->queue, action->event);
    if (action->kind == PKI_AWAIT)
        PKI_TRY(mark(action->awaited, action->event));
    PKI_TRY(pki_enter(action->queue.context));
    return pki_leave(queue_on(action->queue.stream, action));
}

static void change_lock(struct pki_slot **held, struct pki_slot *wanted)
{
    if (*held && *held != wanted)
        pthread_mutex_unlock(&(*held)->lock);
    if (wanted && wanted != *held)
        pthread_mutex_lock(&wanted->lock);
    *held = wanted;
}

static void drain(struct pki_queue queue)
{
    if (pki_enter(queue.context) == PK_OK) {
        pki_driver.cuStreamSynchronize(queue.stream);
        pki_leave(PK_OK);
    }
}

/* A wait fails only in a context that is broken, where nothing more will run. */
void pki_schedule_drain(const struct pki_schedule *schedule)
{
    for (const struct pki_action *action = schedule->first; action; action = action->next)
        drain(action->queue);
}

pk_status pki_schedule_issue(const struct pki_schedule *schedule)
{
    pk_status status = PK_OK;
    struct pki_slot *held = NULL;
    for (struct pki_action *action = schedule->first; action && status == PK_OK;
         action = action->next) {
        change_lock(&held, action->slot);
        status = issue(action);
        /* The slot must not be filled again under a drain that its stream failed to await. */
        if (status != PK_OK && held && action->kind == PKI_AWAIT)
            drain(action->awaited);
    }
    change_lock(&held, NULL);
    return status;
}
