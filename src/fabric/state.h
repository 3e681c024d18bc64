/* The state of an endpoint. */
#ifndef PKF_STATE_H
#define PKF_STATE_H

#include <sys/queue.h>

#include "index.h"
#include "pool.h"
#include "traits.h"
#include "wire.h"

/* Operations that got -FI_EAGAIN, and those that must follow them. */
struct pkf_backlog {
    struct pkf_operation *first, *last;
    struct pkf_backlog *next; /* among those that are not empty */
};

/* See flow.h. */
struct pkf_flow {
    /* Towards the peer. */
    pk_fabric_request *first_deferred, *last_deferred;
    int32_t unhandled, spent; /* headers; and bytes of the allowance */

    /* From the peer, and not yet reported to it. */
    int32_t handled, released;

    uint8_t next_sent, next_received;
};

/* See liveness.h. */
struct pkf_liveness {
    struct pkf_identity identity;
    const char *fate; /* NULL until it is known to be gone */
    int lifeline;
    enum { PKF_NO_LINE, PKF_CONNECTING, PKF_CONNECTED } line_state;
    uint8_t checks;
    bool knows_us, is_being_greeted;
};

/* See loans.h. */
struct pkf_mapping {
    char *memory; /* may be NULL */
    int64_t buffer_bytes;
    uint32_t inode;
    bool was_tried;
};

struct pkf_lender {
    struct pkf_mapping mapping;
    int file;
    uint64_t free_buffers; /* one bit each */
};

struct pkf_peer {
    struct pkf_backlog backlog; /* sends, writes, reads and swaps */
    int chunks[PKF_DIRECTIONS]; /* in flight */
    struct pkf_flow flow;
    struct pkf_type_cache *types[PKF_DIRECTIONS];
    struct pkf_liveness liveness;
    struct pkf_mapping borrowed;
};

/* Consecutive ranks, which may wrap around. */
struct pkf_ranks {
    int first, count;
    int optional; /* so many at the end may have finished and left */
};

TAILQ_HEAD(pkf_requests, pk_fabric_request);

/* A receive's *pattern* names a source or any, and a tag or any. */
enum { PKF_ANY_SOURCE = 1, PKF_ANY_TAG = 2, PKF_PATTERNS = 4 };

struct pkf_matching {
    struct pkf_index expected;   /* receives that no message has matched yet, by their pattern */
    struct pkf_index unexpected; /* the reverse, by each pattern that fits them */
    int64_t expected_counts[PKF_PATTERNS], receives_posted;
};

/* The chunks in flight in one direction, and the transfers that wait for their turn. */
struct pkf_quota {
    int used;
    struct pkf_requests stalled;
};

struct pk_fabric {
    pk_fabric_endpoint endpoint; /* `ranks` is 0 until it has joined */
    struct pkf_traits traits;
    struct pkf_identity identity;
    double timeout; /* may be infinite */
    int64_t chunk_bytes;
    int64_t allowance; /* for each peer */
    int header_window;

    struct pkf_pool operations, eager_buffers, chunk_buffers;
    struct pkf_device_pool *device_pool;
    struct pkf_lender lender;
    struct pkf_peer *peers; /* by rank */
    struct pkf_backlog receives, *backlogs;
    struct pkf_quota quotas[PKF_DIRECTIONS];
    int64_t posted; /* operations that the provider holds */
    bool is_closing;

    struct pkf_ranks watched; /* those that the current wait depends on */
    bool has_progressed;      /* one of them has, since the last poll */

    struct pkf_operation *preposted[PKF_PREPOSTED];
    int next_preposted;
    struct pkf_matching matching;

    struct pkf_requests free_requests;
    struct pkf_request_block **request_blocks; /* by slot; NULL where one was given back */
    uint32_t block_count, free_request_count, generation;

    pk_fabric_segment *segments;
    int64_t segments_made;
    uint64_t last_key;
    uint32_t notices[PK_FABRIC_NOTICES];
    const pk_fabric_request *notifiers[PK_FABRIC_NOTICES]; /* emulated puts under way, or NULL */

    pk_status broken;
    char cause[PKF_ERROR_BYTES];
    void *abandoned; /* memory that a broken collective may still be receiving into */

    /* If pk_fabric_open() made the endpoint. */
    struct fi_info *own_info;
    struct fid_fabric *own_fabric;
    struct fid_av *own_av;
};

/* Returns `status`. The first failure is kept, with its text, and all later calls repeat it. */
pk_status pkf_break(pk_fabric *fabric, pk_status status);

/* Fails if it is NULL, is broken or has not joined a group. */
pk_status pkf_require_working(const pk_fabric *fabric);

static inline pk_status pkf_require_rank(const pk_fabric *fabric, const char *name, int rank)
{
    return pkf_require_range(name, rank, 0, fabric->endpoint.ranks - 1);
}

/* All ranks, from the one after this. */
static inline struct pkf_ranks pkf_all_ranks(const pk_fabric *fabric)
{
    return (struct pkf_ranks){(fabric->endpoint.rank + 1) % fabric->endpoint.ranks,
                              fabric->endpoint.ranks};
}

static inline void pkf_note_progress(pk_fabric *fabric, int rank)
{
    int ahead = rank - fabric->watched.first;
    fabric->has_progressed |=
        (ahead < 0 ? ahead + fabric->endpoint.ranks : ahead) < fabric->watched.count;
}

static inline int64_t pkf_min(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t pkf_max(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

/* ---- Shared by pk_fabric_open() and pk_fabric_attach() ---- */

pk_status pkf_read_options(const pk_fabric_options *given, pk_fabric_options *options);
pk_status pkf_create(const struct fi_info *info, const pk_fabric_options *options, pk_fabric **out);

/* Takes ownership of `addresses`, and preposts the receives. */
pk_status pkf_enter_group(pk_fabric *fabric, int rank, int ranks, const fi_addr_t *addresses);

/* Frees the segments, requests and pools, but not libfabric's endpoint or `fabric` itself. */
void pkf_free_memory(pk_fabric *fabric);

/* Closes a fabric from pk_fabric_open(), even a half-made one. */
void pkf_close_own(pk_fabric *fabric);

#endif
