/* Sends and receives, in one form of count. */
#include "mpi/staging/arrival.h"
#include "mpi/staging/message.h"

#define NAME_OF(name) "PMPI_" #name

/* Begins the definition of a call, whose body gets its name as `call`. The body is kept out of
 * line, so that an uneventful call, with at most two types, needs no frame for it. */
#define MESSAGE(name, type, other_type, arguments, ...)                                            \
    SIZED_MESSAGE(SIZED(name), type, other_type, arguments, __VA_ARGS__)
#define SIZED_MESSAGE(...) DEFINE_MESSAGE(__VA_ARGS__)
#define DEFINE_MESSAGE(name, type, other_type, arguments, ...)                                     \
    static inline int body_of_##name(const char *call, __VA_ARGS__);                               \
    static __attribute__((noinline)) int eventful_##name(__VA_ARGS__)                              \
    {                                                                                              \
        return body_of_##name(NAME_OF(name), SPREAD arguments);                                    \
    }                                                                                              \
    INTERCEPT(name)(__VA_ARGS__)                                                                   \
    {                                                                                              \
        if (pkm_is_uneventful(type, PKM_MESSAGE) &&                                                \
            ((other_type) == (type) || pkm_is_uneventful(other_type, PKM_MESSAGE)))                \
            return pkm_mpi.name(SPREAD arguments);                                                 \
        return eventful_##name(SPREAD arguments);                                                  \
    }                                                                                              \
    static inline int body_of_##name(const char *call, __VA_ARGS__)

static inline struct pkm_message message_of(struct pkm_call call, const void *buffer, int64_t count,
                                            MPI_Datatype type, int peer, enum pkm_flow flow)
{
    struct pkm_message message = {(void *)buffer, count, type};
    if (!pkm_is_uneventful(type, PKM_MESSAGE))
        pkm_stage_message(&call, &message, peer, flow);
    return message;
}

/* A stage that receives needs a status even if the program does not. */
static inline MPI_Status *status_for(const struct pkm_message *in, MPI_Status *given,
                                     MPI_Status *own)
{
    return in->stage && given == MPI_STATUS_IGNORE ? own : given;
}

/* The last arguments are the timing, and any more fields of the call. */
#define OUTGOING(buffer, count, type, peer, ...)                                                   \
    message_of((struct pkm_call){call, {comm}, PKM_MESSAGE, __VA_ARGS__}, buffer, count, type,     \
               peer, PKM_OUT)
#define INCOMING(buffer, count, type, peer, ...)                                                   \
    message_of((struct pkm_call){call, {comm}, PKM_MESSAGE, __VA_ARGS__}, buffer, count, type,     \
               peer, PKM_IN)

#define BUFFER            buffer, count, type
#define ENVELOPE          peer, tag, comm
#define BUFFER_PARAMETERS void *buffer, count_t count, MPI_Datatype type
#define PARAMETERS        BUFFER_PARAMETERS, int peer, int tag, MPI_Comm comm

/* ---- Sends, which differ in name alone ---- */

#define BLOCKING_SEND(name)                                                                        \
    MESSAGE(name, type, type, (BUFFER, ENVELOPE), const PARAMETERS)                                \
    {                                                                                              \
        struct pkm_message out = OUTGOING(buffer, count, type, peer, PKM_BLOCKING);                \
        return FINISH(out.stage, NULL, NULL, mpi()->SIZED(name)(DATA(out), ENVELOPE));             \
    }

#define SEND_WITH_REQUEST(name, timing)                                                            \
    MESSAGE(name, type, type, (BUFFER, ENVELOPE, request), const PARAMETERS, MPI_Request *request) \
    {                                                                                              \
        struct pkm_message out = OUTGOING(buffer, count, type, peer, timing);                      \
        return KEEP(out.stage, NULL, request, mpi()->SIZED(name)(DATA(out), ENVELOPE, request));   \
    }

BLOCKING_SEND(Send)
BLOCKING_SEND(Bsend)
BLOCKING_SEND(Rsend)
BLOCKING_SEND(Ssend)
SEND_WITH_REQUEST(Isend, PKM_NONBLOCKING)
SEND_WITH_REQUEST(Ibsend, PKM_NONBLOCKING)
SEND_WITH_REQUEST(Irsend, PKM_NONBLOCKING)
SEND_WITH_REQUEST(Issend, PKM_NONBLOCKING)
SEND_WITH_REQUEST(Send_init, PKM_PERSISTENT)
SEND_WITH_REQUEST(Bsend_init, PKM_PERSISTENT)
SEND_WITH_REQUEST(Rsend_init, PKM_PERSISTENT)
SEND_WITH_REQUEST(Ssend_init, PKM_PERSISTENT)

/* ---- Receives ---- */

MESSAGE(Recv, type, type, (BUFFER, ENVELOPE, status), PARAMETERS, MPI_Status *status)
{
    MPI_Status own;
    struct pkm_message in = INCOMING(buffer, count, type, peer, PKM_BLOCKING);
    status = status_for(&in, status, &own);
    return FINISH(NULL, in.stage, status, mpi()->SIZED(Recv)(DATA(in), ENVELOPE, status));
}

MESSAGE(Irecv, type, type, (BUFFER, ENVELOPE, request), PARAMETERS, MPI_Request *request)
{
    struct pkm_message in = INCOMING(buffer, count, type, peer, PKM_NONBLOCKING,
                                     .has_arrival = pkm_tells_arrival(comm, peer));
    return KEEP(NULL, in.stage, request, mpi()->SIZED(Irecv)(DATA(in), ENVELOPE, request));
}

MESSAGE(Recv_init, type, type, (BUFFER, ENVELOPE, request), PARAMETERS, MPI_Request *request)
{
    struct pkm_message in = INCOMING(buffer, count, type, peer, PKM_PERSISTENT);
    return KEEP(NULL, in.stage, request, mpi()->SIZED(Recv_init)(DATA(in), ENVELOPE, request));
}

/* A matched message has its one sender, whose rank does not matter here. It does not tell its
 * communicator, so a failure is raised on the world. */
static int sender_of(const MPI_Message *match)
{
    return match && *match == mpi()->no_sender ? MPI_PROC_NULL : 0;
}

MESSAGE(Mrecv, type, type, (BUFFER, match, status), BUFFER_PARAMETERS, MPI_Message *match,
        MPI_Status *status)
{
    MPI_Status own;
    MPI_Comm comm = mpi()->world;
    struct pkm_message in = INCOMING(buffer, count, type, sender_of(match), PKM_BLOCKING);
    status = status_for(&in, status, &own);
    return FINISH(NULL, in.stage, status, mpi()->SIZED(Mrecv)(DATA(in), match, status));
}

MESSAGE(Imrecv, type, type, (BUFFER, match, request), BUFFER_PARAMETERS, MPI_Message *match,
        MPI_Request *request)
{
    MPI_Comm comm = mpi()->world;
    struct pkm_message in = INCOMING(buffer, count, type, sender_of(match), PKM_NONBLOCKING);
    return KEEP(NULL, in.stage, request, mpi()->SIZED(Imrecv)(DATA(in), match, request));
}

/* ---- Both at once. With either side in a bounce buffer, there is nothing to replace. ---- */

#define TWO_BUFFERS from, from_count, from_type, receiver, send_tag, BUFFER, ENVELOPE
#define ONE_BUFFER  BUFFER, receiver, send_tag, ENVELOPE
#define BOTH_STAGED DATA(out), receiver, send_tag, DATA(in), ENVELOPE
#define TWO_BUFFERS_PARAMETERS                                                                     \
    const void *from, count_t from_count, MPI_Datatype from_type, int receiver, int send_tag,      \
        PARAMETERS
#define ONE_BUFFER_PARAMETERS                                                                      \
    BUFFER_PARAMETERS, int receiver, int send_tag, int peer, int tag, MPI_Comm comm

MESSAGE(Sendrecv, type, from_type, (TWO_BUFFERS, status), TWO_BUFFERS_PARAMETERS,
        MPI_Status *status)
{
    MPI_Status own;
    struct pkm_message out = OUTGOING(from, from_count, from_type, receiver, PKM_BLOCKING);
    struct pkm_message in = INCOMING(buffer, count, type, peer, PKM_BLOCKING);
    status = status_for(&in, status, &own);
    return FINISH(out.stage, in.stage, status, mpi()->SIZED(Sendrecv)(BOTH_STAGED, status));
}

MESSAGE(Sendrecv_replace, type, type, (ONE_BUFFER, status), ONE_BUFFER_PARAMETERS,
        MPI_Status *status)
{
    MPI_Status own;
    struct pkm_message out = OUTGOING(buffer, count, type, receiver, PKM_BLOCKING);
    struct pkm_message in = INCOMING(buffer, count, type, peer, PKM_BLOCKING);
    status = status_for(&in, status, &own);
    return FINISH(out.stage, in.stage, status,
                  out.stage || in.stage ? mpi()->SIZED(Sendrecv)(BOTH_STAGED, status)
                                        : mpi()->SIZED(Sendrecv_replace)(ONE_BUFFER, status));
}

#if PKM_HAS_MPI_4

MESSAGE(Isendrecv, type, from_type, (TWO_BUFFERS, request), TWO_BUFFERS_PARAMETERS,
        MPI_Request *request)
{
    struct pkm_message out = OUTGOING(from, from_count, from_type, receiver, PKM_NONBLOCKING);
    struct pkm_message in =
        INCOMING(buffer, count, type, peer, PKM_NONBLOCKING, .is_compound = true);
    return KEEP(out.stage, in.stage, request, mpi()->SIZED(Isendrecv)(BOTH_STAGED, request));
}

MESSAGE(Isendrecv_replace, type, type, (ONE_BUFFER, request), ONE_BUFFER_PARAMETERS,
        MPI_Request *request)
{
    struct pkm_message out = OUTGOING(buffer, count, type, receiver, PKM_NONBLOCKING);
    struct pkm_message in =
        INCOMING(buffer, count, type, peer, PKM_NONBLOCKING, .is_compound = true);
    return KEEP(out.stage, in.stage, request,
                out.stage || in.stage ? mpi()->SIZED(Isendrecv)(BOTH_STAGED, request)
                                      : mpi()->SIZED(Isendrecv_replace)(ONE_BUFFER, request));
}

#endif
