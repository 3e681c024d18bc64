/* Descends a plan until the bounds of some items are known to lie in one kind of memory. Most
 * buffers are one allocation, and take one driver query. */
#include "regions.h"

#include <string.h>

#include "frontend/base/arithmetic.h"
#include "frontend/plan/shape.h"

struct search {
    struct pki_attribute_cache *cache;
    struct pk_type_object *type;
    struct pki_region region;
    bool has_begun, has_ended;
    int depth;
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

/* Adds bytes to the region, or ends it. Pinned and pageable memory count as
 * one pageable region, so that an element that straddles them is not split. */
static void extend(struct search *search, struct pki_attributes next, int64_t bytes)
{
    struct pki_attributes *attrs = &search->region.attrs;
    bool alike = attrs->memory.kind == next.memory.kind && attrs->context == next.context;
    if (!search->has_begun)
        *attrs = next;
    else if (alike && attrs->low != next.low)
        attrs->is_one_mapping = false;
    else if (!alike && !pki_is_gpu_memory(attrs) && !pki_is_gpu_memory(&next))
        *attrs = pageable;
    else if (!alike)
        search->has_ended = true;

    search->has_begun = true;
    search->region.end += search->has_ended ? 0 : bytes;
}

/* ---- Whether there is only host memory between two ends that are the host's ---- */

/* Some items of a node, and the lowest and highest addresses of their bytes. */
struct extent {
    const struct pki_node *node; /* NULL for a run */
    uintptr_t lowest, highest;
};

/* Strides under a page sweep over every page between the ends, so the program has one array there.
 * A list may join several. */
static bool is_one_array(const struct pki_node *node)
{
    for (; node->kind != PK_NODE_RUN && node->shape.high - node->shape.low > PKI_GPU_PAGE_BYTES;
         node = node->child)
        if (node->kind != PK_NODE_LOOP || pki_magnitude(node->stride) > PKI_GPU_PAGE_BYTES)
            return false;
    return true;
}

/* Any other layout has its blocks searched: a page may hold a device's memory and yet not start
 * with it. Its type remembers where it found only host memory. The ends
 * are still asked about in every call. So the memory of an array may be freed and come back as a
 * device's, but the separate arrays of a list must stay where they are for as long as the type
 * names their addresses. */
static uint64_t key_of(struct extent extent)
{
    const uint64_t parts[] = {(uintptr_t)extent.node, extent.lowest / PKI_GPU_PAGE_BYTES,
                              extent.highest / PKI_GPU_PAGE_BYTES};
    uint64_t key = 0;
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        key = (key ^ parts[i]) * 0x9E3779B97F4A7C15;
        key ^= key >> 32;
    }
    return key | 1;
}

static bool is_remembered(const struct search *search, struct extent extent)
{
    uint64_t key = key_of(extent);
    for (int i = 0; i < PKI_HOST_EXTENTS; i++)
        if (atomic_load_explicit(&search->type->host_extents[i], memory_order_relaxed) == key)
            return true;
    return false;
}

/* The oldest is forgotten. Threads that race may lose one more, which is then searched again. */
static void remember(const struct search *search, struct extent extent)
{
    uint64_t key = key_of(extent);
    for (int i = 0; key && i < PKI_HOST_EXTENTS; i++)
        key = atomic_exchange_explicit(&search->type->host_extents[i], key, memory_order_relaxed);
}

static bool is_known_on_host(const struct search *search, struct extent extent)
{
    return !extent.node ||
           extent.highest / PKI_GPU_PAGE_BYTES - extent.lowest / PKI_GPU_PAGE_BYTES < 2 ||
           is_one_array(extent.node) || is_remembered(search, extent);
}

/* ---- Descending ---- */

/* Adds `bytes` at once and returns true, if all of an extent is one kind of memory. */
static bool take_whole(struct search *search, struct extent extent, int64_t bytes)
{
    struct pki_attributes attrs = attributes_at(search, extent.lowest);
    if (!contains(&attrs, extent.highest)) {
        if (attrs.memory.kind != PK_MEMORY_HOST)
            return false;
        struct pki_attributes other = attributes_at(search, extent.highest);
        if (pki_is_gpu_memory(&other) || !is_known_on_host(search, extent))
            return false;
    }
    extend(search, attrs, bytes);
    return true;
}

/* The planner merges adjacent blocks even across allocations, so a run may span several. Those of
 * its parts that are not a GPU's count as pageable. */
static void take_run(struct search *search, uintptr_t address, int64_t bytes)
{
    while (!search->has_ended &&
           !take_whole(search, (struct extent){NULL, address, address + (uintptr_t)bytes - 1},
                       bytes)) {
        struct pki_attributes attrs = attributes_at(search, address);
        int64_t taken = pki_min(bytes, (int64_t)(attrs.high - address));
        extend(search, pki_is_gpu_memory(&attrs) ? attrs : pageable, taken);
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
    struct extent extent = {node, origin + (uintptr_t)bounds.low,
                            origin + (uintptr_t)bounds.high - 1};
    if (take_whole(search, extent,
                   pki_item_start(node, first + count) - pki_item_start(node, first)))
        return;

    search->depth++;
    if (is_loop && count > 1) {
        take_items(search, node, user, packed, first, count / 2);
        take_items(search, node, user, packed, first + count / 2, count - count / 2);
    } else {
        for (int64_t i = first; i < first + count && !search->has_ended; i++)
            pki_visit_items(take_items, search, node, user, packed, i, 1);
    }
    if (--search->depth == 0 && (is_loop || count == node->count) && !search->has_ended &&
        search->region.attrs.memory.kind == PK_MEMORY_HOST && !is_remembered(search, extent))
        remember(search, extent);
}

/* A window on a list has all of the list searched, so that later windows find it remembered. A call
 * that has found it mixed does not try again for each region. */
static void take_series(void *context, const struct pki_node *node, uintptr_t user,
                        uintptr_t packed, int64_t first, int64_t count)
{
    struct search *search = context;
    if (node->kind != PK_NODE_RUN && node->kind != PK_NODE_LOOP && count < node->count &&
        search->cache->mixed_list != node) {
        struct search whole = {search->cache, search->type};
        take_items(&whole, node, user, packed, 0, node->count);
        if (whole.has_ended)
            search->cache->mixed_list = node;
    }
    take_items(search, node, user, packed, first, count);
}

pk_status pki_find_region(struct pki_attribute_cache *cache, const struct pki_operand *operand,
                          int64_t start, int64_t end, struct pki_region *region)
{
    struct search search = {cache, pki_object(operand->type), .region.end = start};
    struct pki_window window = pki_operand_window(operand, start, end - start, 0);
    pki_cut_window(&window, take_series, &search);
    *region = search.region;
    return search.status;
}
