#include "message.h"

#include <limits.h>

#include "arrival.h"
#include "mpi/type/plain.h"

void pkm_stage_message(const struct pkm_call *call, struct pkm_message *message, int peer,
                       enum pkm_flow flow)
{
    int64_t count = peer == MPI_PROC_NULL ? 0 : message->count;
    struct pkm_piece piece = {message->buffer, count, pkm_layout_for(call, message->type, count),
                              message->type, flow};
    struct pkm_stage *stage =
        piece.layout->type || pkm_settings.reports ? pkm_open_stage(call, &piece, 1) : NULL;
    if (!stage)
        return;

    /* Given a message that is too long, Open MPI's single-copy path writes all of it, past the end
     * of a contiguous buffer. A type of two blocks keeps it off that path. */
    stage->is_split = stage->receives && call->kind == PKM_MESSAGE && mpi()->is_open_mpi &&
                      stage->bytes > 1 && stage->bounce->memory.kind == PK_MEMORY_HOST;
    MPI_Datatype plain = call->kind == PKM_FILE ? mpi()->byte : mpi()->packed;
    bool is_one_copy = stage->is_split || stage->bytes > INT_MAX;
    stage->own_type = is_one_copy          ? pkm_plain_type(stage->bytes, plain, stage->is_split)
                      : stage->has_arrival ? pkm_arrival_type(stage)
                                           : 0;
    if (call->timing != PKM_PERSISTENT)
        pkm_begin_stage(stage);
    *message = (struct pkm_message){stage->bounce->bytes, is_one_copy ? 1 : stage->bytes,
                                    stage->own_type ? stage->own_type : plain, stage};
}
