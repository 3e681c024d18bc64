#include "layouts.h"

#include <limits.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>

#include "translate.h"

_Atomic(struct pkm_entry *) pkm_buckets[1 << PKM_BUCKET_BITS];

/* It guards the vacant entries, and is never held during a call to the MPI. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

/* The MPI itself says when a type is gone, whoever freed it and however late. */
static int key = MPI_KEYVAL_INVALID;

static const struct pkm_layout not_understood = {.doubt = PKM_NOT_UNDERSTOOD};

static pk_type *largest_member(pk_type *type)
{
    pk_contents c = {sizeof c};
    pk_type_contents(type, &c);
    pk_type *largest = c.constructor == PK_CONSTRUCTOR_RESIZED ? c.element : NULL;
    for (int64_t i = 0, most = 0; c.members && i < c.count; i++)
        if (c.lengths[i] * pk_type_size(c.members[i]) > most)
            most = c.lengths[i] * pk_type_size(largest = c.members[i]);
    return largest ? largest_member(largest) : type;
}

/* True if the innermost loop is long, and does not sweep the same memory over and over as a
 * transpose's does. Where a copy is one run, the copies are that loop. A struct, such as a halo of
 * several fields, is judged by its largest member. */
static bool is_plain_stride(const struct pkm_layout *layout, pk_plan_summary summary)
{
    enum { MIN_INNER_COUNT = 8 };
    if (summary.regularity == PK_IRREGULAR)
        pk_type_summarize(largest_member(layout->type), 1, &summary);
    double swept = fabs((double)summary.inner_stride) * (double)(layout->runs - 1);
    return layout->runs == 1 ||
           (summary.inner_count >= MIN_INNER_COUNT && swept <= 2 * (double)layout->true_extent);
}

static const struct pkm_layout *make_layout(MPI_Datatype handle)
{
    struct pkm_translation translation = pkm_translate(handle);
    pk_type *type = translation.type;
    pk_plan_summary summary = {sizeof summary};
    struct pkm_layout *layout =
        type && pk_type_summarize(type, 1, &summary) == PK_OK ? malloc(sizeof *layout) : NULL;
    if (!layout) {
        pk_type_unref(type);
        return &not_understood;
    }
    *layout = (struct pkm_layout){type, pk_type_size(type), .runs = summary.runs,
                                  .has_struct = translation.has_struct};
    pk_type_extent(type, NULL, &layout->extent);
    pk_type_true_extent(type, &layout->true_lb, &layout->true_extent);
    layout->most_copies = layout->size > 0 ? INT_MAX / layout->size : INT_MAX;
    layout->is_seamless = layout->runs == 1 && layout->extent == layout->size;
    layout->is_plain_stride = !layout->is_seamless && is_plain_stride(layout, summary);
    layout->is_fragile = translation.has_mixed_sizes && !mpi.is_open_mpi && mpi.release < 5;
    layout->doubt = !translation.agrees                      ? PKM_NOT_UNDERSTOOD
                    : translation.has_long_double            ? PKM_PADDED
                    : pkm_settings.appetite == PKM_TAKE_NONE ? PKM_SWITCHED_OFF
                                                             : PKM_TAKEN;
    return layout;
}

static void free_layout(const struct pkm_layout *layout)
{
    if (layout && layout != &not_understood) {
        pk_type_unref(layout->type);
        free((void *)layout);
    }
}

const struct pkm_layout *pkm_read_layout(struct pkm_entry *entry)
{
    const struct pkm_layout *first = NULL, *own = make_layout(entry->handle);
    if (atomic_compare_exchange_strong(&entry->layout, &first, own))
        return own;
    free_layout(own);
    return first;
}

MPI_Datatype pkm_twin_of(MPI_Datatype type)
{
    struct pkm_entry *entry = pkm_entry_of(type);
    MPI_Datatype first = entry->twin, own;
    if (first)
        return first;
    if (mpi.Type_contiguous((int)entry->layout->size, mpi.packed, &own) != MPI_SUCCESS ||
        mpi.Type_commit(&own) != MPI_SUCCESS)
        pkm_die("the MPI cannot make a contiguous type");
    if (atomic_compare_exchange_strong(&entry->twin, &first, own))
        return own;
    mpi.Type_free(&own);
    return first;
}

/* ---- Entering and leaving the table ---- */

static void free_twin(MPI_Datatype twin)
{
    if (twin)
        mpi.Type_free(&twin);
}

static struct pkm_entry *enter(MPI_Datatype type)
{
    _Atomic(struct pkm_entry *) *bucket = &pkm_buckets[PKM_HASH(type, PKM_BUCKET_BITS)];
    pthread_mutex_lock(&lock);
    struct pkm_entry *entry = *bucket;
    while (entry && entry->handle)
        entry = entry->next;
    if (!entry && (entry = calloc(1, sizeof *entry))) {
        entry->next = *bucket;
        *bucket = entry;
    }
    MPI_Datatype last_twin = entry ? atomic_exchange(&entry->twin, 0) : 0;
    if (entry)
        entry->handle = type;
    pthread_mutex_unlock(&lock);
    free_twin(last_twin);
    return entry;
}

/* The MPI may hold its own locks now, so the twin is left for the entry's next type to free. */
static int leave(MPI_Datatype type, int unused_key, void *value, void *unused_state)
{
    struct pkm_entry *entry = value;
    if (entry->handle == type) {
        free_layout(atomic_exchange(&entry->layout, NULL));
        entry->declined_count = 0;
        entry->handle = (MPI_Datatype)0;
    }
    return MPI_SUCCESS;
}

static int copy_nothing(MPI_Datatype type, int unused_key, void *state, void *value, void *copy,
                        int *is_copied)
{
    *is_copied = 0;
    return MPI_SUCCESS;
}

static void watch(MPI_Datatype type)
{
    struct pkm_entry *entry = key == MPI_KEYVAL_INVALID || pkm_entry_of(type) ? NULL : enter(type);
    if (entry && mpi.Type_set_attr(type, key, entry) != MPI_SUCCESS)
        leave(type, key, entry, NULL);
}

INTERCEPT(Type_commit)(MPI_Datatype *type)
{
    int result = mpi.Type_commit(type);
    if (result == MPI_SUCCESS)
        watch(*type);
    return result;
}

INTERCEPT(Type_dup)(MPI_Datatype type, MPI_Datatype *copy)
{
    int result = mpi.Type_dup(type, copy);
    if (result == MPI_SUCCESS && pkm_entry_of(type))
        watch(*copy);
    return result;
}

void pkm_open_layouts(void)
{
    mpi.Type_create_keyval(copy_nothing, leave, &key, NULL);
    pkm_open_translations(copy_nothing);
    for (int i = 0; i < PKM_MOST_PREDEFINED; i++)
        if (mpi.predefined[i] && mpi.predefined[i] != mpi.no_type &&
            !pkm_entry_of(mpi.predefined[i]))
            enter(mpi.predefined[i]);
}

void pkm_close_layouts(void)
{
    for (int i = 0; i < PKM_LENGTH(pkm_buckets); i++) {
        for (struct pkm_entry *entry = pkm_buckets[i]; entry; entry = entry->next) {
            leave(entry->handle, key, entry, NULL);
            free_twin(atomic_exchange(&entry->twin, 0));
        }
    }
    if (key != MPI_KEYVAL_INVALID)
        mpi.Type_free_keyval(&key);
    pkm_close_translations();
}
