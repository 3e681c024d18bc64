#include "operation.h"

#include <stdlib.h>

#include "backend/cuda/plan/tables.h"

/* How many pending operations a call polls before it stops looking for complete ones to free. It
 * looks further if it needs a pipeline, since freeing an operation may release one. */
enum { MAX_PENDING = 1, MAX_PENDING_FOR_PIPELINE = 16 };

void pki_gpu_operation_free(void *operation)
{
    struct pki_gpu_operation *self = operation;
    if (self->request_count)
        --*self->request_count;
    pki_schedule_free(&self->schedule);
    for (int64_t i = 0; i < self->type_count; i++)
        pk_type_unref(self->types[i]);
    free(self);
}

/* ---- The enqueued operations of a context ---- */

static void append(struct pki_context *context, struct pki_gpu_operation *operation)
{
    operation->next = NULL;
    pthread_mutex_lock(&context->lock);
    *(context->oldest ? &context->newest->next : &context->oldest) = operation;
    context->newest = operation;
    pthread_mutex_unlock(&context->lock);
}

static struct pki_gpu_operation *take_oldest(struct pki_context *context)
{
    pthread_mutex_lock(&context->lock);
    struct pki_gpu_operation *operation = context->oldest;
    if (operation)
        context->oldest = operation->next;
    pthread_mutex_unlock(&context->lock);
    return operation;
}

/* Frees complete operations. A pending one goes to the back of the list, so that a blocked CUDA
 * stream does not hide the others'. So does a failed one: its stream's owner will see the error. */
static void reap(struct pki_context *context, int max_pending)
{
    struct pki_gpu_operation *first_pending = NULL, *oldest;
    while (max_pending > 0 && (oldest = take_oldest(context))) {
        if (oldest != first_pending && pki_event_is_complete(oldest->schedule.completion)) {
            pki_gpu_operation_free(oldest);
            continue;
        }
        max_pending = oldest == first_pending ? 0 : max_pending - 1;
        first_pending = first_pending ? first_pending : oldest;
        append(context, oldest);
    }
    pki_free_retired_tables(context);
}

/* ---- Planning ---- */

static bool needs_pipeline(const struct pki_router *router)
{
    bool needs = false;
    for (const struct pki_route *route = router->routes; route; route = route->next)
        needs |= route->source != router->main_context || route->target != router->main_context;
    return needs;
}

static pk_status pick_request_stream(struct pki_gpu_operation *operation)
{
    struct pki_context *context = operation->schedule.main_queue.context;
    PKI_TRY(pki_context_ready(context));
    bool follows = operation->schedule.follows_legacy_stream;
    atomic_int *counts = context->request_counts[follows];
    int best = 0;
    for (int i = 1; i < PKI_REQUEST_STREAMS; i++)
        best = counts[i] < counts[best] ? i : best;
    operation->schedule.main_queue.stream = context->requests[follows][best];
    operation->request_count = &counts[best];
    ++*operation->request_count;
    return PK_OK;
}

static pk_status plan(struct pki_gpu_operation *operation, struct pki_router *router,
                      struct pki_task *tasks, int64_t count)
{
    PKI_TRY(pki_route(router, tasks, count, &operation->schedule.arena));
    if (router->mode == PKI_FOR_REQUEST)
        PKI_TRY(pick_request_stream(operation));
    if (router->mode != PKI_FOR_CAPTURE) {
        reap(router->main_context, needs_pipeline(router) ? MAX_PENDING_FOR_PIPELINE : MAX_PENDING);
        for (int i = 0; i < router->peer_count; i++)
            reap(router->peers[i], MAX_PENDING_FOR_PIPELINE);
    }
    return pki_schedule_routes(&operation->schedule, router);
}

pk_status pki_gpu_operation_plan(struct pki_router *router, CUstream stream, struct pki_task *tasks,
                                 int64_t count, struct pki_gpu_operation **out)
{
    struct pki_gpu_operation *operation =
        pki_allocate(1, sizeof *operation + 2 * (size_t)count * sizeof(void *));
    if (!operation)
        return PK_ERR_NO_MEMORY;
    *operation = (struct pki_gpu_operation){
        {{router->main_context, stream}, router->mode, router->follows_legacy_stream}};
    for (int64_t i = 0; i < count; i++) {
        operation->types[operation->type_count++] = pk_type_ref(tasks[i].from.type);
        operation->types[operation->type_count++] = pk_type_ref(tasks[i].to.type);
    }
    pk_status status = plan(operation, router, tasks, count);
    if (status == PK_OK)
        *out = operation;
    else
        pki_gpu_operation_free(operation);
    return status;
}

/* ---- Running ---- */

static pk_status submit(void *operation)
{
    return pki_schedule_submit(&((struct pki_gpu_operation *)operation)->schedule);
}

pk_status pki_gpu_operation_submit(struct pki_gpu_operation *operation)
{
    pk_status status = submit(operation);
    if (status != PK_OK) {
        pki_schedule_synchronize(&operation->schedule);
        pki_gpu_operation_free(operation);
    }
    return status;
}

pk_status pki_gpu_operation_enqueue(struct pki_gpu_operation *operation, CUgraph graph)
{
    if (graph)
        return pki_graph_adopt(graph, operation, pki_gpu_operation_free, submit);
    PKI_TRY(pki_gpu_operation_submit(operation));
    if (operation->schedule.completion)
        append(operation->schedule.main_queue.context, operation);
    else
        pki_gpu_operation_free(operation);
    return PK_OK;
}

pk_status pki_gpu_operation_complete(struct pki_gpu_operation **operation, bool waits)
{
    bool is_pending;
    pk_status status = pki_event_test((*operation)->schedule.completion, waits, &is_pending);
    if (is_pending)
        return PK_OK;
    if (status == PK_OK)
        pki_schedule_finish(&(*operation)->schedule);
    else
        pki_schedule_synchronize(&(*operation)->schedule);
    pki_gpu_operation_free(*operation);
    *operation = NULL;
    return status;
}
