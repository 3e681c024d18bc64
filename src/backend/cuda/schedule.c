#include "schedule.h"

#include "frontend/base/arithmetic.h"
#include "tables.h"

static pk_status append(struct pki_schedule *schedule, struct pki_action action)
{
    struct pki_action *kept = pki_arena_allocate(&schedule->arena, sizeof *kept);
    if (!kept)
        return PK_ERR_NO_MEMORY;
    *kept = action;
    *(schedule->last ? &schedule->last->next : &schedule->first) = kept;
    schedule->last = kept;
    schedule->outlives_call |= action.kind != PKI_LAUNCH && action.kind != PKI_COPY;
    return PK_OK;
}

static pk_status claim_in(struct pki_schedule *schedule, struct pki_context *context,
                          struct pki_claim **claim)
{
    for (*claim = schedule->claims; *claim; *claim = (*claim)->next)
        if ((*claim)->context == context)
            return PK_OK;
    *claim = pki_arena_allocate(&schedule->arena, sizeof **claim);
    if (!*claim)
        return PK_ERR_NO_MEMORY;
    **claim = (struct pki_claim){context, .next = schedule->claims};
    schedule->claims = *claim;
    return pki_borrow_event(context, &(*claim)->event);
}

/* A wait takes an event's state at the call, so one event for each context serves them all. */
static pk_status await(struct pki_schedule *schedule, struct pki_queue queue,
                       struct pki_queue awaited, struct pki_slot *slot)
{
    if (queue.context == awaited.context && queue.stream == awaited.stream)
        return PK_OK;
    struct pki_claim *claim;
    PKI_TRY(claim_in(schedule, awaited.context, &claim));
    return append(schedule, (struct pki_action){PKI_AWAIT, queue, awaited, claim->event->handle,
                                                .slot = slot});
}

static pk_status provide(struct pki_schedule *schedule, pk_type *type, bool reduces,
                         struct pki_context *context)
{
    PKI_TRY(pki_provide_tables(type, reduces, context, schedule->occasion != PKI_FOR_CAPTURE));
    schedule->outlives_call |= pki_tables_of(type, context) != NULL;
    return PK_OK;
}

/* The copy engines take any alignment, and find the fastest way between two devices. But they take
 * one allocation on each side, and a derived type may be dense only because those of two touch. */
static bool is_plain_copy(const struct pki_task *task, int64_t count)
{
    return count == 1 && task->op == PK_REPLACE && !pki_is_derived(task->from.type) &&
           !pki_is_derived(task->to.type) && pki_operand_is_contiguous(&task->from) &&
           pki_operand_is_contiguous(&task->to);
}

/* Has `doer` do some tasks in a queue's order; NULL stands for the CPU. */
static pk_status perform(struct pki_schedule *schedule, struct pki_context *doer,
                         bool suits_engines, struct pki_action action)
{
    bool copies = suits_engines && is_plain_copy(action.tasks, action.count);
    action.kind = !doer ? PKI_CALL_CPU : copies ? PKI_COPY : PKI_LAUNCH;
    if (doer && schedule->occasion == PKI_FOR_CAPTURE && !doer->ready)
        return PKI_FAIL(PK_ERR_CAPTURE, "the stream is being captured, but no type has been "
                                        "prepared for its device; see pk_type_prepare()");
    if (doer)
        PKI_TRY(pki_context_ready(doer));
    for (const struct pki_task *task = action.tasks; doer && task < action.tasks + action.count;
         task++) {
        PKI_TRY(provide(schedule, task->from.type, false, doer));
        PKI_TRY(provide(schedule, task->to.type, false, doer));
        if (task->op != PK_REPLACE)
            PKI_TRY(provide(schedule, task->elements, true, doer));
    }
    return append(schedule, action);
}

/* Requests share a lane, which leaves the others to the caller's streams. */
static pk_status lane_in(struct pki_schedule *schedule, struct pki_context *context,
                         struct pki_lane **lane)
{
    struct pki_claim *claim;
    PKI_TRY(claim_in(schedule, context, &claim));
    if (!claim->lane) {
        unsigned long long owner = ~0ULL;
        if (schedule->occasion != PKI_FOR_REQUEST)
            PKI_TRY(PKI_CUDA(cuStreamGetId, schedule->home.stream, &owner));
        PKI_TRY(pki_ring_ready(context));
        claim->lane = pki_claim_lane(context, owner);
    }
    *lane = claim->lane;
    return PK_OK;
}

static pk_status schedule_direct(struct pki_schedule *schedule, const struct pki_route *route,
                                 struct pki_context *doer)
{
    struct pki_queue queue = schedule->home;
    if (doer && doer != queue.context) {
        struct pki_lane *lane;
        PKI_TRY(lane_in(schedule, doer, &lane));
        queue = lane->slots->queue;
    }
    PKI_TRY(await(schedule, queue, schedule->home, NULL));
    PKI_TRY(
        perform(schedule, doer, route->suits_engines,
                (struct pki_action){.queue = queue, .tasks = route->tasks, .count = route->count}));
    return await(schedule, schedule->home, queue, NULL);
}

/* ---- Through the ring ---- */

struct cursor {
    const struct pki_route *route;
    int64_t task, done;
};

/* A slot's load: the tasks that pack into it, and those that unpack or reduce from it. */
struct load {
    struct pki_task *fills, *drains;
    int64_t count;
};

/* Where a part goes in a slot, so that its words are aligned wherever the GPU's side has them. */
static int64_t position_for(const struct cursor *at, int64_t used)
{
    const struct pki_task *task = &at->route->tasks[at->task];
    const struct pki_operand *stream = at->route->source ? &task->from : &task->to;
    uint64_t phase = pki_operand_is_contiguous(stream) ? pki_operand_address(stream, at->done)
                                                       : (uint64_t)(stream->offset + at->done);
    return used + (int64_t)((phase - (uint64_t)used) % PKI_WIDEST_WORD);
}

static pk_status take_load(struct pki_schedule *schedule, struct cursor *at,
                           const struct pki_slot *slot, struct load *load)
{
    int64_t most = pki_min(at->route->count - at->task, PKI_BATCH_JOBS);
    struct pki_task *tasks = pki_arena_allocate(&schedule->arena, 2 * (size_t)most * sizeof *tasks);
    if (!tasks)
        return PK_ERR_NO_MEMORY;
    *load = (struct load){tasks, tasks + most, 0};

    for (int64_t used = 0; load->count < most; at->task++, at->done = 0) {
        const struct pki_task *task = &at->route->tasks[at->task];
        used = position_for(at, used);
        int64_t end = pki_task_boundary(
            task, at->done + pki_min(task->bytes - at->done, PKI_SLOT_BYTES - used));
        if (end <= at->done)
            break;
        struct pki_operand stage = {pki_packed_names, slot->memory, PKI_SLOT_BYTES, PK_BYTE, used};
        PKI_TRY(pki_operand_open("staging", &stage));

        struct pki_task *fill = &load->fills[load->count], *drain = &load->drains[load->count++];
        *fill = *drain = pki_task_slice(task, at->done, end);
        fill->to = drain->from = stage;
        fill->op = PK_REPLACE;
        fill->in_any_order = true;
        used += fill->bytes;
        at->done = end;
        if (end < task->bytes)
            break;
    }
    return PK_OK;
}

/* A second device drains from a stream of its own, between two waits. */
static pk_status pass_load(struct pki_schedule *schedule, struct cursor *at, struct pki_slot *slot,
                           struct pki_queue draining)
{
    struct load load;
    PKI_TRY(take_load(schedule, at, slot, &load));
    struct pki_action fill = {
        .queue = slot->queue, .tasks = load.fills, .count = load.count, .slot = slot};
    struct pki_action drain = {
        .queue = draining, .tasks = load.drains, .count = load.count, .slot = slot};
    PKI_TRY(perform(schedule, at->route->source, true, fill));
    PKI_TRY(await(schedule, draining, slot->queue, slot));
    PKI_TRY(perform(schedule, at->route->target, true, drain));
    return await(schedule, slot->queue, draining, slot);
}

static pk_status schedule_staged(struct pki_schedule *schedule, const struct pki_route *route)
{
    struct pki_lane *lane, *target_lane;
    PKI_TRY(lane_in(schedule, route->source ? route->source : route->target, &lane));
    PKI_TRY(lane_in(schedule, route->target ? route->target : route->source, &target_lane));

    /* One slot keeps the stream's order. */
    int64_t slots = PKI_SLOTS, loads = 0;
    for (int64_t i = 0; i < route->count; i++)
        slots = route->tasks[i].in_any_order ? slots : 1;

    for (struct cursor at = {route, 0, 0}; at.task < route->count; loads++) {
        struct pki_slot *slot = &lane->slots[loads % slots];
        if (loads < slots)
            PKI_TRY(await(schedule, slot->queue, schedule->home, NULL));
        PKI_TRY(pass_load(schedule, &at, slot, target_lane->slots[loads % slots].queue));
    }
    for (int64_t i = 0; i < pki_min(loads, slots); i++)
        PKI_TRY(await(schedule, schedule->home, lane->slots[i].queue, NULL));
    return PK_OK;
}

/* ---- All routes ---- */

static pk_status schedule_route(struct pki_schedule *schedule, const struct pki_route *route)
{
    struct pki_context *home = schedule->home.context;
    if (route->source && route->target && route->suits_engines &&
        is_plain_copy(route->tasks, route->count))
        return schedule_direct(schedule, route, home);
    if (schedule->occasion == PKI_FOR_CAPTURE && (route->source != home || route->target != home))
        return PKI_FAIL(
            PK_ERR_CAPTURE, "the stream is being captured, but its kernels cannot reach %s",
            route->source && route->target ? "another context's memory" : "pageable host memory");
    return route->source == route->target ? schedule_direct(schedule, route, route->source)
                                          : schedule_staged(schedule, route);
}

pk_status pki_schedule_routes(struct pki_schedule *schedule, const struct pki_router *router)
{
    /* A request follows the legacy stream of every context whose memory it uses. */
    for (int i = 0; schedule->occasion == PKI_FOR_REQUEST && i < router->guest_count; i++) {
        struct pki_context *guest = router->guests[i];
        PKI_TRY(pki_context_ready(guest));
        PKI_TRY(
            await(schedule, schedule->home, (struct pki_queue){guest, guest->requests[0]}, NULL));
    }
    for (const struct pki_route *route = router->routes; route; route = route->next)
        PKI_TRY(schedule_route(schedule, route));
    if (schedule->occasion == PKI_FOR_CAPTURE ||
        (schedule->occasion == PKI_FOR_STREAM && !schedule->outlives_call))
        return PK_OK;

    struct pki_claim *claim;
    PKI_TRY(claim_in(schedule, schedule->home.context, &claim));
    schedule->landing = claim->event->handle;
    return append(schedule,
                  (struct pki_action){PKI_MARK, schedule->home, .event = schedule->landing});
}

void pki_schedule_free(struct pki_schedule *schedule)
{
    for (struct pki_claim *claim = schedule->claims; claim; claim = claim->next) {
        if (claim->event)
            pki_return_event(claim->context, claim->event);
        if (claim->lane)
            claim->lane->users--;
    }
    pki_arena_free(schedule->arena);
}
