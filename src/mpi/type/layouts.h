/* The datatypes that the program has committed, and the predefined ones.
 *
 * Looking one up takes no lock and makes no call to the MPI, so any handle may be tried, even one
 * that the MPI will refuse or ignore, and from inside the MPI too. A type gets its layout once it
 * is used enough to repay that, and keeps it until the MPI has let go of the type. */
#ifndef PKM_LAYOUTS_H
#define PKM_LAYOUTS_H

#include <libpack.h>
#include <pthread.h>

#include "mpi/base/beneath.h"
#include "mpi/base/report.h"

/* More than any memory holds, and yet far from an overflow. */
#define PKM_MOST_BYTES ((int64_t)1 << 44)

struct pkm_layout {
    pk_type *type; /* compiled; NULL if it could not be built */
    int64_t size, extent, true_lb, true_extent;
    int64_t runs;           /* in one copy */
    int64_t most_copies;    /* that stay within PKM_MOST_BYTES */
    bool is_seamless;       /* any number of copies are one run */
    bool is_misaligned;     /* in the stream, a part may start at no multiple of its size */
    bool has_narrow_parts;  /* whose sizes are no multiple of 8 */
    bool is_converted;      /* external32 does more to some part than to swap it */
    enum pkm_outcome doubt; /* a reason to hand it on where that is possible, or PKM_TAKEN */
    struct pkm_holds *holds;
};

static inline bool pkm_is_one_run(const struct pkm_layout *layout, int64_t count)
{
    return layout->is_seamless || (layout->runs == 1 && count == 1);
}

/* An entry stays in its bucket for good, and serves one type after another. */
struct pkm_entry {
    _Atomic(MPI_Datatype) handle; /* 0 while it is vacant */
    _Atomic(const struct pkm_layout *) layout;
    _Atomic(MPI_Datatype) twin;
    atomic_int uses;    /* until it has a layout */
    atomic_int aliases; /* further handles to it, of the same value, that the program must free */
    atomic_bool is_dropped; /* the program has freed it, and the MPI may still hold it */
    bool is_predefined;
    struct pkm_entry *next;
};

enum { PKM_BUCKET_BITS = 12 };
extern _Atomic(struct pkm_entry *) pkm_buckets[1 << PKM_BUCKET_BITS];

/* For a handle of any MPI, which is an int or an address. */
#define PKM_HASH(handle, bits) ((uint64_t)(uintptr_t)(handle)*0x9E3779B97F4A7C15 >> (64 - (bits)))

static inline struct pkm_entry *pkm_entry_of(MPI_Datatype type)
{
    struct pkm_entry *entry = type ? pkm_buckets[PKM_HASH(type, PKM_BUCKET_BITS)] : NULL;
    while (entry && entry->handle != type)
        entry = entry->next;
    return entry;
}

/* NULL if the type has none yet. */
static inline const struct pkm_layout *pkm_layout_of(MPI_Datatype type)
{
    const struct pkm_entry *entry = pkm_entry_of(type);
    return entry ? entry->layout : NULL;
}

/* The same, but NULL too if there is a reason to leave the type to the MPI. */
static inline const struct pkm_layout *pkm_trusted_layout_of(MPI_Datatype type)
{
    const struct pkm_layout *layout = pkm_layout_of(type);
    return layout && layout->doubt == PKM_TAKEN ? layout : NULL;
}

/* MPICH drops its global lock to call an attribute's delete callback, even in the middle of making
 * progress, where a second thread then does harm. So with threads a layout ends as soon as the
 * program frees its type, and a hook holds this lock, to read, while it uses one. */
extern bool pkm_layouts_end_early;
extern pthread_rwlock_t pkm_layouts_lock;

/* A count that makes the layout at once, for a use that needs it or will be repeated. */
#define PKM_AT_ONCE INT64_MAX

/* Counts a use of `count` copies, and makes the layout if that now pays. If not, or if the type is
 * not known, it gives one that has no `type`, and whose `doubt` says why. */
const struct pkm_layout *pkm_count_use(MPI_Datatype type, int64_t count);

static inline const struct pkm_layout *pkm_use(MPI_Datatype type, int64_t count)
{
    const struct pkm_layout *layout = pkm_layout_of(type);
    return layout ? layout : pkm_count_use(type, count);
}

/* The packed size of `count` copies, with or without a layout; 0 if not known. */
int64_t pkm_bytes_in(MPI_Datatype type, int64_t count);

/* For the report. Without a layout, it may miss a contiguous type that is described in pieces. */
bool pkm_is_contiguous(MPI_Datatype type, int64_t count);

/* A contiguous type of the same size, for one that has a layout. A collective cuts its data into
 * segments by the size of the type, so ranks with and without this library agree only if that and
 * the count stay as they were. */
MPI_Datatype pkm_twin_of(MPI_Datatype type);

/* After the MPI has committed a type, after it has given out its handle again, and before it is
 * told to free one. Any of them may be missed. */
void pkm_enter_type(MPI_Datatype type);
void pkm_alias_type(MPI_Datatype type);
void pkm_drop_type(MPI_Datatype type);

/* `doubt` is a reason to hand every type on, or PKM_TAKEN. */
void pkm_open_layouts(enum pkm_outcome doubt, bool has_threads);

/* The layouts stay, since the MPI may still have their data in flight. */
void pkm_close_layouts(void);

#endif
