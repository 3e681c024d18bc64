/* What follows the MPI's own part of a call. Each takes the call's two stages over, either of which
 * may be NULL, and returns the MPI's result. */
#ifndef PKM_ENDING_H
#define PKM_ENDING_H

#include "stage.h"

void pkm_finish_stages(struct pkm_stage *out, struct pkm_stage *in, const MPI_Status *status,
                       int result);
void pkm_keep_stages(struct pkm_stage *out, struct pkm_stage *in, MPI_Request *request, int result);

/* For a blocking call. */
static inline int pkm_finish(struct pkm_stage *out, struct pkm_stage *in, const MPI_Status *status,
                             int result)
{
    if (out || in)
        pkm_finish_stages(out, in, status, result);
    return result;
}

/* For a call that gives a request, which may be replaced. */
static inline int pkm_keep(struct pkm_stage *out, struct pkm_stage *in, MPI_Request *request,
                           int result)
{
    if (out || in)
        pkm_keep_stages(out, in, request, result);
    return result;
}

#endif
