#include "route.h"

#include <string.h>

#include "tuning.h"

pk_status pki_router_open(struct pki_router *router, enum pki_submit_mode mode,
                          const pk_options *options)
{
    PKI_TRY(pki_read_tuning());
    router->mode = mode;
    router->follows_legacy_stream = mode == PKI_FOR_REQUEST && !(options->flags & PK_UNORDERED);
    router->main_context = NULL;
    router->routes = NULL;
    router->shared = &router->routes;
    router->peer_count = 0;
    pki_clear_cache(&router->cache);
    PKI_TRY(pki_attributes_from_hint(options->from, &router->from_hint));
    return pki_attributes_from_hint(options->to, &router->to_hint);
}

/* The context whose kernels should pack this memory; NULL for the CPU. */
static struct pki_context *packer_of(const struct pki_router *router,
                                     const struct pki_attributes *attrs)
{
    if (attrs->memory.kind == PK_MEMORY_MANAGED)
        return attrs->prefers_host ? NULL : router->main_context;
    return pki_is_on_device(attrs) ? attrs->context : NULL;
}

static pk_status region_of(struct pki_router *router, const struct pki_task *task,
                           const struct pki_operand *operand, int64_t start,
                           struct pki_region *region)
{
    struct pki_attributes hint = operand == &task->from ? router->from_hint : router->to_hint;
    *region = (struct pki_region){hint, task->bytes};
    /* A hint does not say whether the main context can access another context's memory. */
    bool is_foreign = router->main_context && hint.context && hint.context != router->main_context;
    if (hint.memory.kind != PK_MEMORY_ANY && !is_foreign)
        return PK_OK;
    return pki_find_region(&router->cache, operand, start, task->bytes, region);
}

pk_status pki_find_main_context(struct pki_router *router, const struct pki_task *tasks,
                                int64_t count)
{
    struct pki_context *user = NULL;
    for (int64_t i = 0; i < 2 * count && !router->main_context; i++) {
        const struct pki_task *task = &tasks[i / 2];
        for (struct pki_region region = {0}; region.end < task->bytes && !router->main_context;) {
            PKI_TRY(region_of(router, task, i % 2 ? &task->from : &task->to, region.end, &region));
            router->main_context = packer_of(router, &region.attrs);
            user = user ? user : region.attrs.user;
        }
    }
    router->main_context = router->main_context ? router->main_context : user;
    return PK_OK;
}

/* ---- Choosing ---- */

static bool has_short_pinned_runs(const struct pki_operand *operand, pk_memory memory)
{
    return memory.kind == PK_MEMORY_PINNED &&
           pki_operand_mean_run(operand) < pki_tuning.shortest_pinned_run;
}

/* Uses one kernel if some context can access both source and destination. It prefers one that owns
 * either, and of two owners the main context. What a request has on the host goes to the CPU. */
static struct pki_route choose(const struct pki_router *router, const struct pki_task *task,
                               const struct pki_attributes *from, const struct pki_attributes *to)
{
    struct pki_route bounced = {packer_of(router, from), packer_of(router, to)};
    if (router->mode == PKI_FOR_REQUEST && !bounced.source && !bounced.target)
        return bounced;
    if (router->mode != PKI_FOR_CAPTURE && task->bytes >= pki_tuning.fewest_bounced_bytes &&
        (has_short_pinned_runs(&task->from, from->memory) ||
         has_short_pinned_runs(&task->to, to->memory)))
        return bounced;

    bool main_first = bounced.source == router->main_context || router->mode == PKI_FOR_CAPTURE;
    struct pki_context *candidates[] = {main_first ? router->main_context : NULL, bounced.target,
                                        bounced.source, router->main_context};
    for (size_t i = 0; i < sizeof candidates / sizeof(void *); i++)
        if (candidates[i] && pki_can_access(candidates[i], from) &&
            pki_can_access(candidates[i], to))
            return (struct pki_route){candidates[i], candidates[i]};
    return bounced;
}

static pk_status add_peer(struct pki_router *router, struct pki_context *owner)
{
    bool known = !owner || owner == router->main_context;
    for (int i = 0; i < router->peer_count; i++)
        known |= router->peers[i] == owner;
    if (!known && router->peer_count == PKI_MAX_PEERS)
        return PKI_FAIL(PK_ERR_LIMIT, "the memory belongs to more than %d contexts", PKI_MAX_PEERS);
    if (!known)
        router->peers[router->peer_count++] = owner;
    return PK_OK;
}

static pk_status add_peers_of(struct pki_router *router, const struct pki_attributes *attrs)
{
    PKI_TRY(add_peer(router, attrs->user));
    return add_peer(router, pki_is_gpu_memory(attrs) ? attrs->context : NULL);
}

/* ---- Collecting ---- */

/* Parts whose order matters get a route each, at the front of the list. The others follow, and
 * share one route for each pair of executors. */
static pk_status add_part(struct pki_router *router, struct pki_route choice, bool in_order,
                          const struct pki_task *part)
{
    struct pki_route *route = in_order ? NULL : *router->shared;
    while (route && (route->source != choice.source || route->target != choice.target))
        route = route->next;
    if (!route) {
        route = pki_arena_allocate(router->arena, sizeof *route);
        if (!route)
            return PK_ERR_NO_MEMORY;
        *route = choice;
        route->next = *router->shared;
        *router->shared = route;
        router->shared = in_order ? &route->next : router->shared;
    }
    if (route->count == route->room) {
        route->room = route->room ? 2 * route->room : in_order ? 1 : router->task_count;
        struct pki_task *tasks =
            pki_arena_allocate(router->arena, (size_t)route->room * sizeof *part);
        if (!tasks)
            return PK_ERR_NO_MEMORY;
        if (route->count > 0)
            memcpy(tasks, route->tasks, (size_t)route->count * sizeof *part);
        route->tasks = tasks;
    }
    route->can_memcpy &= choice.can_memcpy;
    route->tasks[route->count++] = *part;
    return PK_OK;
}

static pk_status route_task(struct pki_router *router, const struct pki_task *task)
{
    struct pki_region from = {0}, to = {0};
    for (int64_t start = 0, end; start < task->bytes; start = end) {
        if (from.end == start)
            PKI_TRY(region_of(router, task, &task->from, start, &from));
        if (to.end == start)
            PKI_TRY(region_of(router, task, &task->to, start, &to));
        end = from.end < to.end ? from.end : to.end;
        if (pki_task_boundary(task, end) != end)
            return PKI_FAIL(PK_ERR_ARGUMENT,
                            "the element at byte %" PRId64 " of the window lies in two kinds of "
                            "memory",
                            pki_task_boundary(task, end));

        struct pki_task part = pki_task_slice(task, start, end);
        PKI_TRY(add_peers_of(router, &from.attrs));
        PKI_TRY(add_peers_of(router, &to.attrs));
        struct pki_route choice = choose(router, &part, &from.attrs, &to.attrs);
        pk_memory_kind a = from.attrs.memory.kind, b = to.attrs.memory.kind;
        choice.can_memcpy = (a == PK_MEMORY_DEVICE || b == PK_MEMORY_DEVICE) &&
                            a != PK_MEMORY_MANAGED && b != PK_MEMORY_MANAGED;
        PKI_TRY(add_part(router, choice, !task->in_any_order && part.bytes < task->bytes, &part));
    }
    return PK_OK;
}

pk_status pki_route(struct pki_router *router, struct pki_task *tasks, int64_t count,
                    struct pki_arena *arena)
{
    router->arena = arena;
    router->task_count = count;
    for (int64_t i = 0; i < count; i++) {
        if (tasks[i].bytes > 0)
            PKI_TRY(pki_task_search_overlap(&tasks[i]));
        PKI_TRY(route_task(router, &tasks[i]));
    }
    return PK_OK;
}
