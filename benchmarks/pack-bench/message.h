/* A typed buffer with a packed one beside it, and the methods of moving its data. */
#ifndef BENCH_MESSAGE_H
#define BENCH_MESSAGE_H

#include "buffer.h"

/* CONTIGUOUS sends the packed buffer as it is, to show the best that the others could reach.
 * DATATYPES is the MPI's own engine, and the FORCED ones override libpack-fabric's choice. */
enum method { LIBPACK, DATATYPES, BY_HAND, CONTIGUOUS, FORCED_PACK, FORCED_IOV };
extern const char *const method_names[];

struct message {
    struct buffer user, packed;
};

/* The message owns `user` from here on. */
struct message make_message(struct buffer user);
void free_message(const struct message *message);

/* The buffer that the transport is given. */
static inline const struct buffer *wire_of(const struct message *message, enum method method)
{
    return method == BY_HAND || method == CONTIGUOUS ? &message->packed : &message->user;
}

/* The buffer that the data starts from, or ends up in. */
static inline const struct buffer *payload_of(const struct message *message, enum method method)
{
    return method == CONTIGUOUS ? &message->packed : &message->user;
}

/* These run the hand loops for BY_HAND, and do nothing for other methods. */
void before_sending(const struct message *message, enum method method);
void after_receiving(const struct message *message, enum method method);

/* Round trips between ranks 0 and 1, on any transport. */
struct pingpong {
    /* Sends or receives `count` messages, and waits for them. */
    void (*transfer)(const struct message *messages, enum method method, bool sends);
    const struct message *sent, *received; /* may be the same */
    int count;
    enum method methods[MAX_METHODS];
};

/* Times and validates the first `methods` of its list. Times are for one message, one way. */
struct timings measure_pingpong(struct pingpong pingpong, int methods, int64_t usual_iterations);

/* One direction of one method, within a process. CONTIGUOUS is a memcpy, and only packs. */
struct packing {
    enum method method;
    bool packs;
    int64_t fragment; /* the most bytes that one call of libpack moves; 0 for all */
};

/* Times and validates `count` packings. `by_mpi` may be NULL unless one of them is DATATYPES. */
struct timings measure_packing(const struct message *message, const struct packing *packings,
                               int count, int64_t usual_iterations,
                               void (*by_mpi)(const struct message *, bool packs));

#endif
