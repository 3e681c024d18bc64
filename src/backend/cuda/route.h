/* Decides who moves each part of some tasks, by where its two sides lie. */
#ifndef PKI_ROUTE_H
#define PKI_ROUTE_H

#include "frontend/base/arena.h"
#include "frontend/exec/task.h"
#include "regions.h"

/* Parts of tasks that `source` reads and `target` writes; NULL stands for the CPU. If the two
 * differ, the bytes pass through the ring. */
struct pki_route {
    struct pki_context *source, *target;
    bool suits_engines; /* their copies are asynchronous only to or from a device's own memory */
    struct pki_task *tasks;
    int64_t count, room;
    struct pki_route *next;
};

enum pki_occasion { PKI_FOR_REQUEST, PKI_FOR_STREAM, PKI_FOR_CAPTURE };

enum { PKI_MOST_OWNERS = 64 };

struct pki_router {
    enum pki_occasion occasion;
    struct pki_place hints[2]; /* of the sources and the destinations */
    struct pki_finder finder;
    struct pki_context *home; /* where the work is queued */

    struct pki_route *routes;                    /* each must be done before the next */
    struct pki_context *guests[PKI_MOST_OWNERS]; /* the other owners of device memory */
    int guest_count;
};

pk_status pki_router_open(struct pki_router *router, enum pki_occasion occasion,
                          const pk_options *options);

/* Sets `home` to the owner of the first device memory in the tasks; NULL if they have none. */
pk_status pki_find_home(struct pki_router *router, const struct pki_task *tasks, int64_t count);

/* Needs a home. */
pk_status pki_route(struct pki_router *router, struct pki_task *tasks, int64_t count,
                    struct pki_arena *arena);

#endif
