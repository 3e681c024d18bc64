/* Goes down a plan until the hull of some items is known to lie in one place. Most buffers are one
 * allocation, and take one question to the driver. */
#include "regions.h"

#include <string.h>

#include "frontend/base/arithmetic.h"
#include "frontend/plan/shape.h"

struct search {
    struct pki_finder *finder;
    bool is_absolute; /* the base is NULL */
    struct pki_region region;
    bool has_begun, has_ended;
    pk_status status;
};

static const struct pki_place pageable = {{PK_MEMORY_HOST}};

static bool holds(const struct pki_place *place, uintptr_t address)
{
    return address >= place->low && address < place->high;
}

/* A long list in host memory jumps among more pages than `places` holds. */
static uintptr_t *page_slot(struct pki_finder *finder, uintptr_t page)
{
    return &finder->host_pages[page / PKI_GPU_PAGE_BYTES % PKI_KNOWN_PAGES];
}

static struct pki_place place_of(struct search *search, uintptr_t address)
{
    struct pki_finder *finder = search->finder;
    uintptr_t page = address - address % PKI_GPU_PAGE_BYTES;
    struct pki_place place = {{PK_MEMORY_HOST}, NULL, page, page + PKI_GPU_PAGE_BYTES};
    if (finder->answers >= PKI_KNOWN_PLACES && *page_slot(finder, page) == page)
        return place;
    for (int64_t i = 0; i < pki_min(finder->answers, PKI_KNOWN_PLACES); i++)
        if (holds(&finder->places[i], address))
            return finder->places[i];

    pk_status status = pki_place_at(address, &place);
    if (status != PK_OK)
        search->status = status, search->has_ended = true;
    finder->places[finder->answers++ % PKI_KNOWN_PLACES] = place;
    if (finder->answers == PKI_KNOWN_PLACES)
        memset(finder->host_pages, 0, sizeof finder->host_pages);
    if (finder->answers >= PKI_KNOWN_PLACES && place.memory.kind == PK_MEMORY_HOST)
        *page_slot(finder, page) = page;
    return place;
}

/* Neighbours of unlike kinds are one region if the CPU can use both, so no element is divided. */
static void extend(struct search *search, struct pki_place next, int64_t bytes)
{
    struct pki_place *place = &search->region.place;
    bool alike = place->memory.kind == next.memory.kind && place->context == next.context;
    if (!search->has_begun)
        *place = next;
    else if (alike && place->low != next.low)
        place->is_one_mapping = false;
    else if (!alike && !pki_is_on_device(place) && !pki_is_on_device(&next))
        *place = pageable;
    else if (!alike)
        search->has_ended = true;

    search->has_begun = true;
    search->region.end += search->has_ended ? 0 : bytes;
}

/* Whether no page of a device's fits between a node's neighbouring bytes, so that host memory at
 * both its ends vouches for all. A list is judged by its mean gap, unless it holds addresses. */
static bool is_close_knit(const struct search *search, const struct pki_node *node)
{
    for (; node->kind != PK_NODE_RUN; node = node->child) {
        int64_t span = node->shape.high - node->shape.low;
        if (span <= PKI_GPU_PAGE_BYTES)
            break;
        if (node->kind == PK_NODE_LOOP
                ? pki_magnitude(node->stride) > PKI_GPU_PAGE_BYTES
                : !node->child || search->is_absolute || span / node->count > PKI_GPU_PAGE_BYTES)
            return false;
    }
    return true;
}

/* Takes in `bytes` whose lowest and highest addresses are given, if those tell enough. A run has no
 * node. */
static bool take_whole(struct search *search, const struct pki_node *node, uintptr_t lowest,
                       uintptr_t highest, int64_t bytes)
{
    struct pki_place place = place_of(search, lowest);
    if (!holds(&place, highest)) {
        if (place.memory.kind != PK_MEMORY_HOST ||
            (node && highest >= place.high + PKI_GPU_PAGE_BYTES && !is_close_knit(search, node)))
            return false;
        struct pki_place other = place_of(search, highest);
        if (pki_is_on_device(&other))
            return false;
    }
    extend(search, place, bytes);
    return true;
}

/* The planner joins blocks that touch, even if their allocations differ. In host memory, such a
 * run is left to the CPU. */
static void take_run(struct search *search, uintptr_t address, int64_t bytes)
{
    while (!search->has_ended &&
           !take_whole(search, NULL, address, address + (uintptr_t)bytes - 1, bytes)) {
        struct pki_place place = place_of(search, address);
        int64_t taken = pki_min(bytes, (int64_t)(place.high - address));
        extend(search, pki_is_on_device(&place) ? place : pageable, taken);
        address += (uintptr_t)taken;
        bytes -= taken;
        if (bytes == 0)
            return;
    }
}

static void take_items(void *context, const struct pki_node *node, uintptr_t user, uintptr_t packed,
                       int64_t first, int64_t count)
{
    struct search *search = context;
    if (search->has_ended)
        return;
    if (node->kind == PK_NODE_RUN) {
        take_run(search, user + (uintptr_t)first, count);
        return;
    }

    /* For some of a list's items, the hull of all serves. */
    bool is_loop = node->kind == PK_NODE_LOOP;
    struct pki_shape hull = is_loop ? pki_prefix_shape(node, count) : node->shape;
    uintptr_t origin = user + (uintptr_t)(is_loop ? first * node->stride : 0);
    if (take_whole(search, node, origin + (uintptr_t)hull.low, origin + (uintptr_t)hull.high - 1,
                   pki_item_start(node, first + count) - pki_item_start(node, first)))
        return;

    if (is_loop && count > 1) {
        take_items(search, node, user, packed, first, count / 2);
        take_items(search, node, user, packed, first + count / 2, count - count / 2);
        return;
    }
    for (int64_t i = first; i < first + count && !search->has_ended; i++)
        pki_visit_items(take_items, search, node, user, packed, i, 1);
}

pk_status pki_find_region(struct pki_finder *finder, const struct pki_operand *stream,
                          int64_t start, int64_t end, struct pki_region *region)
{
    struct search search = {finder, .is_absolute = !stream->base, .region.end = start};
    struct pki_window window = pki_operand_window(stream, start, end - start, 0);
    pki_cut_window(&window, take_items, &search);
    *region = search.region;
    return search.status;
}
