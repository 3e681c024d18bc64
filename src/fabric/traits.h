/* What a provider can do, and what it requires. */
#ifndef PKF_TRAITS_H
#define PKF_TRAITS_H

#include <stdbool.h>

#include "error.h"

enum {
    PKF_MAX_IOV = 16,

    /* Chunks in flight: for one transfer, and for all in one direction. A peer that has none may
     * have one beyond the quota, so that a silent peer cannot stall the others. */
    PKF_PIPELINE_DEPTH = 8,
    PKF_CHUNK_QUOTA = 32,

    PKF_PREPOSTED = 8, /* receives that wait for eager headers */
};

enum pkf_direction { PKF_TX, PKF_RX, PKF_DIRECTIONS };

struct pkf_traits {
    char name[64];
    int64_t iov_limit[PKF_DIRECTIONS], remote_iov_limit, max_message;
    int64_t max_chunks;    /* in one direction; leaves room for the preposted receives */
    int64_t iov_threshold; /* bytes per operation from which an iov beats packing */
    uint64_t tag_marker;   /* the bit that libpack's tags have, and the caller's lack */
    bool needs_local_mr, needs_bound_mr, uses_virt_addr;
    bool has_rma, has_cq_data, has_swap, has_hmem;
    bool lends_buffers;    /* see loans.h */
    bool cancels_silently; /* a cancelled receive has no completion */
};

/* Fails if libpack cannot work with the provider. */
pk_status pkf_find_traits(const struct fi_info *info, struct pkf_traits *traits);

/* Whether a name such as "tcp;ofi_rxm" has this core provider. */
bool pkf_is_provider(const char *name, const char *core);

/* Whether its endpoints listen for TCP connections, at their addresses. */
bool pkf_listens_on_tcp(const char *name);

/* Whether it runs on the kernel's sockets or on shared memory, and has no card of its own. */
bool pkf_is_software(const char *name);

#endif
