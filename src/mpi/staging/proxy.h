/* A generalized request that the program gets in place of the MPI's own. The MPI polls it, and it
 * completes only once its stage is unpacked, whichever call waits for it. */
#ifndef PKM_PROXY_H
#define PKM_PROXY_H

#include "stage.h"

/* Sets pkm_mpi_polls_proxies. */
void pkm_open_proxies(void);
void pkm_close_proxies(void);

/* Replaces the request of these stages, and takes them over. `out` may be NULL. */
void pkm_start_proxy(struct pkm_stage *out, struct pkm_stage *in, MPI_Request *request);

/* Gives how many it has completed. */
int pkm_poll_proxies(void);

/* For an operation that is over already. */
void pkm_make_complete_request(const MPI_Status *status, MPI_Request *request);

#endif
