#include "ending.h"

#include "pending.h"
#include "proxy.h"

/* The MPI keeps the type for as long as it needs it. */
static void free_own_type(struct pkm_stage *stage)
{
    MPI_Datatype type = stage ? stage->own_type : 0;
    if (type)
        mpi()->Type_free(&type);
}

void pkm_finish_stages(struct pkm_stage *out, struct pkm_stage *in, const MPI_Status *status,
                       int result)
{
    if (in && in->receives)
        pkm_end_stage(in, result, status);
    free_own_type(in);
    pkm_close_stage(out);
    pkm_close_stage(in);
}

void pkm_keep_stages(struct pkm_stage *out, struct pkm_stage *in, MPI_Request *request, int result)
{
    bool has_arrival = in && in->has_arrival;
    free_own_type(in);
    if (has_arrival) /* the stage now belongs to that type, and may be gone */
        return;
    if (result != MPI_SUCCESS) {
        pkm_close_stage(out);
        pkm_close_stage(in);
    } else if (!in || !in->receives || in->timing == PKM_PERSISTENT || !pkm_mpi_polls_proxies) {
        pkm_add_pending(*request, out, in);
    } else {
        pkm_start_proxy(out, in, request);
    }
}
