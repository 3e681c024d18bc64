/* What became of each buffer that a call named, for PACK_REPORT. */
#ifndef PKM_REPORT_H
#define PKM_REPORT_H

#include <stdatomic.h>

#include "settings.h"

enum pkm_outcome {
    PKM_TAKEN,
    PKM_TAKEN_ON_GPU,
    PKM_TAKEN_THROUGH_HOST,
    PKM_TAKEN_INSIDE,

    /* The reasons for handing on. */
    PKM_CONTIGUOUS,
    PKM_TOO_NEW,
    PKM_FEW_RUNS,
    PKM_LONG_RUNS,
    PKM_OVERSIZED,
    PKM_NO_WAY_IN,
    PKM_UNSEEN_END,
    PKM_FRAGILE,
    PKM_NO_ROOM,
    PKM_CONVERTED,
    PKM_RESIZED_EXTERNALLY,
    PKM_PADDED,
    PKM_NOT_UNDERSTOOD,
    PKM_NOT_COMMITTED,
    PKM_NO_DATA,
    PKM_BAD_ARGUMENT,
    PKM_DRIVER_FAILED,
    PKM_OTHER_GPUS,
    PKM_SWITCHED_OFF,
    PKM_OUTCOMES
};

/* `call` is the __func__ of an intercepted function. */
void pkm_add_to_report(const char *call, enum pkm_outcome outcome, int64_t bytes);

static inline void pkm_note(const char *call, enum pkm_outcome outcome, int64_t bytes)
{
    if (pkm_settings.reports)
        pkm_add_to_report(call, outcome, bytes);
}

/* The bytes that libpack has moved inside the MPI, in all and on this thread. */
extern atomic_int_least64_t pkm_moved_inside;
extern _Thread_local int64_t pkm_moved_inside_here;

static inline void pkm_note_inside(int64_t bytes)
{
    if (pkm_settings.reports) {
        pkm_moved_inside += bytes;
        pkm_moved_inside_here += bytes;
    }
}

/* Prints to stderr, and starts afresh. A process without MPI_COMM_WORLD has the rank -1.
 * `obstacle` is what kept libpack outside the MPI, or NULL. */
void pkm_print_report(int rank, const char *obstacle);

#endif
