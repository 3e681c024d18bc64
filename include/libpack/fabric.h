/* libpack-fabric: typed messages and remote memory access over libfabric.
 *
 * A pk_fabric is one rank's endpoint in a fixed group. One thread at a time may use it, with its
 * requests and segments. Work advances only inside these calls, on the target of a put or get too;
 * pk_fabric_progress() is for a rank with nothing else to call. All ranks need one byte order.
 *
 * Typed buffers are those of libpack.h, in any kind of memory. A destination must not name a byte
 * twice. A buffer belongs to the library until its request is complete, but its type may be
 * released at once. docs/fabric.md has the protocol, and what each provider can do. */
#ifndef LIBPACK_FABRIC_H
#define LIBPACK_FABRIC_H

#include <libpack.h>
#include <rdma/fi_domain.h>
#include <rdma/fi_endpoint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Errors ------------------------------------------------------------------------------------
 *
 * Besides the statuses of libpack.h:
 *
 * - PK_ERR_TRUNCATED: a message is longer than its receive buffer, which is then left as it was.
 * - PK_ERR_TIMEOUT: a rank that a wait depends on is gone; or, if timeout_seconds is set, those
 *   ranks have made no progress with this one for so long. The request is still valid, and may be
 *   waited for again.
 * - PK_ERR_FABRIC: the provider failed, or a peer broke the protocol.
 *
 * PK_ERR_FABRIC, and any failure or timeout in the middle of a transfer or a blocking call,
 * *breaks* the pk_fabric: every later call fails in the same way, and it can only be closed. */

/* As pk_last_error(), for the functions of this header. */
const char *pk_fabric_last_error(void);

/* ---- Endpoints ------------------------------------------------------------------------------ */

typedef struct pk_fabric pk_fabric;

#define PK_FABRIC_MAX_RANKS 1048576

/* It grows as pk_options does. NULL, like a field of 0, means the default. */
typedef struct pk_fabric_options {
    size_t size;            /* sizeof(pk_fabric_options) */
    double timeout_seconds; /* none: a wait outlasts any peer that is alive */
    int64_t chunk_bytes;    /* of a pipelined transfer, from 1 KiB to 16 MiB; 128 KiB */

    /* For pk_fabric_open() and pk_fabric_find(). */
    const char *provider;        /* "shm", which stays on one host */
    const char *node;            /* the local address to listen on; see below */
    const char *fabric, *domain; /* libfabric's names for them; any */
} pk_fabric_options;

/* Without a node, a fabric or a domain, providers on the kernel's sockets listen only on 127.0.0.1,
 * and those of a network card open their first device. */

typedef struct pk_fabric_address {
    unsigned char bytes[256];
} pk_fabric_address;

/* Opens an endpoint. The ranks then tell each other their addresses, by any means, and each passes
 * them all, in the order of the ranks, to pk_fabric_join(). A provider that is missing, or lacks
 * tagged messages, RMA or atomics, gives PK_ERR_UNSUPPORTED. So does a fabric or domain that it
 * does not have at the node; the text then lists those that it has. */
pk_status pk_fabric_open(const pk_fabric_options *options, pk_fabric_address *own, pk_fabric **out);
pk_status pk_fabric_join(pk_fabric *fabric, int rank, int ranks, const pk_fabric_address *all);

/* The provider that an endpoint has, such as "tcp;ofi_rxm". */
const char *pk_fabric_provider(const pk_fabric *fabric);

/* Gives up whatever is in flight, and frees the requests and the segments. Peers may still need
 * this rank, so a barrier should come first. If an attached endpoint keeps some operations past
 * the timeout, or 30 s without one, their memory is left allocated and the status says so. Accepts
 * NULL. */
pk_status pk_fabric_close(pk_fabric *fabric);

/* ---- An endpoint of the caller's own -----------------------------------------------------------
 *
 * It must be enabled, of type FI_EP_RDM, and have FI_TAGGED and FI_ORDER_SAS; without FI_RMA, puts
 * and gets are emulated with messages. Its queues must have FI_CQ_FORMAT_TAGGED, and may be one.
 * libpack uses the tags and the remote CQ data that have bit 62 set, and leaves all others to the
 * caller. Where mem_tag_format lacks that bit, its highest marks the tags instead.
 */
typedef struct pk_fabric_endpoint {
    size_t size; /* sizeof(pk_fabric_endpoint) */
    const struct fi_info *info;
    struct fid_domain *domain;
    struct fid_ep *transmit, *receive; /* one endpoint, or contexts that are shared or scalable */
    struct fid_cq *transmit_queue, *receive_queue;

    int rank, ranks;
    const fi_addr_t *addresses; /* of each rank; copied */
    int channel;                /* 0 to 127; keeps apart the groups that share a queue */

    /* Gets the completions that libpack reads and that are not this pk_fabric's; may be NULL if
     * there are none. An entry is a success if its `err` is 0. */
    void (*foreign)(void *context, const struct fi_cq_err_entry *entry);
    void *context;
} pk_fabric_endpoint;

/* What pk_fabric_open() would use, for a caller to start from; free it with fi_freeinfo(). */
pk_status pk_fabric_find(const pk_fabric_options *options, struct fi_info **out);

pk_status pk_fabric_attach(const pk_fabric_endpoint *endpoint, const pk_fabric_options *options,
                           pk_fabric **out);

/* Offers a completion that something else has read. Returns 1 if it was this pk_fabric's. */
int pk_fabric_deliver(pk_fabric *fabric, const struct fi_cq_err_entry *entry);

/* ---- Requests ------------------------------------------------------------------------------- */

typedef struct pk_fabric_request pk_fabric_request;

/* Of a message that was received. */
typedef struct pk_fabric_envelope {
    int64_t tag, bytes;
    int source;
} pk_fabric_envelope;

/* If the request is complete or has failed, these free it, set *request to NULL, fill in the
 * envelope (if not NULL) and return its status. A NULL request is complete. */
pk_status pk_fabric_test(pk_fabric_request **request, pk_fabric_envelope *envelope);
pk_status pk_fabric_wait(pk_fabric_request **request, pk_fabric_envelope *envelope);

pk_status pk_fabric_progress(pk_fabric *fabric);

/* How a noncontiguous side is sent or received. Each side of a message chooses for itself. A
 * contiguous side needs neither way, and one in device memory is always packed. */
typedef enum pk_fabric_method {
    PK_FABRIC_AUTO = 0, /* by the length of the runs */
    PK_FABRIC_PACK = 1, /* through a bounce buffer, chunk by chunk */
    PK_FABRIC_IOV = 2   /* zero copy, as many runs at a time as the provider takes */
} pk_fabric_method;

/* ---- Messages ----------------------------------------------------------------------------------
 *
 * A message is the packed stream of the sender's buffer. The receiver's layout may differ, and may
 * be longer. Messages from one rank match in the order of sending. Tags are 0 to 2^32 - 1. A send
 * may not complete until its receive is posted. Of an unexpected message, which comes before then,
 * at most 16 KiB are kept, and only up to an allowance for each sender. */

#define PK_FABRIC_ANY (-1) /* for a receive's source or tag */

pk_status pk_fabric_send(pk_fabric *fabric, const void *from, int64_t count, pk_type *type,
                         int destination, int64_t tag, pk_fabric_method method,
                         pk_fabric_request **request);

pk_status pk_fabric_receive(pk_fabric *fabric, void *to, int64_t count, pk_type *type, int source,
                            int64_t tag, pk_fabric_method method, pk_fabric_request **request);

/* Returns 1 and fills in the envelope if such a message is waiting, or 0. With `claim` not NULL,
 * that message is set aside for pk_fabric_accept(). */
int pk_fabric_peek(pk_fabric *fabric, int source, int64_t tag, pk_fabric_envelope *envelope,
                   pk_fabric_request **claim);

/* Gives a claim its buffer, after which it is a request like any other. */
pk_status pk_fabric_accept(pk_fabric_request *claim, void *to, int64_t count, pk_type *type,
                           pk_fabric_method method);

/* ---- The group ---------------------------------------------------------------------------------
 *
 * These block, and all ranks must call them in the same order. */

pk_status pk_fabric_barrier(pk_fabric *fabric);

/* Every rank gets the `bytes` of each, in the order of the ranks. Host memory only. */
pk_status pk_fabric_allgather(pk_fabric *fabric, const void *own, int64_t bytes, void *all);

/* Memory of every rank, which the others may reach by offset. */
typedef struct pk_fabric_segment pk_fabric_segment;

/* Symmetric: each rank gets as many bytes as the one that asked for most, zeroed and aligned to a
 * page. If either call fails for want of memory on one rank, it fails on all. */
pk_status pk_fabric_allocate(pk_fabric *fabric, int64_t bytes, pk_fabric_segment **out);

/* The caller's own memory, of any kind, whose size may differ between the ranks. */
pk_status pk_fabric_expose(pk_fabric *fabric, void *memory, int64_t bytes, pk_fabric_segment **out);

/* This rank's own puts and gets on the segment must be complete. Accepts NULL. */
pk_status pk_fabric_release(pk_fabric_segment *segment);

/* These two do not block. */
void *pk_fabric_segment_memory(const pk_fabric_segment *segment);
int64_t pk_fabric_segment_bytes(const pk_fabric_segment *segment, int rank);

/* ---- Remote memory -----------------------------------------------------------------------------
 *
 * Both sides must hold the same number of bytes, and the target's must lie inside the segment;
 * otherwise the call fails with PK_ERR_ARGUMENT. A put is complete when its bytes are in place at
 * the target. Those in flight are in no order.
 *
 * The method covers the target's side too: to pack there, its type is sent, and kept for later. */
typedef struct pk_fabric_target {
    const pk_fabric_segment *segment;
    int rank;
    int64_t offset; /* of the base */
    int64_t count;
    pk_type *type;
} pk_fabric_target;

pk_status pk_fabric_put(const void *from, int64_t count, pk_type *type, const pk_fabric_target *to,
                        pk_fabric_method method, pk_fabric_request **request);
pk_status pk_fabric_get(const pk_fabric_target *from, void *to, int64_t count, pk_type *type,
                        pk_fabric_method method, pk_fabric_request **request);

#define PK_FABRIC_NOTICES 1024

/* A put that, once its bytes are in place, sets one of the target's notices to a value other than
 * 0. A notice keeps its latest value until it is awaited. */
pk_status pk_fabric_put_notify(const void *from, int64_t count, pk_type *type,
                               const pk_fabric_target *to, int notice, uint32_t value,
                               pk_fabric_method method, pk_fabric_request **request);

/* Blocks until the notice is set, and then clears it. Traffic postpones its timeout only once the
 * put with this notice has begun to arrive. A timeout here breaks nothing. */
pk_status pk_fabric_await(pk_fabric *fabric, int notice, uint32_t *value);

/* Blocks. Atomically stores `desired` in an aligned word of host memory if that holds `expected`,
 * and gives what it held. PK_ERR_UNSUPPORTED where the provider cannot. */
pk_status pk_fabric_compare_swap(const pk_fabric_segment *segment, int rank, int64_t offset,
                                 uint64_t expected, uint64_t desired, uint64_t *found);

#ifdef __cplusplus
}
#endif

#endif
