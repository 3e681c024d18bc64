/* Hands a schedule's commands to the driver. */
#include "schedule.h"

static void run_on_cpu(void *argument)
{
    const struct pki_command *command = argument;
    for (int64_t i = 0; i < command->count; i++)
        pki_task_run(&command->tasks[i], 0, command->tasks[i].bytes);
}

static pk_status submit(const struct pki_schedule *schedule, struct pki_command *command)
{
    const struct pki_task *task = command->tasks;
    switch (command->kind) {
    case PKI_LAUNCH:
        return pki_launch(command->queue, task, command->count, schedule->scratch);
    case PKI_MEMCPY:
        return pki_queue_copy(command->queue, pki_operand_address(&task->to, 0),
                              pki_operand_address(&task->from, 0), task->bytes);
    case PKI_RUN_ON_CPU:
        return pki_queue_callback(command->queue, run_on_cpu, command);
    case PKI_RUN_FIRST_ON_CPU:
        if (schedule->follows_legacy_stream && !pki_is_legacy_stream_idle(command->queue.context))
            return pki_queue_callback(command->queue, run_on_cpu, command);
        run_on_cpu(command);
        return PK_OK;
    case PKI_WAIT:
        PKI_TRY(pki_queue_record_event(command->awaited, command->event));
        return pki_queue_wait_event(command->queue, command->event);
    default:
        return pki_queue_record_event(command->queue, command->event);
    }
}

static void change_lock(struct pki_bounce_buffer **held, struct pki_bounce_buffer *wanted)
{
    if (*held && *held != wanted)
        pthread_mutex_unlock(&(*held)->lock);
    if (wanted && wanted != *held)
        pthread_mutex_lock(&wanted->lock);
    *held = wanted;
}

static pk_status submit_all(const struct pki_schedule *schedule)
{
    pk_status status = PK_OK;
    struct pki_bounce_buffer *held = NULL;
    for (struct pki_command *next = schedule->first; next && status == PK_OK; next = next->next) {
        change_lock(&held, next->buffer);
        status = submit(schedule, next);
        /* Without that wait, another call could refill the buffer while it is being drained. */
        if (status != PK_OK && held && next->kind == PKI_WAIT)
            pki_queue_synchronize(next->awaited);
    }
    change_lock(&held, NULL);
    return status;
}

/* Most commands are in the main context, which is thus pushed only once. */
pk_status pki_schedule_submit(const struct pki_schedule *schedule)
{
    return PKI_IN(schedule->main_queue.context, submit_all(schedule));
}

void pki_schedule_finish(const struct pki_schedule *schedule)
{
    run_on_cpu((void *)&schedule->epilogue);
}

void pki_schedule_synchronize(const struct pki_schedule *schedule)
{
    for (const struct pki_command *command = schedule->first; command; command = command->next)
        pki_queue_synchronize(command->queue);
}
