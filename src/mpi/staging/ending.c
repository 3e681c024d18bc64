#include "ending.h"

#include "pending.h"
#include "proxy.h"

void pkm_free_own_types(struct pkm_stage *stage)
{
    for (int i = 0; stage && stage->piece_types && i < stage->count; i++)
        if (stage->piece_types[i])
            mpi()->Type_free(&(MPI_Datatype){stage->piece_types[i]});
    if (stage && stage->own_type)
        mpi()->Type_free(&(MPI_Datatype){stage->own_type});
}

/* Closes the stages, before a handler may leave by longjmp. */
static int close_stages(struct pkm_stage *out, struct pkm_stage *in, int result)
{
    bool has_failed = pkm_has_failed(out, in), has_arrival = in && in->has_arrival;
    struct pkm_owner owner = (in ? in : out)->owner;
    pkm_free_own_types(out);
    pkm_free_own_types(in);
    pkm_close_stage(out);
    if (!has_arrival)
        pkm_close_stage(in);
    return has_failed ? pkm_raise(owner) : result;
}

int pkm_finish_stages(struct pkm_stage *out, struct pkm_stage *in, const MPI_Status *status,
                      int result)
{
    if (in && in->receives && !pkm_has_failed(out, in))
        pkm_end_stage(in, result, status);
    return close_stages(out, in, result);
}

int pkm_keep_stages(struct pkm_stage *out, struct pkm_stage *in, MPI_Request *request, int result)
{
    if (result != MPI_SUCCESS)
        return close_stages(out, in, result);
    bool receives = in && in->receives, has_arrival = in && in->has_arrival;
    bool has_proxy =
        receives && !has_arrival && in->timing != PKM_PERSISTENT && pkm_mpi_polls_proxies;

    /* An arrival or a proxy has no way to fail its request. So if it needs the driver, the stage
     * also waits for the call that completes the request. */
    bool is_watched = (has_arrival || has_proxy) && in->memory.kind != PK_MEMORY_HOST;
    if (is_watched)
        in->holders++;
    pkm_free_own_types(out);
    pkm_free_own_types(in);
    if (has_proxy)
        pkm_start_proxy(out, in, request);
    if (is_watched)
        pkm_watch_for_failure(*request, in);
    else if (!has_arrival && !has_proxy)
        pkm_add_pending(*request, out, in);
    return result;
}
