/* Bounce buffers, in which packed data waits for the MPI: on the host, and on one device if the MPI
 * can read it. */
#ifndef PKM_POOL_H
#define PKM_POOL_H

#include <libpack.h>

#include "mpi/base/beneath.h"

struct pkm_bounce {
    char *bytes;
    pk_memory memory;

    struct pkm_pool *pool; /* NULL if it lies outside both */
    struct pkm_bounce *next;
    int size_class;
};

/* Each has room for one byte more. They give NULL if there is no room. */
struct pkm_bounce *pkm_take_on_host(int64_t bytes);
struct pkm_bounce *pkm_take_on_device(int64_t bytes, int ordinal);

/* For data that cannot be handed on, when the pool is full. */
struct pkm_bounce *pkm_take_beyond_pool(int64_t bytes);

/* It makes no call to the MPI, so the MPI's callbacks may use it. */
void pkm_give_back(struct pkm_bounce *bounce);

#endif
