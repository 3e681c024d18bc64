/* A stage is one side of a call, packed: the MPI moves a temporary in place of the program's data.
 * The bytes on the wire are the same, so each rank decides for itself. */
#ifndef PKM_STAGE_H
#define PKM_STAGE_H

#include "device.h"
#include "layouts.h"
#include "pool.h"

enum pkm_flow { PKM_STILL = 0, PKM_OUT = 1, PKM_IN = 2, PKM_OUT_AND_IN = 3 };

/* A message, or one rank's block of a collective. */
struct pkm_piece {
    void *user;
    int64_t count;
    MPI_Datatype handle;
    enum pkm_flow flow;

    /* In a stage. */
    pk_type *type;
    int64_t offset, bytes;
};

struct pkm_stage {
    struct pkm_temporary *temporary;
    int64_t bytes;
    pk_memory memory; /* of the program's data */
    bool is_counted;  /* the status says how much has come */
    bool is_split;    /* it is received by pkm_split_type() */
    void *arguments;  /* arrays that the MPI reads while it works; freed with the stage */

    /* While a request has it; see pending.h. */
    struct pkm_stage *other_side, *next;
    MPI_Request request;
    bool is_active;

    int count;
    struct pkm_piece pieces[];
};

/* The common case, which must cost next to nothing: the call goes on as it is. A collective
 * has no one count, and passes -1. */
static inline bool pkm_is_uneventful(MPI_Datatype type, int64_t count)
{
    const struct pkm_entry *entry = pkm_entry_of(type);
    const struct pkm_layout *layout = entry ? entry->layout : NULL;
    return layout && !layout->is_fragile &&
           (layout->is_seamless || count == entry->declined_count) && !pkm_settings.reports &&
           !pkm_may_meet_gpu();
}

enum pkm_use { PKM_MESSAGE, PKM_PENDING_RECEIVE, PKM_COLLECTIVE };

/* Set once the program frees a receive in flight, whose end it then cannot wait for. */
extern atomic_bool pkm_frees_receives;

/* NULL if the side is to be handed on. Either way, that goes into the report. */
struct pkm_stage *pkm_open_stage(const char *call, enum pkm_use use, struct pkm_piece *pieces,
                                 int count);

/* Before the MPI starts: packs what goes out. */
void pkm_begin_stage(struct pkm_stage *stage);

/* After it has finished, with this error code and status: unpacks what has come in. */
void pkm_end_stage(struct pkm_stage *stage, int error, const MPI_Status *status);

/* These two accept NULL. */
void pkm_close_stage(struct pkm_stage *stage);
bool pkm_stage_receives(const struct pkm_stage *stage);

int pkm_class_of(int error);

#endif
