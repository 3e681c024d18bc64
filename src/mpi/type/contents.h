/* The constructor of an MPI datatype and its arguments, whichever form of the call made it. */
#ifndef PKM_CONTENTS_H
#define PKM_CONTENTS_H

#include "mpi/base/beneath.h"

struct pkm_contents {
    int combiner;
    int64_t type_count;
    MPI_Datatype *types;

    /* Each points to the next argument of its kind. A call of the plain form has its counts among
     * the integers, and one of the large-count form has its addresses among the counts. */
    const int64_t *integers, *addresses, *counts;
    bool is_large;
    void *memory;
};

/* The constructor, and how many arguments of each kind it had. */
struct pkm_envelope {
    MPI_Count integers, addresses, counts, types;
    int combiner;
};

bool pkm_read_envelope(MPI_Datatype type, struct pkm_envelope *envelope);

/* Whether a type has no constructor to ask for. */
bool pkm_is_predefined(MPI_Datatype type);

/* For a type that the MPI has given out, which the caller owns only if it is derived. */
void pkm_free_if_derived(MPI_Datatype type);

/* False if the MPI or the memory fails; the contents must be closed even then. */
bool pkm_open_contents(MPI_Datatype type, struct pkm_contents *contents);
void pkm_close_contents(struct pkm_contents *contents);

static inline const int64_t *pkm_advance(const int64_t **next, int64_t length)
{
    *next += length;
    return *next - length;
}

static inline const int64_t *pkm_next_integers(struct pkm_contents *c, int64_t length)
{
    return pkm_advance(&c->integers, length);
}

static inline const int64_t *pkm_next_counts(struct pkm_contents *c, int64_t length)
{
    return pkm_advance(c->is_large ? &c->counts : &c->integers, length);
}

static inline const int64_t *pkm_next_addresses(struct pkm_contents *c, int64_t length)
{
    return pkm_advance(c->is_large ? &c->counts : &c->addresses, length);
}

#endif
