#include "cache.h"

enum { SET_BITS = 7, SETS = 1 << SET_BITS, WAYS = 8 };

/* It holds the request's elements, so their addresses tell them apart. */
struct entry {
    struct pkp_recipe recipe; /* first, so that a borrowed recipe leads back here */
    int64_t users;
    uint64_t hash;
    struct pkp_request request;
    int ndim;
    struct pkp_axis axis[];
};

/* Each set is in order of use, from the latest. */
static struct entry *sets[SETS][WAYS];
static struct pkp_cache_counts counts = {.most = (int64_t)SETS * WAYS};

static uint64_t mix(uint64_t hash, uint64_t word)
{
    return ((hash << 23 | hash >> 41) ^ word) * 0x9e3779b97f4a7c15;
}

static uint64_t hash_of(const struct pkp_request *request, const struct pkp_axes *axes)
{
    uint64_t hash = mix((uintptr_t)request->elements[PKP_TO] + request->byte_order,
                        (uintptr_t)request->elements[PKP_FROM] + request->reduces);
    for (int i = 0; i < axes->ndim; i++) {
        const struct pkp_axis *axis = &axes->axis[i];
        hash = mix(hash, (uint64_t)axis->count);
        hash = mix(hash, (uint64_t)axis->strides[PKP_TO]);
        hash = mix(hash, (uint64_t)axis->strides[PKP_FROM]);
    }
    return hash;
}

static size_t bytes_of(const struct pkp_axes *axes)
{
    return (size_t)axes->ndim * sizeof *axes->axis;
}

static bool answers(const struct entry *entry, const struct pkp_request *request,
                    const struct pkp_axes *axes)
{
    return entry->request.elements[PKP_TO] == request->elements[PKP_TO] &&
           entry->request.elements[PKP_FROM] == request->elements[PKP_FROM] &&
           entry->request.byte_order == request->byte_order &&
           entry->request.reduces == request->reduces && entry->ndim == axes->ndim &&
           memcmp(entry->axis, axes->axis, bytes_of(axes)) == 0;
}

static void release(struct entry *entry)
{
    if (!entry || --entry->users > 0)
        return;
    pkp_recipe_release(&entry->recipe);
    Py_XDECREF(entry->request.elements[PKP_TO]);
    Py_DECREF(entry->request.elements[PKP_FROM]);
    PyMem_Free(entry);
}

/* Returns the entry that was at `way`. */
static struct entry *put_first(struct entry **set, int way, struct entry *entry)
{
    struct entry *displaced = set[way];
    for (; way > 0; way--)
        set[way] = set[way - 1];
    set[0] = entry;
    return displaced;
}

/* Other threads may use the cache while the recipe is made. At worst it is then there twice. */
static const struct pkp_recipe *add(struct entry **set, uint64_t hash,
                                    const struct pkp_request *request, const struct pkp_axes *axes)
{
    struct pkp_recipe recipe;
    if (!pkp_recipe_make(request, axes, &recipe))
        return NULL;
    struct entry *entry = PyMem_Malloc(sizeof *entry + bytes_of(axes));
    if (!pkp_allocated(entry)) {
        pkp_recipe_release(&recipe);
        return NULL;
    }
    *entry = (struct entry){recipe, 2, hash, *request, axes->ndim}; /* the cache and the caller */
    memcpy(entry->axis, axes->axis, bytes_of(axes));
    Py_XINCREF(request->elements[PKP_TO]);
    Py_INCREF(request->elements[PKP_FROM]);

    struct entry *evicted = put_first(set, WAYS - 1, entry);
    counts.misses++;
    counts.held += !evicted;
    release(evicted);
    return &entry->recipe;
}

const struct pkp_recipe *pkp_recipe_borrow(const struct pkp_request *request,
                                           const struct pkp_axes *axes)
{
    const uint64_t hash = hash_of(request, axes);
    struct entry **set = sets[hash >> (64 - SET_BITS)];
    for (int way = 0; way < WAYS; way++) {
        struct entry *entry = set[way];
        if (entry && entry->hash == hash && answers(entry, request, axes)) {
            put_first(set, way, entry);
            counts.hits++;
            entry->users++;
            return &entry->recipe;
        }
    }
    return add(set, hash, request, axes);
}

void pkp_recipe_return(const struct pkp_recipe *recipe)
{
    release((struct entry *)recipe);
}

struct pkp_cache_counts pkp_cache_counts(void)
{
    return counts;
}

void pkp_cache_clear(void)
{
    counts.hits = counts.misses = 0;
    for (int set = 0; set < SETS; set++) {
        for (int way = 0; way < WAYS; way++) {
            struct entry *entry = sets[set][way];
            sets[set][way] = NULL;
            counts.held -= entry != NULL;
            release(entry);
        }
    }
}
