/* The strict provider: a layer over shm that takes on the limits and modes of a network card's
 * provider, and fails any call that breaks them. A program that is linked with it, or preloads it,
 * gets it by that provider's name. It emulates rules, not hardware: its speed means nothing. */
#ifndef STRICT_H
#define STRICT_H

#include <rdma/fi_domain.h>
#include <rdma/fi_endpoint.h>
#include <stdbool.h>

struct profile {
    const char *name;
    uint64_t mode;
    int mr_mode, tag_bits;
    size_t send_iovs, receive_iovs, remote_iovs, cq_data_bytes;
    bool has_hmem;
    bool hides_limits;     /* states endless iovs and queues, and no order of sends */
    bool writes_lack_data; /* whatever cq_data_bytes says */
};

/* The one that fi_getinfo() was last asked for. */
extern const struct profile *profile;

/* Prints the rule that a call has broken, and gives the call's result. */
int refuse(const char *rule);

/* Gives an object `copy` as its table of functions. The first use fills that, and sets `original`.
 */
#define OVERRIDE(table, original, copy)                                                            \
    do {                                                                                           \
        if (!(original))                                                                           \
            (copy) = *((original) = (table));                                                      \
        (table) = &(copy);                                                                         \
    } while (0)

/* ---- regions.c ---- */

struct region {
    struct fid_mr own, *beneath;
    char *start, *shadow; /* a device's bytes pass through the shadow, on the host */
    size_t bytes;
    uint64_t access;
    const struct fid *endpoint;
    bool is_enabled;
    struct region *next;
};

extern struct fi_ops_mr region_functions;
extern struct fi_ops_mr *region_functions_beneath;

bool has_bound_regions(const struct fid *endpoint);

/* Checks a local buffer against its descriptor. For device memory it gives the shadow instead, and
 * fills that now, or has finish_transfer() empty it. */
int check_buffer(struct iovec *buffer, void *descriptor, uint64_t access, void *context);
void finish_transfer(const void *context);

/* ---- transfers.c ---- */

void watch_endpoint(struct fid_ep *endpoint);
void watch_queue(struct fid_cq *queue);

#endif
