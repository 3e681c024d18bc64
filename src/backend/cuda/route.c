#include "route.h"

#include <string.h>

/* A kernel wastes the bus on short runs in host memory. Past a size that repays staging, the CPU
 * packs those instead. Neither figure has been tuned on a GPU. */
enum { SHORT_RUN = 64, WORTH_STAGING = 256 << 10 };

enum { FROM, TO, SIDES };

pk_status pki_router_open(struct pki_router *router, enum pki_occasion occasion,
                          const pk_options *options)
{
    router->occasion = occasion;
    router->home = NULL;
    router->routes = NULL;
    router->guest_count = 0;
    pki_finder_open(&router->finder);
    PKI_TRY(pki_place_by_hint(options->from, &router->hints[FROM]));
    return pki_place_by_hint(options->to, &router->hints[TO]);
}

static const struct pki_operand *stream_of(const struct pki_task *task, int side)
{
    return side == FROM ? &task->from : &task->to;
}

static pk_status region_of(struct pki_router *router, const struct pki_task *task, int side,
                           int64_t start, struct pki_region *region)
{
    *region = (struct pki_region){router->hints[side], task->bytes};
    /* A hint does not say whether the home can reach another context's memory. */
    bool is_foreign =
        router->home && region->place.context && region->place.context != router->home;
    if (region->place.memory.kind != PK_MEMORY_ANY && !is_foreign)
        return PK_OK;
    return pki_find_region(&router->finder, stream_of(task, side), start, task->bytes, region);
}

/* A region that is not on a device reaches to the end, or to one that is. */
pk_status pki_find_home(struct pki_router *router, const struct pki_task *tasks, int64_t count)
{
    for (int64_t i = 0; i < count * SIDES && !router->home; i++) {
        const struct pki_task *task = &tasks[i / SIDES];
        for (struct pki_region region = {0}; region.end < task->bytes && !router->home;) {
            PKI_TRY(region_of(router, task, i % SIDES ? FROM : TO, region.end, &region));
            router->home = pki_is_on_device(&region.place) ? region.place.context : NULL;
        }
    }
    return PK_OK;
}

/* ---- Choosing ---- */

static struct pki_context *owner_of(const struct pki_place *place)
{
    return pki_is_on_device(place) ? place->context : NULL;
}

static bool suits_a_kernel(const struct pki_router *router, const struct pki_task *task, int side,
                           const struct pki_place *place)
{
    return place->memory.kind != PK_MEMORY_PINNED || router->occasion == PKI_FOR_CAPTURE ||
           task->bytes < WORTH_STAGING || pki_operand_mean_run(stream_of(task, side)) >= SHORT_RUN;
}

/* One kernel if some context reaches both sides: an owner, and among owners the home. A request
 * leaves memory that no device owns to the CPU. */
static struct pki_route choose(const struct pki_router *router, const struct pki_task *task,
                               const struct pki_place *from, const struct pki_place *to)
{
    struct pki_route apart = {owner_of(from), owner_of(to)};
    if (!suits_a_kernel(router, task, FROM, from) || !suits_a_kernel(router, task, TO, to) ||
        (!apart.source && !apart.target && router->occasion == PKI_FOR_REQUEST))
        return apart;

    bool home_first = apart.source == router->home || router->occasion == PKI_FOR_CAPTURE;
    struct pki_context *candidates[] = {home_first ? router->home : NULL, apart.target,
                                        apart.source, router->home};
    for (size_t i = 0; i < sizeof candidates / sizeof(void *); i++)
        if (candidates[i] && pki_can_reach(candidates[i], from) && pki_can_reach(candidates[i], to))
            return (struct pki_route){candidates[i], candidates[i]};
    return apart;
}

static bool suits_engines(pk_memory_kind from, pk_memory_kind to)
{
    return (from == PK_MEMORY_DEVICE || to == PK_MEMORY_DEVICE) && from != PK_MEMORY_MANAGED &&
           to != PK_MEMORY_MANAGED;
}

static pk_status note_owner(struct pki_router *router, struct pki_context *owner)
{
    bool known = !owner || owner == router->home;
    for (int i = 0; i < router->guest_count; i++)
        known |= router->guests[i] == owner;
    if (!known && router->guest_count == PKI_MOST_OWNERS)
        return PKI_FAIL(PK_ERR_LIMIT, "the memory belongs to more than %d contexts",
                        PKI_MOST_OWNERS);
    if (!known)
        router->guests[router->guest_count++] = owner;
    return PK_OK;
}

/* ---- Collecting ---- */

/* Parts that may run at once share a route. The others each have one, in stream order. */
struct lists {
    struct pki_arena *arena;
    int64_t expected;
    struct pki_route *shared, *in_turn, **end_of_turns;
};

static struct pki_route *route_for(struct lists *lists, struct pki_route choice, bool in_turn)
{
    for (struct pki_route *route = lists->shared; route && !in_turn; route = route->next)
        if (route->source == choice.source && route->target == choice.target)
            return route;
    struct pki_route *route = pki_arena_allocate(lists->arena, sizeof *route);
    if (!route)
        return NULL;
    *route = choice;
    if (in_turn) {
        *lists->end_of_turns = route;
        lists->end_of_turns = &route->next;
    } else {
        route->next = lists->shared;
        lists->shared = route;
    }
    return route;
}

static pk_status add_part(struct lists *lists, struct pki_route choice, bool in_turn,
                          const struct pki_task *part)
{
    struct pki_route *route = route_for(lists, choice, in_turn);
    if (!route)
        return PK_ERR_NO_MEMORY;
    if (route->count == route->room) {
        route->room = route->room ? 2 * route->room : in_turn ? 1 : lists->expected;
        struct pki_task *tasks =
            pki_arena_allocate(lists->arena, (size_t)route->room * sizeof *part);
        if (!tasks)
            return PK_ERR_NO_MEMORY;
        if (route->count > 0)
            memcpy(tasks, route->tasks, (size_t)route->count * sizeof *part);
        route->tasks = tasks;
    }
    route->tasks[route->count++] = *part;
    return PK_OK;
}

static pk_status route_task(struct pki_router *router, const struct pki_task *task,
                            struct lists *lists)
{
    struct pki_region from = {0}, to = {0};
    for (int64_t start = 0, end; start < task->bytes; start = end) {
        if (from.end == start)
            PKI_TRY(region_of(router, task, FROM, start, &from));
        if (to.end == start)
            PKI_TRY(region_of(router, task, TO, start, &to));
        end = from.end < to.end ? from.end : to.end;
        if (pki_task_boundary(task, end) != end)
            return PKI_FAIL(PK_ERR_ARGUMENT,
                            "the element at byte %" PRId64 " of the window lies in two kinds of "
                            "memory",
                            pki_task_boundary(task, end));

        struct pki_task part = pki_task_slice(task, start, end);
        PKI_TRY(note_owner(router, owner_of(&from.place)));
        PKI_TRY(note_owner(router, owner_of(&to.place)));
        struct pki_route choice = choose(router, &part, &from.place, &to.place);
        choice.suits_engines = suits_engines(from.place.memory.kind, to.place.memory.kind);
        PKI_TRY(add_part(lists, choice, !task->in_any_order && part.bytes < task->bytes, &part));
    }
    return PK_OK;
}

pk_status pki_route(struct pki_router *router, struct pki_task *tasks, int64_t count,
                    struct pki_arena *arena)
{
    struct lists lists = {arena, count, .end_of_turns = &lists.in_turn};
    for (int64_t i = 0; i < count; i++) {
        if (tasks[i].bytes > 0)
            PKI_TRY(pki_task_check_overlap(&tasks[i]));
        PKI_TRY(route_task(router, &tasks[i], &lists));
    }
    *lists.end_of_turns = lists.shared;
    router->routes = lists.in_turn;
    return PK_OK;
}
