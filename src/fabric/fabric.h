/* The state of an endpoint. */
#ifndef PKF_FABRIC_H
#define PKF_FABRIC_H

#include <sys/queue.h>

#include "pool.h"
#include "wire.h"

enum {
    PKF_MAX_IOV = 16,

    /* Chunks in flight: for one transfer, and for all in one direction. A peer that has none may
     * have one beyond the quota, so that a silent peer cannot stall the others. */
    PKF_PIPELINE_DEPTH = 8,
    PKF_CHUNK_QUOTA = 32,

    PKF_PREPOSTED = 8, /* receives that wait for eager headers */
};

enum pkf_direction { PKF_TX, PKF_RX, PKF_DIRECTIONS };

/* What the provider can do, and what it requires. */
struct pkf_traits {
    char name[64];
    int64_t iov_limit[PKF_DIRECTIONS], remote_iov_limit, max_message;
    int64_t max_chunks;    /* in one direction; leaves room for the preposted receives */
    int64_t iov_threshold; /* bytes per operation from which an iov beats packing */
    bool needs_local_mr, uses_virt_addr;
    bool has_rma, has_cq_data, has_swap;
    bool cancels_silently; /* a cancelled receive has no completion */
};

/* Operations that got -FI_EAGAIN, and those that must follow them. */
struct pkf_backlog {
    struct pkf_operation *first, *last;
    struct pkf_backlog *next; /* among those that are not empty */
};

struct pkf_peer {
    struct pkf_backlog backlog; /* sends, writes, reads and swaps */
    int chunks[PKF_DIRECTIONS]; /* in flight */
};

/* Consecutive ranks, which may wrap around. */
struct pkf_ranks {
    int first, count;
};

TAILQ_HEAD(pkf_requests, pk_fabric_request);

/* A copy of an eager header that no receive has matched yet, with any payload. */
struct pkf_unexpected {
    TAILQ_ENTRY(pkf_unexpected) link;
    struct pkf_header header[];
};

/* The chunks in flight in one direction, and the transfers that wait for their turn. */
struct pkf_quota {
    int used;
    struct pkf_requests stalled;
};

struct pk_fabric {
    pk_fabric_endpoint endpoint; /* `ranks` is 0 until it has joined */
    struct pkf_traits traits;
    double timeout;
    int64_t chunk_bytes;

    struct pkf_pool operations, eager_buffers, chunk_buffers;
    struct pkf_peer *peers; /* by rank */
    struct pkf_backlog receives, *backlogs;
    struct pkf_quota quotas[PKF_DIRECTIONS];
    int64_t posted; /* operations that the provider holds */
    bool is_closing;

    struct pkf_ranks watched; /* those that the current wait depends on */
    bool has_progressed;      /* one of them has, since the last poll */

    struct pkf_operation *preposted[PKF_PREPOSTED];
    int next_preposted;
    struct pkf_requests expected; /* receives that no message has matched yet */
    TAILQ_HEAD(, pkf_unexpected) unexpected;

    struct pkf_requests free_requests;
    pk_fabric_request **requests; /* all that were ever made, by slot */
    uint32_t request_count;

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

static inline uint64_t pkf_tag_in(const pk_fabric *fabric, enum pkf_use use, int64_t high,
                                  int64_t low)
{
    return pkf_tag(use, fabric->endpoint.channel, high, low);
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
