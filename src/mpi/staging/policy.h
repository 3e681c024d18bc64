/* Who moves one side of a call: libpack inside the MPI, libpack through a bounce buffer, or the MPI
 * alone. */
#ifndef PKM_POLICY_H
#define PKM_POLICY_H

#include "mpi/base/failure.h"
#include "mpi/inside/inside.h"

enum pkm_kind {
    PKM_MESSAGE,
    PKM_COLLECTIVE,
    PKM_RELAY, /* a collective in which ranks pass on what they get: MPICH packs that for itself */
    PKM_FILE
};

enum pkm_timing { PKM_BLOCKING, PKM_NONBLOCKING, PKM_PERSISTENT };

struct pkm_call {
    const char *name; /* the __func__ of the intercepted function */
    struct pkm_owner owner;
    enum pkm_kind kind;
    enum pkm_timing timing;
    bool is_compound;    /* a send and a receive in one request, or half of a split collective */
    bool has_arrival;    /* a nonblocking receive that could be staged as arrival.h says */
    bool is_never_short; /* it fills all of its buffer, or fails */
};

/* Whether the hooks get the data of such a call. */
static inline bool pkm_hooks_reach(enum pkm_kind kind)
{
    return pkm_is_inside && (kind <= PKM_COLLECTIVE || (kind == PKM_RELAY && pkm_mpi.is_open_mpi));
}

/* The common case, which must cost next to nothing: there is nothing to stage, to count or to
 * report, and the call goes on as it is. */
static inline bool pkm_is_uneventful(MPI_Datatype type, enum pkm_kind kind)
{
    const struct pkm_layout *layout = pkm_layout_of(type);
    return layout && !pkm_settings.reports &&
           ((layout->is_seamless && !layout->is_misaligned) ||
            (pkm_hooks_reach(kind) && !pkm_settings.is_everywhere)) &&
           !pkm_may_meet_gpu();
}

/* Counts a use of the type by this call, as pkm_use() does. */
const struct pkm_layout *pkm_layout_for(const struct pkm_call *call, MPI_Datatype type,
                                        int64_t count);

/* All that one side of a call moves. */
struct pkm_load {
    int64_t bytes, runs, copies;
    pk_memory memory; /* PK_MEMORY_ANY if it is of several kinds */
    bool receives, is_contiguous, is_misaligned;
    enum pkm_outcome doubt;
};

struct pkm_verdict {
    enum pkm_outcome outcome; /* those before PKM_TAKEN_INSIDE ask for a stage */
    bool is_required;         /* the MPI could not do the call without a stage */
};

struct pkm_verdict pkm_judge(const struct pkm_call *call, const struct pkm_load *load);

/* See proxy.h. */
extern bool pkm_mpi_polls_proxies;

#endif
