/* What travels between the ranks; docs/fabric.md describes the protocol. */
#ifndef PKF_WIRE_H
#define PKF_WIRE_H

#include <netinet/in.h>
#include <stdint.h>

/* ---- Tags and CQ data ---- */

enum { PKF_CHANNELS = 128, PKF_SLOT_BITS = 20, PKF_TAG_BITS = 36 };

/* Above these bits a tag has only the marker of struct pkf_traits. */
static inline uint64_t pkf_eager_tag(int channel)
{
    return (uint64_t)channel << 29;
}

/* `slot` is that of the receiver's request. Far fewer than 256 of its chunks are in flight. */
static inline uint64_t pkf_chunk_tag(int channel, int64_t slot, int64_t chunk)
{
    return pkf_eager_tag(channel) | 1U << 28 | (uint64_t)slot % (1U << PKF_SLOT_BITS) << 8 |
           (uint8_t)chunk;
}

/* A completion does not say who wrote, so a notice carries its source's rank modulo this. */
enum { PKF_NOTICE_SOURCES = 1024 };

struct pkf_notice {
    uint32_t number, value; /* the value is 0 for none */
};

static inline uint64_t pkf_notice_data(int channel, int source, struct pkf_notice notice)
{
    return (uint64_t)1 << 62 | (uint64_t)channel << 52 |
           (uint64_t)(source % PKF_NOTICE_SOURCES) << 42 | (uint64_t)notice.number << 32 |
           notice.value;
}

static inline int pkf_source_in(uint64_t data)
{
    return (int)(data >> 42) % PKF_NOTICE_SOURCES;
}

static inline struct pkf_notice pkf_notice_in(uint64_t data)
{
    return (struct pkf_notice){(uint32_t)(data >> 32) % (1U << 10), (uint32_t)data};
}

/* ---- Messages ---- */

/* clang-format off */
enum pkf_kind {     /*  its tag is                */
    PKF_USER,       /*  the caller's              */
    PKF_COLLECTIVE, /*  a collective's round      */
    PKF_PUT_BYTES,  /*  the origin's request      */
    PKF_GET_BYTES,  /*  the origin's request      */
    PKF_COMMAND,    /*  0; see struct pkf_command */
    PKF_CONTROL,    /*  0; see struct pkf_control */
};
/* clang-format on */

/* Every message starts with an *eager header*, sent to a preposted receive. A payload of up to
 * PKF_EAGER_LIMIT may follow it at once; any other goes by rendezvous. The two together must fit
 * that receive's buffer, since some providers hang on one that is too short. */
struct pkf_header {
    uint16_t protocol;
    uint8_t kind, number; /* counts those to one rank, within the header window */
    uint32_t source, tag, request;
    int64_t bytes;
    int32_t chunk_bytes; /* the sender's longest chunk in a rendezvous; 0 if the payload follows */

    /* What has become free since the last header, for flow.h: headers, and units of allowance. */
    uint16_t handled, refund;
};

enum {
    PKF_PROTOCOL = 0x7003,
    PKF_REFUND_UNIT = 1024,
    PKF_EAGER_BUFFER_BYTES = 16384,
    PKF_EAGER_LIMIT = PKF_EAGER_BUFFER_BYTES - sizeof(struct pkf_header),
};

enum pkf_control_type {
    PKF_CREDIT, /* receives are posted for the first `amount` bytes; a loan may follow */
    PKF_NACK,   /* the receiver has room for only `amount` bytes */
    PKF_ACK,    /* a command is done, with the status `amount` */

    /* These are about no request. */
    PKF_NOTIFY,   /* a put has landed; notice `slot` gets the value `amount` */
    PKF_QUERY,    /* the sender's header window is full */
    PKF_REPORT,   /* answers that, by its header's flow control */
    PKF_ABANDON,  /* the sender has given up a collective call */
    PKF_GREETING, /* the sender's identity follows */
};

struct pkf_control {
    uint32_t type, request; /* the id of a request at the destination */
    int64_t amount, chunk_bytes, slot;
};

static inline const struct pkf_control *pkf_control_after(const struct pkf_header *header)
{
    return (const struct pkf_control *)(header + 1);
}

/* Follows a credit; see loans.h. Each chunk in flight has a buffer's number plus 1, or 0 for none.
 */
struct pkf_loan {
    int32_t file;   /* the receiver's descriptor */
    uint32_t inode; /* since a later file may get that descriptor */
    uint8_t buffers[8];
};

/* Where to look for evidence that a rank is gone. It ends a pk_fabric_address. */
struct pkf_identity {
    uint64_t process_space, start;
    int32_t pid;
    union {
        struct sockaddr any; /* AF_UNSPEC if the provider has no TCP port */
        struct sockaddr_in6 longest;
    } listener;
};

#define PKF_NO_SLOT UINT32_MAX

/* Asks the target of an emulated put or get to unpack or pack. The serialised type follows, unless
 * the target has it in `type_slot`. One that follows is kept there, after the `dropped_slots` (one
 * bit each) are emptied. */
struct pkf_command {
    uint32_t request, is_put;
    struct pkf_notice notice;
    int64_t segment, offset, count;
    uint32_t type_slot, dropped_slots;
};

enum { PKF_MAX_COMMAND = 64 << 20 };

#endif
