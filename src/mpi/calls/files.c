/* Reads and writes, in one form of count. Their memory side is staged: neither MPI's file layer
 * moves it through a hook. */
#include "file_view.h"
#include "mpi/staging/message.h"
#include "mpi/staging/pending.h"
#include "mpi/staging/proxy.h"

/* To ask for a file's size may take a message to a server. It saves a pass over the data. */
enum { LEAST_BYTES_TO_ASK_SIZE = 1 << 20 };

static struct pkm_message access_of(struct pkm_call call, MPI_File file, MPI_Offset start,
                                    struct pkm_message access, enum pkm_flow flow)
{
    if (pkm_is_uneventful(access.type, PKM_FILE))
        return access;
    if (!file || file == mpi()->no_file) {
        pkm_note(call.name, PKM_BAD_ARGUMENT, 0);
        return access;
    }
    int64_t bytes = pkm_bytes_in(access.type, access.count);
    struct pkm_view view = pkm_view_of(file);
    if (!view.is_native) {
        pkm_note(call.name, PKM_CONVERTED, bytes);
        return access;
    }
    call.is_never_short = flow == PKM_IN && call.timing == PKM_BLOCKING &&
                          bytes >= LEAST_BYTES_TO_ASK_SIZE &&
                          pkm_file_holds(file, &view, start, bytes);
    pkm_stage_message(&call, &access, 0, flow);
    return access;
}

/* ROMIO, the file layer of MPICH, does all of a split collective in its first half. */
static enum pkm_timing split_timing(void)
{
    return mpi()->is_open_mpi ? PKM_NONBLOCKING : PKM_BLOCKING;
}

/* Of an independent nonblocking access, if it is staged. A read is done at once, since the program
 * may free its request. So is a write under ROMIO, as it is unstaged: contiguous data would go to
 * POSIX's AIO, which not every call can complete. */
static enum pkm_timing independent_timing(enum pkm_flow flow)
{
    return mpi()->is_open_mpi && flow == PKM_OUT ? PKM_NONBLOCKING : PKM_BLOCKING;
}

static int end_at_once(struct pkm_stage *out, struct pkm_stage *in, const MPI_Status *status,
                       MPI_Request *request, int result)
{
    result = pkm_finish(out, in, status, result);
    if (result == MPI_SUCCESS)
        pkm_make_complete_request(status, request);
    return result;
}

/* A file has one split collective at a time. Open MPI's handles of both kinds are addresses. */
static MPI_Request as_request(MPI_File file)
{
    return (MPI_Request)(uintptr_t)file;
}

static int end_first_half(struct pkm_stage *out, struct pkm_stage *in, MPI_File file, int result)
{
    if (split_timing() == PKM_BLOCKING || result != MPI_SUCCESS)
        return pkm_finish(out, in, NULL, result);
    pkm_free_own_types(out);
    pkm_free_own_types(in);
    if (out || in)
        pkm_add_pending(as_request(file), out, in);
    return result;
}

#define STAGES(flow)       (flow) == PKM_OUT ? access.stage : NULL, (flow) == PKM_IN ? access.stage : NULL
#define ASK_MPI(name, ...) UNLESS_FAILED(access.stage, NULL, mpi()->SIZED(name)(__VA_ARGS__))
#define OPEN_ACCESS(flow, start, ...)                                                              \
    struct pkm_message access =                                                                    \
        access_of((struct pkm_call){__func__, {.file = file}, PKM_FILE, __VA_ARGS__}, file, start, \
                  (struct pkm_message){(void *)buffer, count, type}, flow)

/* Each defines a call from the verb and the rest of its name. `place` is the arguments before the
 * buffer, and what follows is their parameters and the buffer's. */
#define BLOCKING(verb, rest, flow, start, place, ...)                                              \
    INTERCEPT(SIZED(File_##verb##rest))                                                            \
    (__VA_ARGS__, count_t count, MPI_Datatype type, MPI_Status * status)                           \
    {                                                                                              \
        OPEN_ACCESS(flow, start, PKM_BLOCKING);                                                    \
        return pkm_finish(STAGES(flow), status,                                                    \
                          ASK_MPI(File_##verb##rest, SPREAD place, DATA(access), status));         \
    }

#define NONBLOCKING(timing, verb, rest, flow, start, place, ...)                                   \
    INTERCEPT(SIZED(File_i##verb##rest))                                                           \
    (__VA_ARGS__, count_t count, MPI_Datatype type, MPI_Request * request)                         \
    {                                                                                              \
        MPI_Status own = {0};                                                                      \
        OPEN_ACCESS(flow, start, timing);                                                          \
        if (access.stage && (timing) == PKM_BLOCKING && request)                                   \
            return end_at_once(STAGES(flow), &own, request,                                        \
                               ASK_MPI(File_##verb##rest, SPREAD place, DATA(access), &own));      \
        return pkm_keep(STAGES(flow), request,                                                     \
                        ASK_MPI(File_i##verb##rest, SPREAD place, DATA(access), request));         \
    }

#define INDEPENDENT(verb, rest, flow, ...)                                                         \
    BLOCKING(verb, rest, flow, __VA_ARGS__)                                                        \
    NONBLOCKING(independent_timing(flow), verb, rest, flow, __VA_ARGS__)
#define COLLECTIVE(...) BLOCKING(__VA_ARGS__) NONBLOCKING(PKM_NONBLOCKING, __VA_ARGS__)

#define SPLIT(verb, rest, flow, start, place, ...)                                                 \
    INTERCEPT(SIZED(File_##verb##rest##_begin))(__VA_ARGS__, count_t count, MPI_Datatype type)     \
    {                                                                                              \
        OPEN_ACCESS(flow, start, split_timing(), .is_compound = true);                             \
        return end_first_half(STAGES(flow), file,                                                  \
                              ASK_MPI(File_##verb##rest##_begin, SPREAD place, DATA(access)));     \
    }

#define AT_POINTER(form, verb, rest, flow, buffer)                                                 \
    form(verb, rest, flow, PKM_AT_POINTER, (file), MPI_File file, buffer)
#define AT_SHARED(form, verb, rest, flow, buffer)                                                  \
    form(verb, rest, flow, PKM_AT_SHARED_POINTER, (file), MPI_File file, buffer)
#define AT_OFFSET(form, verb, rest, flow, buffer)                                                  \
    form(verb, rest, flow, offset, (file, offset), MPI_File file, MPI_Offset offset, buffer)

/* clang-format off */
#define ACCESSES(verb, flow, buffer)                                                               \
    AT_POINTER(INDEPENDENT, verb, , flow, buffer)                                                  \
    AT_SHARED(INDEPENDENT, verb, _shared, flow, buffer)                                            \
    AT_OFFSET(INDEPENDENT, verb, _at, flow, buffer)                                                \
    AT_POINTER(COLLECTIVE, verb, _all, flow, buffer)                                               \
    AT_OFFSET(COLLECTIVE, verb, _at_all, flow, buffer)                                             \
    AT_SHARED(BLOCKING, verb, _ordered, flow, buffer)                                              \
    AT_SHARED(SPLIT, verb, _ordered, flow, buffer)                                                 \
    AT_POINTER(SPLIT, verb, _all, flow, buffer)                                                    \
    AT_OFFSET(SPLIT, verb, _at_all, flow, buffer)
/* clang-format on */

ACCESSES(read, PKM_IN, void *buffer)
ACCESSES(write, PKM_OUT, const void *buffer)

#ifndef PKM_LARGE_FORM

#define SECOND_HALF(name, buffer_parameter)                                                        \
    INTERCEPT(name)(MPI_File file, buffer_parameter, MPI_Status * status)                          \
    {                                                                                              \
        uint64_t ticket = pkm_take_ticket();                                                       \
        int result = mpi()->name(file, buffer, status);                                            \
        if (split_timing() == PKM_BLOCKING)                                                        \
            return result;                                                                         \
        struct pkm_failure failure =                                                               \
            pkm_review(&(MPI_Request){as_request(file)}, &mpi()->no_request, 1, ticket,            \
                       (struct pkm_findings){0});                                                  \
        return failure.is_found ? pkm_raise(failure.owner) : result;                               \
    }

#define SECOND_HALVES(verb, buffer)                                                                \
    SECOND_HALF(File_##verb##_all_end, buffer)                                                     \
    SECOND_HALF(File_##verb##_ordered_end, buffer)                                                 \
    SECOND_HALF(File_##verb##_at_all_end, buffer)

SECOND_HALVES(read, void *buffer)
SECOND_HALVES(write, const void *buffer)

#endif
