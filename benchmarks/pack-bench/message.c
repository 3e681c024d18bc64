#include "message.h"

#include <string.h>

const char *const method_names[] = {"libpack",    "datatypes", "hand-packed",
                                    "contiguous", "pack",      "iov"};

struct message make_message(struct buffer user)
{
    return (struct message){user, make_buffer(contiguous(user.pattern.bytes))};
}

void free_message(const struct message *message)
{
    free_buffer(&message->user), free_buffer(&message->packed);
}

void before_sending(const struct message *message, enum method method)
{
    if (method == BY_HAND)
        pack_by_hand(&message->user, message->packed.base);
}

void after_receiving(const struct message *message, enum method method)
{
    if (method == BY_HAND)
        unpack_by_hand(message->packed.base, &message->user);
}

/* ---- Between two ranks ---- */

static void round_trip(void *context, int which)
{
    const struct pingpong *p = context;
    for (int sender = 0; sender < 2; sender++)
        p->transfer(world.rank == sender ? p->sent : p->received, p->methods[which],
                    world.rank == sender);
}

/* Each message has different bytes, to catch one that arrives in the wrong buffer. */
static void validate_round_trip(void *context, int which, uint64_t seed)
{
    const struct pingpong *p = context;
    enum method method = p->methods[which];
    for (int sender = 0; sender < 2; sender++) {
        const struct message *own = world.rank == sender ? p->sent : p->received;
        uint64_t first_seed = (2 * seed + (uint64_t)sender) * (uint64_t)p->count;
        for (int i = 0; i < p->count && world.rank == sender; i++)
            fill(payload_of(&own[i], method), first_seed + (uint64_t)i);
        p->transfer(own, method, world.rank == sender);
        for (int i = 0; i < p->count; i++)
            verify(payload_of(&own[i], method), first_seed + (uint64_t)i, method_names[method]);
    }
}

struct timings measure_pingpong(struct pingpong p, int methods, int64_t usual_iterations)
{
    return measure((struct trial){round_trip, validate_round_trip, &p, methods, usual_iterations,
                                  2 * (int64_t)p.count});
}

/* ---- Within a process ---- */

struct local_trial {
    const struct message *message;
    const struct packing *packings;
    void (*by_mpi)(const struct message *, bool packs);
    struct buffer memcpy_source;
};

static void move_window(const struct buffer *user, char *packed, int64_t offset, int64_t bytes,
                        bool packs)
{
    const struct pattern *p = &user->pattern;
    if (settings.on_device)
        move_data(packs
                      ? (pk_job){user->base, p->count, p->type, offset, packed, bytes, PK_BYTE}
                      : (pk_job){packed, bytes, PK_BYTE, 0, user->base, p->count, p->type, offset});
    else
        require(packs ? pk_pack(user->base, p->count, p->type, offset, packed, bytes)
                      : pk_unpack(packed, bytes, user->base, p->count, p->type, offset));
}

static void run_packing(void *context, int which)
{
    const struct local_trial *t = context;
    enum method method = t->packings[which].method;
    bool packs = t->packings[which].packs;
    const struct buffer *user = method == CONTIGUOUS ? &t->memcpy_source : &t->message->user;
    const struct pattern *p = &user->pattern;
    char *packed = t->message->packed.base;
    int64_t fragment = t->packings[which].fragment ? t->packings[which].fragment : p->bytes;
    if (settings.on_device || method == LIBPACK)
        for (int64_t at = 0; at < p->bytes; at += fragment)
            move_window(user, packed + at, at, fragment < p->bytes - at ? fragment : p->bytes - at,
                        packs);
    else if (method == DATATYPES)
        t->by_mpi(t->message, packs);
    else if (method == BY_HAND)
        (packs ? before_sending : after_receiving)(t->message, method);
    else
        memcpy(packed, user->base, (size_t)p->bytes);
}

static void validate_packing(void *context, int which, uint64_t seed)
{
    const struct local_trial *t = context;
    struct packing packing = t->packings[which];
    const struct buffer *user =
        packing.method == CONTIGUOUS ? &t->memcpy_source : &t->message->user;
    fill(packing.packs ? user : &t->message->packed, seed);
    run_packing(context, which);
    verify(packing.packs ? &t->message->packed : user, seed, method_names[packing.method]);
}

struct timings measure_packing(const struct message *message, const struct packing *packings,
                               int count, int64_t usual_iterations,
                               void (*by_mpi)(const struct message *, bool packs))
{
    struct local_trial t = {message, packings, by_mpi, make_buffer(message->packed.pattern)};
    struct timings timings =
        measure((struct trial){run_packing, validate_packing, &t, count, usual_iterations});
    free_buffer(&t.memcpy_source);
    return timings;
}
