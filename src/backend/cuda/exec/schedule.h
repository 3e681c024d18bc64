/* A schedule lists every command that a call will queue. All that they need is allocated while it
 * is built, so that only the driver can fail once bytes have begun to move. */
#ifndef PKI_CUDA_SCHEDULE_H
#define PKI_CUDA_SCHEDULE_H

#include "backend/cuda/plan/route.h"
#include "bounce.h"
#include "launch.h"

enum pki_command_kind {
    PKI_LAUNCH,
    PKI_MEMCPY,
    PKI_RUN_ON_CPU,       /* in the driver's thread, which takes long to wake */
    PKI_RUN_FIRST_ON_CPU, /* in the calling thread, unless the legacy stream must be waited for */
    PKI_WAIT,
    PKI_RECORD_EVENT
};

struct pki_command {
    enum pki_command_kind kind;
    struct pki_queue queue, awaited; /* PKI_WAIT makes the first wait for the second */
    CUevent event;
    struct pki_task *tasks;
    int64_t count;
    struct pki_bounce_buffer *buffer; /* locked while the command is queued */
    struct pki_command *next;
};

struct pki_schedule {
    struct pki_queue main_queue; /* other queues fork from it and join it again */
    enum pki_submit_mode mode;
    bool follows_legacy_stream;
    struct pki_arena arena;
    struct pki_command *first, *last;
    struct pki_command epilogue; /* tasks for the thread that finds the request complete */
    struct pki_lease *leases;
    uintptr_t slot;
    struct pki_long_batch *scratch; /* for launches of many tasks */

    bool outlives_call; /* queued work refers to the schedule, a pipeline or a type's tables */
    CUevent completion; /* follows all work; NULL if captured, or if nothing needs to know */
};

/* The schedule has its main queue, its mode and the arena of the routes. */
pk_status pki_schedule_routes(struct pki_schedule *schedule, const struct pki_router *router);

/* Never calls the driver, so it is safe in a driver callback. */
void pki_schedule_free(struct pki_schedule *schedule);

/* Queues the commands. After a failure, synchronize to wait for those that were queued. */
pk_status pki_schedule_submit(const struct pki_schedule *schedule);
void pki_schedule_synchronize(const struct pki_schedule *schedule);

/* For a request whose commands have all succeeded. */
void pki_schedule_finish(const struct pki_schedule *schedule);

#endif
