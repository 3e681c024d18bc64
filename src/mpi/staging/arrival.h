/* Unpacking a nonblocking receive from within MPICH.
 *
 * MPICH holds a reference to a receive's datatype until the data is there, and lets go of it in the
 * same call that completes the request. So the receive gets a type of its own, which libpack frees
 * at once, and the delete callback of that type's attribute unpacks. The program has the MPI's own
 * request, and may complete or free it by any means. */
#ifndef PKM_ARRIVAL_H
#define PKM_ARRIVAL_H

#include "stage.h"

/* From a moment when MPI_COMM_SELF is idle, for as long as it exists. Not under
 * MPI_THREAD_MULTIPLE: some paths complete the request a moment before they let go, which a second
 * thread could see. */
void pkm_open_arrivals(void);
void pkm_close_arrivals(void);

/* Whether that holds for a receive from this rank. It does not for one that is reached by UCX. */
bool pkm_tells_arrival(MPI_Comm comm, int sender);

/* A type of one byte. When the last reference to it is gone, the stage is ended and closed. */
MPI_Datatype pkm_arrival_type(struct pkm_stage *stage);

#endif
