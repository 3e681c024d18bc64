/* yaksa's packing, unpacking and requests: pk_ipack() and pk_iunpack(), with the arguments
 * translated. */
#include "info.h"

#define INLINE      static inline __attribute__((always_inline))
#define OUT_OF_LINE static __attribute__((noinline))

struct call {
    bool packs;
    void *typed, *packed;
    uintptr_t count, offset, limit;
    yaksa_type_t type;
    const struct info *info;
    yaksa_op_t op;
};

/* The arguments of the calling function. */
#define PACKING                                                                                    \
    ((struct call){true, (void *)inbuf, outbuf, incount, inoffset, max_bytes, type, info, op})
#define UNPACKING                                                                                  \
    ((struct call){false, outbuf, (void *)inbuf, outcount, outoffset, insize, type, info, op})

INLINE const pk_options *plain_options(const struct info *info)
{
    return !LIKELY(!info) && info->no_gpu
               ? &pky_on_host
               : atomic_load_explicit(&pky_default_options, memory_order_relaxed);
}

/* yaksa cuts a window back to the end of the stream, where libpack would refuse it. If count * size
 * overflows, the window means nothing, but libpack refuses the count. */
INLINE struct call clamped(struct call call)
{
    uintptr_t total = call.count * handle_of(call.type)->size;
    call.offset = call.offset < total ? call.offset : total;
    call.limit = call.limit < total - call.offset ? call.limit : total - call.offset;
    return call;
}

/* Attributes describe one address, so they say nothing of absolute displacements. Nor do they name
 * the device on which another process's memory is mapped; the driver does. */
INLINE pk_options options_of(struct call call)
{
    static const pk_op ops[] = {PK_MAX, PK_MIN, PK_SUM,  PK_PROD, PK_LAND,   PK_BAND,
                                PK_LOR, PK_BOR, PK_LXOR, PK_BXOR, PK_REPLACE};
    pk_options options = *plain_options(call.info);
    if (call.op > YAKSA_OP__REPLACE || (call.info && call.info->is_foreign))
        options.op = (pk_op)-1; /* which libpack refuses as unsupported */
    else if (call.count > 0)
        options.op = ops[call.op];
    if (options.from.kind == PK_MEMORY_ANY && call.info && call.typed && !call.info->is_mapped)
        options.from = call.info->in, options.to = call.info->out;
    return options;
}

INLINE int start(struct call call, const pk_options *options, uintptr_t *actual,
                 yaksa_request_t *request)
{
    pk_type *type = type_of(call.type);
    int64_t count = (int64_t)call.count, offset = (int64_t)call.offset, limit = (int64_t)call.limit;
    pk_status status = call.packs ? pk_ipack(call.typed, count, type, offset, call.packed, limit,
                                             options, (int64_t *)actual, (pk_request **)request)
                                  : pk_iunpack(call.packed, limit, call.typed, count, type, offset,
                                               options, (int64_t *)actual, (pk_request **)request);
    return LIKELY(status == PK_OK) ? YAKSA_SUCCESS : code_of(status);
}

/* Whether a call is a plain copy that can be passed on as it is. If so, gives its options. */
INLINE bool is_plain_copy(struct call call, const pk_options **options)
{
    if (!LIKELY(call.op == YAKSA_OP__REPLACE) || !(LIKELY(!call.info) || call.info->no_gpu) ||
        !LIKELY(call.type >= ADDRESS_HANDLES) || !LIKELY((intptr_t)call.limit >= 0))
        return false;
    *options = plain_options(call.info);
    return LIKELY(call.offset == 0) || call.offset <= call.count * handle_of(call.type)->size;
}

/* For any other. Out of line, so that a plain copy saves no registers for it. */
OUT_OF_LINE int translate(const struct call *call, uintptr_t *actual, yaksa_request_t *request)
{
    pk_options options = options_of(*call);
    return start(clamped(*call), &options, actual, request);
}

static int wait_for(pk_request *request, uintptr_t *actual)
{
    pk_status status = pk_wait(&request);
    return status == PK_OK ? YAKSA_SUCCESS : report(status, actual);
}

/* Arguments past the sixth come on the stack. `volatile` leaves them there until they are needed;
 * gcc would load them all at once, and save registers to hold them. */

int yaksa_ipack(const void *inbuf, uintptr_t incount, yaksa_type_t type, uintptr_t inoffset,
                void *outbuf, uintptr_t max_bytes, uintptr_t *volatile actual,
                yaksa_info_t volatile info, yaksa_op_t volatile op,
                yaksa_request_t *volatile request)
{
    const struct call call = PACKING;
    const pk_options *options;
    return is_plain_copy(call, &options) ? start(call, options, actual, request)
                                         : translate(&PACKING, actual, request);
}

int yaksa_iunpack(const void *inbuf, uintptr_t insize, void *outbuf, uintptr_t outcount,
                  yaksa_type_t type, uintptr_t outoffset, uintptr_t *volatile actual,
                  yaksa_info_t volatile info, yaksa_op_t volatile op,
                  yaksa_request_t *volatile request)
{
    const struct call call = UNPACKING;
    const pk_options *options;
    return is_plain_copy(call, &options) ? start(call, options, actual, request)
                                         : translate(&UNPACKING, actual, request);
}

int yaksa_pack(const void *inbuf, uintptr_t incount, yaksa_type_t type, uintptr_t inoffset,
               void *outbuf, uintptr_t max_bytes, uintptr_t *volatile actual,
               yaksa_info_t volatile info, yaksa_op_t volatile op)
{
    const struct call call = PACKING;
    const pk_options *options;
    pk_request *request;
    yaksa_request_t *out = (yaksa_request_t *)&request;
    int code = is_plain_copy(call, &options) ? start(call, options, actual, out)
                                             : translate(&PACKING, actual, out);
    return LIKELY(!request) ? code : wait_for(request, actual);
}

int yaksa_unpack(const void *inbuf, uintptr_t insize, void *outbuf, uintptr_t outcount,
                 yaksa_type_t type, uintptr_t outoffset, uintptr_t *volatile actual,
                 yaksa_info_t volatile info, yaksa_op_t volatile op)
{
    const struct call call = UNPACKING;
    const pk_options *options;
    pk_request *request;
    yaksa_request_t *out = (yaksa_request_t *)&request;
    int code = is_plain_copy(call, &options) ? start(call, options, actual, out)
                                             : translate(&UNPACKING, actual, out);
    return LIKELY(!request) ? code : wait_for(request, actual);
}

/* ---- Requests. Host work is finished at once, and gives the null one. ---- */

int yaksa_request_test(yaksa_request_t request, int *completed)
{
    if (!completed)
        return YAKSA_ERR__INTERNAL;
    pk_request *pending = (pk_request *)request;
    pk_status status = pk_test(&pending);
    *completed = !pending;
    return code_of(status);
}

int yaksa_request_wait(yaksa_request_t request)
{
    pk_request *pending = (pk_request *)request;
    return code_of(pk_wait(&pending));
}

/* ---- CUDA streams. With no memory that a device may be using, yaksa copies at once. ---- */

static bool may_be_on_device(const void *base, int64_t count, pk_type *type)
{
    pk_memory memory;
    return pk_memory_of(base, count, type, &memory) != PK_OK ||
           (memory.kind != PK_MEMORY_HOST && memory.kind != PK_MEMORY_PINNED);
}

static int enqueue(struct call call, uintptr_t *actual, void *const *stream)
{
    call = clamped(call);
    int64_t count = (int64_t)call.count, offset = (int64_t)call.offset, limit = (int64_t)call.limit;
    pk_type *type = type_of(call.type);
    if (plain_options(call.info) == &pky_on_host || pk_gpu() != PK_GPU_DRIVER_LOADED ||
        call.op > YAKSA_OP__REPLACE ||
        !(may_be_on_device(call.typed, count, type) ||
          may_be_on_device(call.packed, limit, PK_BYTE))) {
        pk_request *request;
        int code = translate(&call, actual, (yaksa_request_t *)&request);
        return request ? wait_for(request, actual) : code;
    }
    if (!stream)
        return report(PK_ERR_ARGUMENT, actual);
    pk_job job = call.packs
                     ? (pk_job){call.typed, count, type, offset, call.packed, limit, PK_BYTE}
                     : (pk_job){call.packed, limit, PK_BYTE, 0, call.typed, count, type, offset};
    pk_options options = options_of(call);
    return code_of(pk_enqueue(&job, 1, &options, (int64_t *)actual, *stream));
}

int yaksa_pack_stream(const void *inbuf, uintptr_t incount, yaksa_type_t type, uintptr_t inoffset,
                      void *outbuf, uintptr_t max_bytes, uintptr_t *actual, yaksa_info_t info,
                      yaksa_op_t op, void *stream)
{
    return enqueue(PACKING, actual, stream);
}

int yaksa_unpack_stream(const void *inbuf, uintptr_t insize, void *outbuf, uintptr_t outcount,
                        yaksa_type_t type, uintptr_t outoffset, uintptr_t *actual,
                        yaksa_info_t info, yaksa_op_t op, void *stream)
{
    return enqueue(UNPACKING, actual, stream);
}
