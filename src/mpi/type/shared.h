/* The translations of derived types that are members of others, so that what the program shares is
 * translated once and stays shared. Each lasts as long as some layout that was built with it. */
#ifndef PKM_SHARED_H
#define PKM_SHARED_H

#include <libpack.h>

#include "mpi/base/beneath.h"

struct pkm_traits {
    bool has_long_double; /* or a complex or a pair of it */
    bool is_misaligned;   /* in the stream, a part may start at no multiple of its size */
    bool is_converted;    /* external32 does more to some part than to swap it */
    int64_t sizes;        /* of the predefined parts, ORed */
};

struct pkm_member {
    pk_type *type;
    struct pkm_traits traits;
};

/* The members that one layout keeps. It starts as NULL. */
struct pkm_holds;

/* NULL if the type has no translation now. If it has, that is added to the holds. */
const struct pkm_member *pkm_find_member(MPI_Datatype type, struct pkm_holds **holds);

/* Does nothing if memory is short. */
void pkm_share_member(MPI_Datatype type, struct pkm_member member, struct pkm_holds **holds);

/* It makes no call to the MPI. */
void pkm_release_members(struct pkm_holds *holds);

void pkm_open_members(void);
void pkm_close_members(void);

#endif
