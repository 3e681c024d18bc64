/* Packing and unpacking, blocking or not. Each call tries the same three steps, from the quickest:
 * the fast path for a whole stream, the fast path for any window, and a task. */
#include "fast_path.h"
#include "request.h"

/* The arguments of the calling function. */
#define PACKING   ((struct pki_call){PKI_PACK, from, count, type, offset, packed, room})
#define UNPACKING ((struct pki_call){PKI_UNPACK, to, count, type, offset, packed, bytes})

static const pk_options on_host = {sizeof on_host, .from = {PK_MEMORY_HOST},
                                   .to = {PK_MEMORY_HOST}};

static int64_t start_task(const char *function, const struct pki_call *call,
                          const pk_options *given, pk_request **request)
{
    pk_options options;
    PKI_TRY(pki_read_options(function, given, &options));

    const bool packs = call->direction == PKI_PACK;
    struct pki_task task;
    *(packs ? &task.from : &task.to) =
        (struct pki_operand){&pki_typed_names[call->direction], (uintptr_t)call->user, call->count,
                             call->type, call->offset};
    *(packs ? &task.to : &task.from) = (struct pki_operand){
        &pki_packed_names[call->direction], (uintptr_t)call->packed, call->limit, PK_BYTE};
    PKI_TRY(pki_task_open(function, &task, &options, options.threads > 1));
    PKI_TRY(pki_start_tasks(function, &task, 1, &options, request));
    return task.bytes;
}

/* The last two steps. Returns the window's length, or a status. */
PKI_INLINE int64_t start(const char *function, struct pki_call call, const pk_options *options,
                         pk_request **request)
{
    struct pki_window window;
    if (!pki_is_host_copy(options) || !pki_find_window(call, options ? options->flags : 0, &window))
        return start_task(function,
                          &(struct pki_call){call.direction, call.user, call.count, call.type,
                                             call.offset, call.packed, call.limit},
                          options, request);
    pki_seq_copy(&window, call.direction);
    return window.bytes;
}

/* ---- Blocking. The functions for the last two steps take the caller's very arguments, so that
 * reaching them is a jump, and the first step saves no registers for them. ---- */

PKI_OUT_OF_LINE int64_t pack(const void *from, int64_t count, pk_type *type, int64_t offset,
                             void *packed, int64_t room)
{
    return start("pk_pack", PACKING, &on_host, NULL);
}

PKI_OUT_OF_LINE int64_t unpack(const void *packed, int64_t bytes, void *to, int64_t count,
                               pk_type *type, int64_t offset)
{
    return start("pk_unpack", UNPACKING, &on_host, NULL);
}

int64_t pk_pack(const void *from, int64_t count, pk_type *type, int64_t offset, void *packed,
                int64_t room)
{
    struct pki_whole_stream whole;
    if (!pki_find_whole_stream(PACKING, &whole))
        return pack(from, count, type, offset, packed, room);
    pki_copy_whole_stream(PACKING, whole);
    return whole.bytes;
}

int64_t pk_unpack(const void *packed, int64_t bytes, void *to, int64_t count, pk_type *type,
                  int64_t offset)
{
    struct pki_whole_stream whole;
    if (!pki_find_whole_stream(UNPACKING, &whole))
        return unpack(packed, bytes, to, count, type, offset);
    pki_copy_whole_stream(UNPACKING, whole);
    return whole.bytes;
}

/* ---- Nonblocking. Work on the fast path is done at once, and leaves no request. ---- */

PKI_INLINE pk_status start_request(const char *function, struct pki_call call,
                                   const pk_options *options, int64_t *actual, pk_request **request)
{
    int64_t result = pki_require_pointer(function, "request", request);
    if (result == PK_OK) {
        *request = NULL;
        result = start(function, call, options, request);
    }
    if (actual)
        *actual = pki_max(result, 0);
    return (pk_status)pki_min(result, PK_OK);
}

PKI_OUT_OF_LINE pk_status ipack(const void *from, int64_t count, pk_type *type, int64_t offset,
                                void *packed, int64_t room, const pk_options *options,
                                int64_t *actual, pk_request **request)
{
    return start_request("pk_ipack", PACKING, options, actual, request);
}

PKI_OUT_OF_LINE pk_status iunpack(const void *packed, int64_t bytes, void *to, int64_t count,
                                  pk_type *type, int64_t offset, const pk_options *options,
                                  int64_t *actual, pk_request **request)
{
    return start_request("pk_iunpack", UNPACKING, options, actual, request);
}

/* Whether the first step applies. If so, stores the outputs. */
PKI_INLINE bool accept_whole_stream(struct pki_call call, const pk_options *options,
                                    int64_t *volatile *actual, pk_request **request,
                                    struct pki_whole_stream *whole)
{
    if (!pki_asks_plain_copy(options) || !pki_is_known_on_host(options) || !PKI_USUALLY(request))
        return false;
    *request = NULL;
    if (!pki_find_whole_stream(call, whole))
        return false;
    int64_t *length = *actual;
    if (PKI_LIKELY(length))
        *length = whole->bytes;
    return true;
}

/* The last three arguments come on the stack. `volatile` leaves them there until they are needed;
 * gcc would load them all at once, and save registers to hold them. */

pk_status pk_ipack(const void *from, int64_t count, pk_type *type, int64_t offset, void *packed,
                   int64_t room, const pk_options *volatile options, int64_t *volatile actual,
                   pk_request **volatile request)
{
    struct pki_whole_stream whole;
    if (accept_whole_stream(PACKING, options, &actual, request, &whole))
        return pki_copy_whole_stream(PACKING, whole);
    return ipack(from, count, type, offset, packed, room, options, actual, request);
}

pk_status pk_iunpack(const void *packed, int64_t bytes, void *to, int64_t count, pk_type *type,
                     int64_t offset, const pk_options *volatile options, int64_t *volatile actual,
                     pk_request **volatile request)
{
    struct pki_whole_stream whole;
    if (accept_whole_stream(UNPACKING, options, &actual, request, &whole))
        return pki_copy_whole_stream(UNPACKING, whole);
    return iunpack(packed, bytes, to, count, type, offset, options, actual, request);
}
