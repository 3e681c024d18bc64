/* Splits tasks by kind of memory, and chooses the executor of each part: a context, or the CPU. */
#ifndef PKI_CUDA_ROUTE_H
#define PKI_CUDA_ROUTE_H

#include "arena.h"
#include "frontend/exec/task.h"
#include "regions.h"

/* Parts of tasks that `source` reads and `target` writes; NULL stands for the CPU. If the two
 * differ, the bytes pass through bounce buffers. */
struct pki_route {
    struct pki_context *source, *target;
    bool can_memcpy; /* cuMemcpyAsync() would not block on any of these kinds of memory */
    struct pki_task *tasks;
    int64_t count, room;
    struct pki_route *next;
};

/* For a request, or for pk_enqueue() on a CUDA stream that is live or is being captured. */
enum pki_submit_mode { PKI_FOR_REQUEST, PKI_FOR_STREAM, PKI_FOR_CAPTURE };

enum { PKI_MAX_PEERS = 64 };

struct pki_router {
    enum pki_submit_mode mode;
    bool follows_legacy_stream; /* of each context whose memory it uses */
    struct pki_attributes from_hint, to_hint;
    struct pki_attribute_cache cache;
    struct pki_context *main_context; /* the context of the queue where the work begins and ends */

    struct pki_arena *arena;
    int64_t task_count;
    struct pki_route *routes;                 /* each must be done before the next */
    struct pki_route **shared;                /* the link to the first shared route */
    struct pki_context *peers[PKI_MAX_PEERS]; /* the other contexts of that memory */
    int peer_count;
};

pk_status pki_router_open(struct pki_router *router, enum pki_submit_mode mode,
                          const pk_options *options);

/* Sets `main_context` to the owner of the first device memory in the tasks, or else to the user of
 * the first managed memory, or leaves it NULL. */
pk_status pki_find_main_context(struct pki_router *router, const struct pki_task *tasks,
                                int64_t count);

/* Fills in `routes` and `peers`, from the arena. Needs `main_context`. */
pk_status pki_route(struct pki_router *router, struct pki_task *tasks, int64_t count,
                    struct pki_arena *arena);

#endif
