/* What travels between the ranks; docs/fabric.md describes the protocol. */
#ifndef PKF_WIRE_H
#define PKF_WIRE_H

#include <stdint.h>

/* The bits of a libfabric tag, or of a notice's CQ data: 62 is set, 59 to 61 are the use, 52 to 58
 * the channel, 32 to 51 the field `high` and 0 to 31 the field `low`. */
/* clang-format off */
enum pkf_use {   /*  high                 low                 */
    PKF_EAGER,   /*  0                    0                   */
    PKF_CHUNK,   /*  the receiver's slot  the chunk's number  */
    PKF_NOTICE,  /*  source and notice    its value           */
};
/* clang-format on */

/* A completion does not say who wrote, so a notice carries its source's rank modulo this. */
enum { PKF_NOTICE_SOURCES = 1024 };

enum { PKF_HIGH_BITS = 20, PKF_CHANNELS = 128 };

#define PKF_HIGH_MASK ((((uint64_t)1 << PKF_HIGH_BITS) - 1) << 32)

static inline uint64_t pkf_tag(enum pkf_use use, int channel, int64_t high, int64_t low)
{
    return (uint64_t)1 << 62 | (uint64_t)use << 59 | (uint64_t)channel << 52 |
           ((uint64_t)high << 32 & PKF_HIGH_MASK) | (uint32_t)low;
}

static inline int pkf_high_of(uint64_t tag)
{
    return (int)((tag & PKF_HIGH_MASK) >> 32);
}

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
    uint16_t protocol, kind;
    uint32_t source, tag, request;
    int64_t bytes;
    int64_t chunk_bytes; /* the sender's longest chunk in a rendezvous; 0 if the payload follows */
};

enum {
    PKF_PROTOCOL = 0x7002,
    PKF_EAGER_BUFFER_BYTES = 16384,
    PKF_EAGER_LIMIT = PKF_EAGER_BUFFER_BYTES - sizeof(struct pkf_header),
};

enum pkf_control_type {
    PKF_CREDIT, /* receives are posted for the first `amount` bytes */
    PKF_NACK,   /* the receiver has room for only `amount` bytes */
    PKF_ACK,    /* a command is done, with the status `amount` */
};

struct pkf_control {
    uint32_t type, request; /* the id of a request at the destination */
    int64_t amount, chunk_bytes, slot;
};

/* Asks the target of an emulated put or get to unpack or pack. The serialised type follows. */
struct pkf_command {
    uint32_t request, is_put, notice, value;
    int64_t segment, offset, count;
};

enum { PKF_MAX_COMMAND = 64 << 20 };

#endif
