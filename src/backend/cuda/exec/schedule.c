#include "schedule.h"

#include "backend/cuda/plan/method.h"
#include "backend/cuda/plan/tables.h"
#include "backend/cuda/plan/tuning.h"
#include "frontend/base/arithmetic.h"

/* What a schedule borrows in one context. Leases are reused, to save creating their events. */
struct pki_lease {
    struct pki_context *context;
    CUevent event;
    struct pki_pipeline *pipeline; /* NULL until it is needed */
    struct pki_lease *next;
};

static pk_status lease_in(struct pki_schedule *schedule, struct pki_context *context,
                          struct pki_lease **out)
{
    for (*out = schedule->leases; *out; *out = (*out)->next)
        if ((*out)->context == context)
            return PK_OK;
    pthread_mutex_lock(&context->lock);
    struct pki_lease *spare = context->spare_leases;
    context->spare_leases = spare ? spare->next : NULL;
    pthread_mutex_unlock(&context->lock);

    struct pki_lease *lease = spare ? spare : pki_allocate(1, sizeof *lease);
    if (!lease)
        return PK_ERR_NO_MEMORY;
    *lease = (struct pki_lease){context, spare ? spare->event : NULL, .next = schedule->leases};
    *out = schedule->leases = lease;
    return lease->event ? PK_OK : pki_event_create(context, &lease->event);
}

/* Requests that are ordered alike share one pipeline, which leaves others to the caller's CUDA
 * streams. */
static pk_status pipeline_in(struct pki_schedule *schedule, struct pki_context *context,
                             struct pki_pipeline **pipeline)
{
    struct pki_lease *lease;
    PKI_TRY(lease_in(schedule, context, &lease));
    if (!lease->pipeline) {
        unsigned long long owner = ~0ULL - schedule->follows_legacy_stream;
        if (schedule->mode != PKI_FOR_REQUEST)
            PKI_TRY(pki_queue_id(schedule->main_queue, &owner));
        PKI_TRY(pki_bounce_pool_ready(context));
        lease->pipeline = pki_pipeline_acquire(context, owner);
    }
    *pipeline = lease->pipeline;
    return PK_OK;
}

void pki_schedule_free(struct pki_schedule *schedule)
{
    for (struct pki_lease *lease; (lease = schedule->leases);) {
        struct pki_context *context = lease->context;
        schedule->leases = lease->next;
        if (lease->pipeline)
            lease->pipeline->users--;
        pthread_mutex_lock(&context->lock);
        lease->next = context->spare_leases;
        context->spare_leases = lease;
        pthread_mutex_unlock(&context->lock);
    }
    if (schedule->slot)
        pki_slot_release(schedule->main_queue.context, schedule->slot);
    pki_arena_free(schedule->arena);
}

/* ---- Commands ---- */

static pk_status append(struct pki_schedule *schedule, struct pki_command command)
{
    struct pki_command *kept = pki_arena_allocate(&schedule->arena, sizeof *kept);
    if (!kept)
        return PK_ERR_NO_MEMORY;
    *kept = command;
    *(schedule->last ? &schedule->last->next : &schedule->first) = kept;
    schedule->last = kept;
    schedule->outlives_call |= command.kind != PKI_LAUNCH && command.kind != PKI_MEMCPY;
    return PK_OK;
}

/* A wait takes a snapshot of its event, so one event for each context serves all waits. */
static pk_status add_wait(struct pki_schedule *schedule, struct pki_queue queue,
                          struct pki_queue awaited, struct pki_bounce_buffer *buffer)
{
    if (queue.context == awaited.context && queue.stream == awaited.stream)
        return PK_OK;
    struct pki_lease *lease;
    PKI_TRY(lease_in(schedule, awaited.context, &lease));
    return append(schedule,
                  (struct pki_command){PKI_WAIT, queue, awaited, lease->event, .buffer = buffer});
}

static pk_status use_tables(struct pki_schedule *schedule, pk_type *type, bool reduces,
                            struct pki_context *context)
{
    PKI_TRY(pki_ensure_tables(type, reduces, context, schedule->mode != PKI_FOR_CAPTURE));
    schedule->outlives_call |= pki_tables_of(type, context) != NULL;
    return PK_OK;
}

/* cuMemcpyAsync() takes any alignment, and finds the fastest path between devices. But it cannot
 * cross allocations, as a derived type may do even if it is contiguous. */
static bool is_plain_copy(const struct pki_task *task, int64_t count)
{
    return count == 1 && pki_task_is_plain(task) && !pki_is_derived(task->from.type) &&
           !pki_is_derived(task->to.type) && pki_operand_is_contiguous(&task->from) &&
           pki_operand_is_contiguous(&task->to);
}

/* Chooses the kind of a command that has tasks, and appends it. A NULL executor is the CPU. */
static pk_status add_tasks(struct pki_schedule *schedule, struct pki_context *executor,
                           bool can_memcpy, struct pki_command command)
{
    command.kind = PKI_RUN_ON_CPU;
    if (!executor)
        return append(schedule, command);
    if (schedule->mode == PKI_FOR_CAPTURE && !executor->ready)
        return PKI_FAIL(PK_ERR_CAPTURE, "the stream is being captured, but no type has been "
                                        "prepared for its device; see pk_type_prepare()");
    PKI_TRY(pki_context_ready(executor));
    for (const struct pki_task *task = command.tasks; task < command.tasks + command.count;
         task++) {
        PKI_TRY(use_tables(schedule, task->from.type, false, executor));
        PKI_TRY(use_tables(schedule, task->to.type, false, executor));
        if (pki_follows_elements(task->signature_type, task->op, task->swapped))
            PKI_TRY(use_tables(schedule, task->signature_type, true, executor));
    }
    if (command.count > PKI_FEW_JOBS && !schedule->scratch &&
        !(schedule->scratch = pki_arena_allocate(&schedule->arena, sizeof *schedule->scratch)))
        return PK_ERR_NO_MEMORY;
    bool copies = can_memcpy && is_plain_copy(command.tasks, command.count);
    command.kind = copies ? PKI_MEMCPY : PKI_LAUNCH;
    return append(schedule, command);
}

static pk_status schedule_direct(struct pki_schedule *schedule, const struct pki_route *route,
                                 struct pki_context *executor)
{
    struct pki_command work = {
        .queue = schedule->main_queue, .tasks = route->tasks, .count = route->count};
    if (executor && executor != work.queue.context) {
        struct pki_pipeline *pipeline; /* only for a queue in the executor's context */
        PKI_TRY(pipeline_in(schedule, executor, &pipeline));
        work.queue = pipeline->buffers->queue;
    }
    PKI_TRY(add_wait(schedule, work.queue, schedule->main_queue, NULL));
    PKI_TRY(add_tasks(schedule, executor, route->can_memcpy, work));
    return add_wait(schedule, schedule->main_queue, work.queue, NULL);
}

/* ---- Through bounce buffers ---- */

/* About as many as one launch takes. */
enum { MOST_TASKS_IN_CHUNK = 192 };

struct cursor {
    const struct pki_route *route;
    int64_t task, done;
};

/* The next offset in a bounce buffer that is aligned like the GPU's data, to keep words wide. */
static int64_t align_like_gpu(const struct cursor *at, int64_t used)
{
    const struct pki_task *task = &at->route->tasks[at->task];
    const struct pki_operand *operand = at->route->source ? &task->from : &task->to;
    uint64_t skew = pki_operand_is_contiguous(operand) ? pki_operand_address(operand, at->done)
                                                       : (uint64_t)(operand->offset + at->done);
    return used + (int64_t)((skew - (uint64_t)used) % PKI_MAX_WORD);
}

/* Takes what fits in a buffer. `fill` packs it, and `drain` unpacks, swaps or reduces it. */
static pk_status take_chunk(struct pki_arena *arena, struct cursor *at, uintptr_t memory,
                            int64_t room, struct pki_command *fill, struct pki_command *drain)
{
    int64_t max_tasks = pki_min(at->route->count - at->task, MOST_TASKS_IN_CHUNK);
    fill->tasks = pki_arena_allocate(arena, 2 * (size_t)max_tasks * sizeof *fill->tasks);
    if (!fill->tasks)
        return PK_ERR_NO_MEMORY;
    drain->tasks = fill->tasks + max_tasks;

    for (int64_t used = 0; fill->count < max_tasks; at->task++, at->done = 0) {
        const struct pki_task *task = &at->route->tasks[at->task];
        used = align_like_gpu(at, used);
        int64_t end =
            pki_task_boundary(task, at->done + pki_min(task->bytes - at->done, room - used));
        if (end <= at->done)
            break;
        struct pki_operand packed = {pki_packed_names, memory, room, PK_BYTE, used};
        PKI_TRY(pki_operand_open("bounce", &packed));

        struct pki_task *in = &fill->tasks[fill->count++], *out = &drain->tasks[drain->count++];
        *in = *out = pki_task_slice(task, at->done, end);
        in->to = out->from = packed;
        in->op = PK_REPLACE;
        in->swapped = PKI_NONE_SWAPPED;
        in->in_any_order = true;
        used += in->bytes;
        at->done = end;
        if (end < task->bytes)
            break;
    }
    return PK_OK;
}

/* A second device drains on a queue of its own. Otherwise the two waits add no command. */
static pk_status add_chunk(struct pki_schedule *schedule, struct cursor *at,
                           struct pki_bounce_buffer *buffer, struct pki_queue drain_queue)
{
    struct pki_command fill = {.queue = buffer->queue, .buffer = buffer};
    struct pki_command drain = {.queue = drain_queue, .buffer = buffer};
    PKI_TRY(take_chunk(&schedule->arena, at, buffer->memory, pki_tuning.bounce_kib << 10, &fill,
                       &drain));
    PKI_TRY(add_tasks(schedule, at->route->source, at->route->can_memcpy, fill));
    PKI_TRY(add_wait(schedule, drain.queue, fill.queue, buffer));
    PKI_TRY(add_tasks(schedule, at->route->target, at->route->can_memcpy, drain));
    return add_wait(schedule, fill.queue, drain.queue, buffer);
}

static pk_status schedule_bounced(struct pki_schedule *schedule, const struct pki_route *route)
{
    struct pki_pipeline *source, *target;
    PKI_TRY(pipeline_in(schedule, route->source ? route->source : route->target, &source));
    PKI_TRY(pipeline_in(schedule, route->target ? route->target : route->source, &target));

    /* If order matters, all chunks go through one buffer, whose queue keeps them in order. */
    int64_t depth = PKI_PIPELINE_DEPTH, chunks = 0;
    for (int64_t i = 0; i < route->count; i++)
        depth = route->tasks[i].in_any_order ? depth : 1;

    for (struct cursor at = {route, 0, 0}; at.task < route->count; chunks++) {
        struct pki_bounce_buffer *buffer = &source->buffers[chunks % depth];
        if (chunks < depth)
            PKI_TRY(add_wait(schedule, buffer->queue, schedule->main_queue, NULL));
        PKI_TRY(add_chunk(schedule, &at, buffer, target->buffers[chunks % depth].queue));
    }
    for (int64_t i = 0; i < pki_min(chunks, depth); i++)
        PKI_TRY(add_wait(schedule, schedule->main_queue, source->buffers[i].queue, NULL));
    return PK_OK;
}

/* ---- Through a slot ---- */

/* Whether all of a request is one short route between the main context and the CPU. */
static bool suits_a_slot(const struct pki_router *router)
{
    const struct pki_route *route = router->routes;
    if (router->mode != PKI_FOR_REQUEST || router->peer_count > 0 || !route || route->next ||
        !route->source == !route->target || route->count > MOST_TASKS_IN_CHUNK)
        return false;
    int64_t room = pki_tuning.most_slot_bytes;
    for (int64_t i = 0; i < route->count && room >= 0; i++)
        room -= pki_min(route->tasks[i].bytes, PKI_SLOT_BYTES) + PKI_MAX_WORD;
    return room >= 0;
}

static pk_status schedule_through_slot(struct pki_schedule *schedule, const struct pki_route *route)
{
    struct pki_command fill = {.queue = schedule->main_queue}, drain = fill;
    PKI_TRY(take_chunk(&schedule->arena, &(struct cursor){route}, schedule->slot, PKI_SLOT_BYTES,
                       &fill, &drain));
    if (route->source) {
        schedule->epilogue = drain;
        return add_tasks(schedule, route->source, route->can_memcpy, fill);
    }
    fill.kind = PKI_RUN_FIRST_ON_CPU;
    PKI_TRY(append(schedule, fill));
    return add_tasks(schedule, route->target, route->can_memcpy, drain);
}

/* ---- All routes ---- */

static pk_status schedule_route(struct pki_schedule *schedule, const struct pki_route *route)
{
    struct pki_context *context = schedule->main_queue.context;
    if (schedule->slot)
        return schedule_through_slot(schedule, route);
    if (route->source && route->target && route->can_memcpy &&
        is_plain_copy(route->tasks, route->count))
        return schedule_direct(schedule, route, context);
    if (schedule->mode == PKI_FOR_CAPTURE && (route->source != context || route->target != context))
        return PKI_FAIL(
            PK_ERR_CAPTURE, "the stream is being captured, but its kernels cannot reach %s",
            route->source && route->target ? "another context's memory" : "pageable host memory");
    return route->source == route->target ? schedule_direct(schedule, route, route->source)
                                          : schedule_bounced(schedule, route);
}

pk_status pki_schedule_routes(struct pki_schedule *schedule, const struct pki_router *router)
{
    struct pki_queue queue = schedule->main_queue;
    for (int i = 0; schedule->follows_legacy_stream && i < router->peer_count; i++) {
        struct pki_context *peer = router->peers[i];
        PKI_TRY(pki_context_ready(peer));
        PKI_TRY(add_wait(schedule, queue, (struct pki_queue){peer, peer->requests[true][0]}, NULL));
    }
    if (suits_a_slot(router)) {
        PKI_TRY(pki_bounce_pool_ready(queue.context));
        schedule->slot = pki_slot_acquire(queue.context);
    }
    for (const struct pki_route *route = router->routes; route; route = route->next)
        PKI_TRY(schedule_route(schedule, route));
    if (schedule->mode == PKI_FOR_CAPTURE ||
        (schedule->mode == PKI_FOR_STREAM && !schedule->outlives_call))
        return PK_OK;

    struct pki_lease *lease;
    PKI_TRY(lease_in(schedule, queue.context, &lease));
    schedule->completion = lease->event;
    return append(schedule, (struct pki_command){PKI_RECORD_EVENT, queue, .event = lease->event});
}
