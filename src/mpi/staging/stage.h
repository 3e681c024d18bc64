/* A stage is one side of a call, packed: the MPI moves a bounce buffer in place of the program's
 * data. The bytes on the wire are the same, so each rank decides for itself. */
#ifndef PKM_STAGE_H
#define PKM_STAGE_H

#include "policy.h"
#include "pool.h"

enum pkm_flow { PKM_STILL = 0, PKM_OUT = 1, PKM_IN = 2, PKM_OUT_AND_IN = 3 };

/* A message, or one rank's block of a collective. */
struct pkm_piece {
    void *user;
    int64_t count;
    const struct pkm_layout *layout; /* only during the call; NULL if `count` is 0 */
    MPI_Datatype handle;
    enum pkm_flow flow;

    /* In a stage. */
    pk_type *type;
    int64_t offset, bytes;
};

/* How it is known which bytes of a bounce buffer have come, since the rest must not be changed. */
enum pkm_gauge {
    PKM_BY_SUCCESS, /* all has come, unless the call failed */
    PKM_BY_STATUS,
    PKM_BY_PATTERN, /* it is filled with random words, and those left at a piece's end did not come
                     */
    PKM_UNGAUGED    /* it starts as a copy of the program's data, and is unpacked whole */
};

struct pkm_stage {
    struct pkm_bounce *bounce;
    int64_t bytes;
    pk_memory memory; /* of the program's data */
    enum pkm_timing timing;
    bool receives;
    bool has_arrival; /* see arrival.h */
    bool is_split;    /* its last byte is received one further on */
    enum pkm_gauge gauge;
    uint64_t pattern;
    struct pkm_owner owner;
    bool has_failed;           /* in the driver, since it was last begun */
    atomic_int holders;        /* each closes it */
    MPI_Datatype own_type;     /* made for this one call, or 0 */
    MPI_Datatype *piece_types; /* likewise, one or 0 for each piece; or NULL */
    void *arguments;           /* arrays that the MPI reads while it works; freed with the stage */

    int count;
    struct pkm_piece pieces[];
};

/* NULL if the side goes on as it is. Either way, that goes into the report. */
struct pkm_stage *pkm_open_stage(const struct pkm_call *call, struct pkm_piece *pieces, int count);

/* Before the MPI starts: packs what goes out, and readies the gauge. */
void pkm_begin_stage(struct pkm_stage *stage);

/* After it has finished, with this error code and status: unpacks what has come in. The status
 * may be NULL unless it is the gauge. */
void pkm_end_stage(struct pkm_stage *stage, int error, const MPI_Status *status);

static inline bool pkm_has_failed(const struct pkm_stage *out, const struct pkm_stage *in)
{
    return (out && out->has_failed) || (in && in->has_failed);
}

/* It accepts NULL, and makes no call to the MPI. */
void pkm_close_stage(struct pkm_stage *stage);

/* Ends a program that frees the request of a stage which nobody would then unpack. */
__attribute__((noreturn)) void pkm_refuse_to_free(void);

#endif
