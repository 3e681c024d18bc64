/* Whom a collective exchanges blocks with. */
#ifndef PKM_PEERS_H
#define PKM_PEERS_H

#include "mpi/base/beneath.h"

struct pkm_peers {
    int count;
    int *ranks; /* of neighbours, some of which may be MPI_PROC_NULL; or NULL */
};

struct pkm_company {
    int rank; /* the caller's own block; -1 if it has none */
    bool is_inter;
    struct pkm_peers sources, destinations;
};

/* False if the MPI will refuse the communicator, or memory is short. Close it even then. */
bool pkm_open_company(MPI_Comm comm, bool is_neighbourhood, struct pkm_company *company);
void pkm_close_company(struct pkm_company *company);

#endif
