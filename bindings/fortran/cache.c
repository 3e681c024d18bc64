#include "cache.h"

#include <pthread.h>
#include <stdlib.h>

/* 256 types: the faces, edges and corners of a few dozen shapes of array. */
enum { SET_BITS = 5, SETS = 1 << SET_BITS, WAYS = 8 };

struct entry {
    struct pkf_layout layout;
    uint64_t element;
    struct axis {
        CFI_index_t extent, stride;
    } axes[];
};

/* Each set has its entries from the most recently used on, and then NULLs. */
struct cache {
    struct entry *sets[SETS][WAYS];
};

static _Thread_local struct cache *own;

/* The element's length and type, and the rank, in one word. */
static uint64_t element_of(const CFI_cdesc_t *array)
{
    return (uint64_t)array->elem_len << 20 | (uint64_t)(uint16_t)array->type << 4 |
           (uint64_t)array->rank;
}

_Static_assert(CFI_MAX_RANK < 16 && sizeof(CFI_type_t) <= 2, "they fit in their bits");

static inline struct entry **set_of(struct cache *cache, const CFI_cdesc_t *array)
{
    uint64_t hash = element_of(array);
    for (int i = 0; i < array->rank; i++)
        hash = hash * 33 + (uint64_t)array->dim[i].sm + ((uint64_t)array->dim[i].extent << 24);
    return cache->sets[hash * 0x9E3779B97F4A7C15 >> (64 - SET_BITS)];
}

static inline bool matches(const struct entry *entry, const CFI_cdesc_t *array)
{
    if (!entry || entry->element != element_of(array))
        return false;
    for (int i = 0; i < array->rank; i++)
        if (entry->axes[i].extent != array->dim[i].extent ||
            entry->axes[i].stride != array->dim[i].sm)
            return false;
    return true;
}

/* ---- The life of a cache and its entries ---- */

static pthread_key_t key; /* only for its destructor */
static bool has_key;

static void free_entry(struct entry *entry)
{
    if (entry)
        pk_type_unref(entry->layout.type);
    free(entry);
}

static void free_cache(void *ending)
{
    struct cache *cache = ending;
    for (int set = 0; set < SETS; set++)
        for (int way = 0; way < WAYS; way++)
            free_entry(cache->sets[set][way]);
    free(cache);
    own = NULL; /* another destructor may still pack */
}

static void make_key(void)
{
    has_key = pthread_key_create(&key, free_cache) == 0;
}

static bool make_cache(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_key);
    struct cache *cache = has_key ? calloc(1, sizeof *cache) : NULL;
    if (cache && pthread_setspecific(key, cache) == 0)
        own = cache;
    else
        free(cache);
    return own != NULL;
}

static void *no_memory(struct pkf_call call)
{
    pkf_fail(call, PK_ERR_NO_MEMORY, "out of memory: no room to keep the section's type");
    return NULL;
}

static struct entry *make_entry(struct pkf_call call, const struct pkf_array *array)
{
    const CFI_cdesc_t *descriptor = array->descriptor;
    const uintptr_t base = (uintptr_t)descriptor->base_addr;
    struct entry *entry = malloc(sizeof *entry + (size_t)descriptor->rank * sizeof *entry->axes);
    if (!entry)
        return no_memory(call);
    entry->layout = (struct pkf_layout){NULL, array->bytes, base - array->low, array->high - base};
    entry->element = element_of(descriptor);
    for (int i = 0; i < descriptor->rank; i++)
        entry->axes[i] = (struct axis){descriptor->dim[i].extent, descriptor->dim[i].sm};
    if (pkf_succeeded(call, pkf_make_type(descriptor, descriptor, &entry->layout.type)))
        return entry;
    free(entry);
    return NULL;
}

/* ---- Lookups ---- */

/* Moves the array's entry to the front of its set. A new one takes the place of the oldest. */
const struct pkf_layout *pkf_layout_of(struct pkf_call call, const struct pkf_array *array)
{
    if (!own && !make_cache())
        return no_memory(call);
    struct entry **set = set_of(own, array->descriptor);
    int way = 0;
    while (way < WAYS && !matches(set[way], array->descriptor))
        way++;
    struct entry *entry = way < WAYS ? set[way] : make_entry(call, array);
    if (!entry)
        return NULL;
    if (way == WAYS)
        free_entry(set[--way]);
    for (; way > 0; way--)
        set[way] = set[way - 1];
    set[0] = entry;
    return &entry->layout;
}

/* It looks at two, so that sections which share a set need not keep changing places. */
const struct pkf_layout *pkf_recent_layout(const CFI_cdesc_t *array)
{
    struct cache *cache = own;
    if (!cache)
        return NULL;
    struct entry **set = set_of(cache, array);
    return matches(set[0], array)   ? &set[0]->layout
           : matches(set[1], array) ? &set[1]->layout
                                    : NULL;
}
