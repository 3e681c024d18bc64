/* The MPI's own part of a call, and what follows it. Each of these takes the call's two stages
 * over, either of which may be NULL, and gives the result for the program. If a stage has failed,
 * the MPI is not called. */
#ifndef PKM_ENDING_H
#define PKM_ENDING_H

#include "stage.h"

int pkm_finish_stages(struct pkm_stage *out, struct pkm_stage *in, const MPI_Status *status,
                      int result);
int pkm_keep_stages(struct pkm_stage *out, struct pkm_stage *in, MPI_Request *request, int result);

static inline int pkm_finish(struct pkm_stage *out, struct pkm_stage *in, const MPI_Status *status,
                             int result)
{
    return out || in ? pkm_finish_stages(out, in, status, result) : result;
}

static inline int pkm_keep(struct pkm_stage *out, struct pkm_stage *in, MPI_Request *request,
                           int result)
{
    return out || in ? pkm_keep_stages(out, in, request, result) : result;
}

/* The MPI keeps them for as long as it needs them. The type of an arrival may end its stage. */
void pkm_free_own_types(struct pkm_stage *stage);

#define UNLESS_FAILED(out, in, call) (pkm_has_failed(out, in) ? MPI_ERR_OTHER : (call))

/* For a blocking call, and for one that gives a request, which may be replaced. */
#define FINISH(out, in, status, call) pkm_finish(out, in, status, UNLESS_FAILED(out, in, call))
#define KEEP(out, in, request, call)  pkm_keep(out, in, request, UNLESS_FAILED(out, in, call))

#endif
