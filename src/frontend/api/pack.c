/* Packing and unpacking, blocking or not. Each call first tries its type's routine, then the fast
 * path for a whole stream, then that for any window, and last a task. */
#include "fast_path.h"
#include "request.h"

/* These bundle the enclosing function's parameters, by name. */
#define PACKING   ((struct pki_call){PKI_PACK, from, count, type, offset, packed, room})
#define UNPACKING ((struct pki_call){PKI_UNPACK, to, count, type, offset, packed, bytes})

static const pk_options on_host = {sizeof on_host, .from = {PK_MEMORY_HOST},
                                   .to = {PK_MEMORY_HOST}};

/* Swaps a whole stream in host memory, and gives its length. 0 if the call needs a task. */
static int64_t try_swap(const struct pki_call *call, const pk_options *options)
{
    struct pki_window window;
    if (!options || !pki_is_host_copy(options, PKI_KNOWN_FLAGS) || !pki_asks_swap(options) ||
        !pki_prepare_window(*call, 0, &window) ||
        window.bytes < call->count * pki_object(call->type)->size ||
        !pki_seq_swap_period(call->type))
        return 0;
    pki_seq_swap(window, call->direction, call->type);
    return window.bytes;
}

PKI_OUT_OF_LINE int64_t start_task(const char *function, const struct pki_call *call,
                                   const pk_options *given, pk_request **request)
{
    int64_t swapped = try_swap(call, given);
    if (swapped > 0)
        return swapped;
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

/* For a short whole stream. False, with the call counted, if the type has no routine for it. */
static bool try_routine(const struct pki_call *call)
{
    const struct pki_routine *routine = pki_attached(&call->type->routines[call->direction]);
    if (!routine)
        pki_count_short_call(pki_object(call->type), call->count, call->direction);
    if (!routine || routine->count != call->count)
        return false;
    bool packs = call->direction == PKI_PACK;
    routine->blocking(packs ? call->packed : call->user, packs ? call->user : call->packed);
    return true;
}

/* Copies a window on the fast path, or else starts a task. Returns its length, or a status. */
PKI_INLINE int64_t move_window(const char *function, const struct pki_call *call,
                               const pk_options *options, pk_request **request)
{
    struct pki_window window;
    if (!pki_is_host_copy(options, PKI_PLAIN_FLAGS) ||
        !pki_prepare_window(*call, options ? options->flags : 0, &window))
        return start_task(function, call, options, request);
    bool is_short_stream = window.bytes <= PKI_MOST_ROUTINE_BYTES && pki_is_derived(call->type) &&
                           window.bytes == call->count * call->type->size;
    if (!is_short_stream || !try_routine(call))
        pki_seq_copy(&window, call->direction);
    return window.bytes;
}

/* ---- Blocking ---- */

/* Out of line, so that the call for a whole stream saves no registers for it. */
PKI_OUT_OF_LINE int64_t move_on_host(const char *function, const struct pki_call *call)
{
    return move_window(function, call, &on_host, NULL);
}

/* Each *_by_kernels() takes its public function's own parameters, so that a call which has a
 * routine saves no registers for them. */

PKI_AS_DECLARED int64_t pack_by_kernels(const void *from, int64_t count, pk_type *type,
                                        int64_t offset, void *packed, int64_t room)
{
    struct pki_whole_stream whole;
    if (!pki_find_whole_stream(PACKING, &whole))
        return move_on_host("pk_pack", &PACKING);
    pki_copy_whole_stream(PACKING, whole);
    return whole.bytes;
}

PKI_AS_DECLARED int64_t unpack_by_kernels(const void *packed, int64_t bytes, void *to,
                                          int64_t count, pk_type *type, int64_t offset)
{
    struct pki_whole_stream whole;
    if (!pki_find_whole_stream(UNPACKING, &whole))
        return move_on_host("pk_unpack", &UNPACKING);
    pki_copy_whole_stream(UNPACKING, whole);
    return whole.bytes;
}

int64_t pk_pack(const void *from, int64_t count, pk_type *type, int64_t offset, void *packed,
                int64_t room)
{
    const struct pki_routine *routine = pki_routine_for(PACKING);
    return routine ? routine->blocking(packed, from)
                   : pack_by_kernels(from, count, type, offset, packed, room);
}

int64_t pk_unpack(const void *packed, int64_t bytes, void *to, int64_t count, pk_type *type,
                  int64_t offset)
{
    const struct pki_routine *routine = pki_routine_for(UNPACKING);
    return routine ? routine->blocking(to, packed)
                   : unpack_by_kernels(packed, bytes, to, count, type, offset);
}

/* ---- Nonblocking. Work on the fast path is done at once, and leaves no request. ---- */

PKI_OUT_OF_LINE pk_status move_anywhere(const char *function, const struct pki_call *call,
                                        const pk_options *options, int64_t *actual,
                                        pk_request **request)
{
    if (request)
        *request = NULL;
    int64_t result = request ? move_window(function, call, options, request)
                             : pki_require_pointer(function, "request", request);
    if (actual)
        *actual = pki_max(result, 0);
    return (pk_status)pki_min(result, PK_OK);
}

/* Whether a whole stream may be moved at once. If so, stores the outputs.
 *
 * These three arguments come on the stack. `volatile` leaves them there until they are needed; gcc
 * would load them all at once, and save registers to hold them. */
PKI_INLINE bool accept(int64_t bytes, const pk_options *volatile *given, int64_t *volatile *actual,
                       pk_request **volatile *request)
{
    const pk_options *options = *given;
    if (!pki_asks_copy(options, PKI_PLAIN_FLAGS) || !pki_is_known_on_host(options))
        return false;
    pk_request **handle = *request;
    if (!PKI_USUALLY(handle))
        return false;
    *handle = NULL;
    int64_t *length = *actual;
    if (PKI_LIKELY(length))
        *length = bytes;
    return true;
}

PKI_AS_DECLARED pk_status ipack_by_kernels(const void *from, int64_t count, pk_type *type,
                                           int64_t offset, void *packed, int64_t room,
                                           const pk_options *volatile options,
                                           int64_t *volatile actual, pk_request **volatile request)
{
    struct pki_whole_stream whole;
    if (!pki_find_whole_stream(PACKING, &whole) ||
        !accept(whole.bytes, &options, &actual, &request))
        return move_anywhere("pk_ipack", &PACKING, options, actual, request);
    return pki_copy_whole_stream(PACKING, whole);
}

PKI_AS_DECLARED pk_status iunpack_by_kernels(const void *packed, int64_t bytes, void *to,
                                             int64_t count, pk_type *type, int64_t offset,
                                             const pk_options *volatile options,
                                             int64_t *volatile actual,
                                             pk_request **volatile request)
{
    struct pki_whole_stream whole;
    if (!pki_find_whole_stream(UNPACKING, &whole) ||
        !accept(whole.bytes, &options, &actual, &request))
        return move_anywhere("pk_iunpack", &UNPACKING, options, actual, request);
    return pki_copy_whole_stream(UNPACKING, whole);
}

pk_status pk_ipack(const void *from, int64_t count, pk_type *type, int64_t offset, void *packed,
                   int64_t room, const pk_options *volatile options, int64_t *volatile actual,
                   pk_request **volatile request)
{
    const struct pki_routine *routine = pki_routine_for(PACKING);
    if (routine && accept(routine->bytes, &options, &actual, &request))
        return routine->nonblocking(packed, from);
    return ipack_by_kernels(from, count, type, offset, packed, room, options, actual, request);
}

pk_status pk_iunpack(const void *packed, int64_t bytes, void *to, int64_t count, pk_type *type,
                     int64_t offset, const pk_options *volatile options, int64_t *volatile actual,
                     pk_request **volatile request)
{
    const struct pki_routine *routine = pki_routine_for(UNPACKING);
    if (routine && accept(routine->bytes, &options, &actual, &request))
        return routine->nonblocking(to, packed);
    return iunpack_by_kernels(packed, bytes, to, count, type, offset, options, actual, request);
}
