/* Descends a plan until the bounds of some items are known to lie in one kind of memory. Most
 * buffers are one allocation, and take one driver query. */
#include "regions.h"

#include <string.h>

#include "frontend/base/arithmetic.h"
#include "frontend/plan/shape.h"

struct search {
    struct pki_attribute_cache *cache;
    bool is_absolute; /* the base is NULL */
    struct pki_region region;
    bool has_begun, has_ended;
    pk_status status;
};

static const struct pki_attributes pageable = {{PK_MEMORY_HOST}};

static bool contains(const struct pki_attributes *attrs, uintptr_t address)
{
    return address >= attrs->low && address < attrs->high;
}

/* A direct-mapped cache of host pages: a long list visits more of them than `ranges` holds. */
static uintptr_t *page_slot(struct pki_attribute_cache *cache, uintptr_t page)
{
    return &cache->host_pages[page / PKI_GPU_PAGE_BYTES % PKI_CACHED_PAGES];
}

static struct pki_attributes attributes_at(struct search *search, uintptr_t address)
{
    struct pki_attribute_cache *cache = search->cache;
    uintptr_t page = address - address % PKI_GPU_PAGE_BYTES;
    struct pki_attributes attrs = {{PK_MEMORY_HOST}, NULL, page, page + PKI_GPU_PAGE_BYTES};
    if (cache->queries >= PKI_CACHED_RANGES && *page_slot(cache, page) == page)
        return attrs;
    for (int64_t i = 0; i < pki_min(cache->queries, PKI_CACHED_RANGES); i++)
        if (contains(&cache->ranges[i], address))
            return cache->ranges[i];

    pk_status status = pki_attributes_at(address, &attrs);
    if (status != PK_OK)
        search->status = status, search->has_ended = true;
    cache->ranges[cache->queries++ % PKI_CACHED_RANGES] = attrs;
    if (cache->queries == PKI_CACHED_RANGES)
        memset(cache->host_pages, 0, sizeof cache->host_pages);
    if (cache->queries >= PKI_CACHED_RANGES && attrs.memory.kind == PK_MEMORY_HOST)
        *page_slot(cache, page) = page;
    return attrs;
}

/* Adds bytes to the region, or ends it. Different kinds of memory that the CPU can access count as
 * one pageable region, so that an element that straddles them is not split. */
static void extend(struct search *search, struct pki_attributes next, int64_t bytes)
{
    struct pki_attributes *attrs = &search->region.attrs;
    bool alike = attrs->memory.kind == next.memory.kind && attrs->context == next.context;
    if (!search->has_begun)
        *attrs = next;
    else if (alike && attrs->low != next.low)
        attrs->is_one_mapping = false;
    else if (!alike && !pki_is_on_device(attrs) && !pki_is_on_device(&next))
        *attrs = pageable;
    else if (!alike)
        search->has_ended = true;

    search->has_begun = true;
    search->region.end += search->has_ended ? 0 : bytes;
}

/* True if all gaps are under one GPU page. Then, if both ends are host memory, all of it is. A list
 * is judged by its mean gap, unless its offsets are absolute addresses. */
static bool has_small_gaps(const struct search *search, const struct pki_node *node)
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

/* Adds `bytes` at once and returns true, if their lowest and highest addresses show that all are
 * one kind of memory. `node` is NULL for a run. */
static bool take_whole(struct search *search, const struct pki_node *node, uintptr_t lowest,
                       uintptr_t highest, int64_t bytes)
{
    struct pki_attributes attrs = attributes_at(search, lowest);
    if (!contains(&attrs, highest)) {
        if (attrs.memory.kind != PK_MEMORY_HOST ||
            (node && highest >= attrs.high + PKI_GPU_PAGE_BYTES && !has_small_gaps(search, node)))
            return false;
        struct pki_attributes other = attributes_at(search, highest);
        if (pki_is_on_device(&other))
            return false;
    }
    extend(search, attrs, bytes);
    return true;
}

/* The planner merges adjacent blocks even across allocations, so a run may span several. Those of
 * its parts that are not on a device count as pageable. */
static void take_run(struct search *search, uintptr_t address, int64_t bytes)
{
    while (!search->has_ended &&
           !take_whole(search, NULL, address, address + (uintptr_t)bytes - 1, bytes)) {
        struct pki_attributes attrs = attributes_at(search, address);
        int64_t taken = pki_min(bytes, (int64_t)(attrs.high - address));
        extend(search, pki_is_on_device(&attrs) ? attrs : pageable, taken);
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

    /* Only a loop has cheap bounds for a range of items. Other nodes use those of all items. */
    bool is_loop = node->kind == PK_NODE_LOOP;
    struct pki_shape bounds = is_loop ? pki_prefix_shape(node, count) : node->shape;
    uintptr_t origin = user + (uintptr_t)(is_loop ? first * node->stride : 0);
    if (take_whole(search, node, origin + (uintptr_t)bounds.low,
                   origin + (uintptr_t)bounds.high - 1,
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

pk_status pki_find_region(struct pki_attribute_cache *cache, const struct pki_operand *operand,
                          int64_t start, int64_t end, struct pki_region *region)
{
    struct search search = {cache, .is_absolute = !operand->base, .region.end = start};
    struct pki_window window = pki_operand_window(operand, start, end - start, 0);
    pki_cut_window(&window, take_items, &search);
    *region = search.region;
    return search.status;
}
