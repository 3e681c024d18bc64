#include "layouts.h"

#include <stdlib.h>

#include "estimate.h"
#include "plain.h"
#include "translate.h"

/* A type is compiled for one use if that would be hardly slower even without any gain: if it has
 * about this many blocks, and more for each argument of its constructors. A long block counts as
 * one for each cache line. */
enum { BLOCKS_PER_TYPE = 4096, BLOCKS_PER_ARGUMENT = 32, BYTES_PER_BLOCK = 64 };

/* A type that is used this often is likely to be used for long. */
enum { USES_OF_A_LASTING_TYPE = 8 };

_Atomic(struct pkm_entry *) pkm_buckets[1 << PKM_BUCKET_BITS];

/* The MPI itself says when a type that has a layout is gone, whoever freed it and however late. */
static int key = MPI_KEYVAL_INVALID;

static enum pkm_outcome common_doubt;

bool pkm_layouts_end_early;
pthread_rwlock_t pkm_layouts_lock = PTHREAD_RWLOCK_INITIALIZER;

static const struct pkm_layout not_understood = {.doubt = PKM_NOT_UNDERSTOOD},
                               not_committed = {.doubt = PKM_NOT_COMMITTED},
                               too_new = {.doubt = PKM_TOO_NEW};

/* ---- Layouts ---- */

/* Both of its plans are made here, so that moving it in host memory cannot fail later. */
static const struct pkm_layout *make_layout(MPI_Datatype handle)
{
    struct pkm_translation translation = pkm_translate(handle);
    pk_type *type = translation.type;
    pk_plan_summary summary = {sizeof summary};
    bool is_compiled =
        type && pk_type_summarize(type, 1, &summary) == PK_OK && pk_iov_count(2, type) >= 0;
    struct pkm_layout *layout = is_compiled ? malloc(sizeof *layout) : NULL;
    if (!layout) {
        pk_type_unref(type);
        pkm_release_members(translation.holds);
        return &not_understood;
    }
    *layout = (struct pkm_layout){type, pk_type_size(type), .runs = summary.runs,
                                  .holds = translation.holds};
    pk_type_extent(type, NULL, &layout->extent);
    pk_type_true_extent(type, &layout->true_lb, &layout->true_extent);
    layout->most_copies = PKM_MOST_BYTES / (layout->size > 0 ? layout->size : 1);
    layout->is_seamless = layout->runs == 1 && layout->extent == layout->size;
    layout->is_misaligned = translation.traits.is_misaligned;
    layout->is_converted = translation.traits.is_converted;
    layout->has_narrow_parts = translation.traits.sizes % 8 != 0;
    layout->doubt = common_doubt != PKM_TAKEN            ? common_doubt
                    : !translation.agrees                ? PKM_NOT_UNDERSTOOD
                    : translation.traits.has_long_double ? PKM_PADDED
                                                         : PKM_TAKEN;
    return layout;
}

static void free_layout(const struct pkm_layout *layout)
{
    if (layout && layout != &not_understood) {
        pk_type_unref(layout->type);
        pkm_release_members(layout->holds);
        free((void *)layout);
    }
}

static bool is_repaid_by_one_use(MPI_Datatype type, int64_t count)
{
    /* The estimate takes time too, which only a long use can hide. */
    MPI_Count size;
    mpi()->Type_size_x(type, &size);
    if ((double)size * (double)count < sizeof(double) * BLOCKS_PER_TYPE)
        return false;
    struct pkm_estimate estimate = pkm_estimate(type);
    double lines = (double)size / BYTES_PER_BLOCK;
    return (estimate.blocks > lines ? estimate.blocks : lines) * (double)count >=
           (double)(BLOCKS_PER_TYPE + BLOCKS_PER_ARGUMENT * estimate.arguments);
}

static bool deserves_layout(struct pkm_entry *entry, int64_t count)
{
    int uses = atomic_load_explicit(&entry->uses, memory_order_relaxed) + 1;
    atomic_store_explicit(&entry->uses, uses, memory_order_relaxed);
    return uses >= USES_OF_A_LASTING_TYPE || count == PKM_AT_ONCE || entry->is_predefined ||
           pkm_settings.appetite != PKM_TAKE_AUTO || is_repaid_by_one_use(entry->handle, count);
}

const struct pkm_layout *pkm_count_use(MPI_Datatype type, int64_t count)
{
    struct pkm_entry *entry = key == MPI_KEYVAL_INVALID ? NULL : pkm_entry_of(type);
    if (!entry || !deserves_layout(entry, count))
        return entry ? &too_new : &not_committed;
    const struct pkm_layout *first = NULL, *own = make_layout(type);
    if (!atomic_compare_exchange_strong(&entry->layout, &first, own)) {
        free_layout(own);
        return first;
    }
    if (!entry->is_predefined && mpi()->Type_set_attr(type, key, entry) != MPI_SUCCESS)
        pkm_die("the MPI cannot set an attribute on a type");
    return own;
}

int64_t pkm_bytes_in(MPI_Datatype type, int64_t count)
{
    MPI_Count size = 0;
    int64_t bytes;
    if (key != MPI_KEYVAL_INVALID && pkm_entry_of(type))
        mpi()->Type_size_x(type, &size);
    return count < 0 || __builtin_mul_overflow(count, size, &bytes) ? 0 : bytes;
}

bool pkm_is_contiguous(MPI_Datatype type, int64_t count)
{
    const struct pkm_layout *layout = pkm_layout_of(type);
    if (layout || key == MPI_KEYVAL_INVALID || !pkm_entry_of(type))
        return layout && layout->type && pkm_is_one_run(layout, count);
    MPI_Count size, lb, extent, true_extent;
    mpi()->Type_size_x(type, &size);
    mpi()->Type_get_extent_x(type, &lb, &extent);
    mpi()->Type_get_true_extent_x(type, &lb, &true_extent);
    return size == true_extent && (count == 1 || size == extent) && pkm_estimate(type).blocks <= 1;
}

/* ---- Twins ---- */

MPI_Datatype pkm_twin_of(MPI_Datatype type)
{
    struct pkm_entry *entry = pkm_entry_of(type);
    MPI_Datatype first = entry->twin;
    if (first)
        return first;
    MPI_Datatype own = pkm_plain_type(entry->layout->size, mpi()->packed, false);
    if (atomic_compare_exchange_strong(&entry->twin, &first, own))
        return own;
    mpi()->Type_free(&own);
    return first;
}

static void free_twin(struct pkm_entry *entry)
{
    MPI_Datatype twin = entry->twin ? atomic_exchange(&entry->twin, 0) : 0;
    if (twin)
        mpi()->Type_free(&twin);
}

/* ---- Entering and leaving the table ---- */

/* NULL if memory is short. */
static struct pkm_entry *claim_entry(MPI_Datatype type)
{
    _Atomic(struct pkm_entry *) *bucket = &pkm_buckets[PKM_HASH(type, PKM_BUCKET_BITS)];
    for (struct pkm_entry *entry = *bucket; entry; entry = entry->next)
        if (!entry->handle &&
            atomic_compare_exchange_strong(&entry->handle, &(MPI_Datatype){0}, type))
            return entry;
    struct pkm_entry *entry = malloc(sizeof *entry);
    if (entry)
        *entry = (struct pkm_entry){type, .next = *bucket};
    while (entry && !atomic_compare_exchange_weak(bucket, &entry->next, entry)) {
    }
    return entry;
}

static void vacate(struct pkm_entry *entry)
{
    if (entry->layout) {
        pthread_rwlock_wrlock(&pkm_layouts_lock);
        const struct pkm_layout *layout = atomic_exchange(&entry->layout, NULL);
        pthread_rwlock_unlock(&pkm_layouts_lock);
        free_layout(layout);
    }
    atomic_store_explicit(&entry->aliases, 0, memory_order_relaxed);
    entry->is_predefined = false;
    atomic_store_explicit(&entry->is_dropped, false, memory_order_relaxed);
    atomic_store_explicit(&entry->uses, 0, memory_order_relaxed);
    atomic_store_explicit(&entry->handle, (MPI_Datatype)0, memory_order_release);
}

void pkm_enter_type(MPI_Datatype type)
{
    if (key == MPI_KEYVAL_INVALID)
        return;

    /* Open MPI skips libpack's delete callback if one of the program's fails before it. */
    struct pkm_entry *entry = pkm_entry_of(type);
    if (entry && !entry->is_dropped)
        return;
    if (entry)
        vacate(entry);
    if ((entry = claim_entry(type)))
        free_twin(entry);
}

void pkm_alias_type(MPI_Datatype type)
{
    struct pkm_entry *entry = pkm_entry_of(type);
    if (entry && !entry->is_predefined)
        entry->aliases++;
}

/* If this is missed, the next type that gets the handle inherits only the counts. */
void pkm_drop_type(MPI_Datatype type)
{
    struct pkm_entry *entry = pkm_entry_of(type);
    if (!entry || entry->is_predefined || (entry->aliases > 0 && entry->aliases-- > 0))
        return;
    atomic_store_explicit(&entry->is_dropped, true, memory_order_relaxed);
    if (!entry->layout)
        vacate(entry);
    else if (pkm_layouts_end_early && key != MPI_KEYVAL_INVALID)
        mpi()->Type_delete_attr(type, key);
}

/* The MPI may hold its own locks now, so the twin is left for the entry's next type to free. */
static int type_is_gone(MPI_Datatype type, int unused_key, void *value, void *unused_state)
{
    struct pkm_entry *entry = value;
    if (entry->handle == type)
        vacate(entry);
    return MPI_SUCCESS;
}

static void for_each_entry(void (*visit)(struct pkm_entry *))
{
    for (int i = 0; i < PKM_LENGTH(pkm_buckets); i++)
        for (struct pkm_entry *entry = pkm_buckets[i]; entry; entry = entry->next)
            visit(entry);
}

void pkm_open_layouts(enum pkm_outcome doubt, bool has_threads)
{
    /* An MPI that starts afresh reuses the handles of the types that were never freed. */
    for_each_entry(vacate);
    for (int i = 0; i < PKM_MOST_PREDEFINED; i++) {
        MPI_Datatype type = mpi()->predefined[i];
        struct pkm_entry *entry =
            type && type != mpi()->no_type && !pkm_entry_of(type) ? claim_entry(type) : NULL;
        if (entry)
            entry->is_predefined = true;
    }
    common_doubt = doubt;
    pkm_layouts_end_early = has_threads && !mpi()->is_open_mpi;
    pkm_open_members();
    mpi()->Type_create_keyval(pkm_copy_nothing, type_is_gone, &key, NULL);
}

void pkm_close_layouts(void)
{
    for_each_entry(free_twin);
    if (key != MPI_KEYVAL_INVALID)
        mpi()->Type_free_keyval(&key);
    pkm_close_members();
}
