/* Hands a schedule's commands to the driver. */
#include "launch.h"
#include "schedule.h"

/* Runs on one of the driver's threads. */
static void run_on_cpu(void *argument)
{
    const struct pki_command *command = argument;
    for (int64_t i = 0; i < command->count; i++)
        pki_task_run(&command->tasks[i], 0, command->tasks[i].bytes);
}

static pk_status submit(struct pki_command *command)
{
    const struct pki_task *task = command->tasks;
    switch (command->kind) {
    case PKI_LAUNCH:
        return pki_launch(command->queue, task, command->count);
    case PKI_MEMCPY:
        return pki_queue_copy(command->queue, pki_operand_address(&task->to, 0),
                              pki_operand_address(&task->from, 0), task->bytes);
    case PKI_RUN_ON_CPU:
        return pki_queue_callback(command->queue, run_on_cpu, command);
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

pk_status pki_schedule_submit(const struct pki_schedule *schedule)
{
    pk_status status = PK_OK;
    struct pki_bounce_buffer *held = NULL;
    for (struct pki_command *next = schedule->first; next && status == PK_OK; next = next->next) {
        change_lock(&held, next->buffer);
        status = submit(next);
        /* Without that wait, another call could refill the buffer while it is being drained. */
        if (status != PK_OK && held && next->kind == PKI_WAIT)
            pki_queue_synchronize(next->awaited);
    }
    change_lock(&held, NULL);
    return status;
}

void pki_schedule_synchronize(const struct pki_schedule *schedule)
{
    for (const struct pki_command *command = schedule->first; command; command = command->next)
        pki_queue_synchronize(command->queue);
}
