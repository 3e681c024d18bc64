/* yaksa's packing, unpacking and requests. */
#include <stdbool.h>

#include "handle.h"

/* The common call copies all of a derived type's stream, so its window needs no cutting. */
static inline bool copies_whole(yaksa_type_t type, uintptr_t count, uintptr_t offset,
                                uintptr_t limit, yaksa_op_t op)
{
    return LIKELY(op == YAKSA_OP__REPLACE) && LIKELY(offset == 0) &&
           LIKELY(type >= ADDRESS_HANDLES) && LIKELY((intptr_t)limit >= 0) &&
           LIKELY(count * handle_of(type)->size <= limit);
}

/* Any other call. */
struct transfer {
    bool packs;
    void *typed, *packed;
    uintptr_t count, offset, limit;
    yaksa_type_t type;
    yaksa_op_t op;
};

/* The arguments of the calling function. */
#define PACKING                                                                                    \
    (struct transfer)                                                                              \
    {                                                                                              \
        true, (void *)inbuf, outbuf, incount, inoffset, max_bytes, type, op                        \
    }
#define UNPACKING                                                                                  \
    (struct transfer)                                                                              \
    {                                                                                              \
        false, outbuf, (void *)inbuf, outcount, outoffset, insize, type, op                        \
    }

static int64_t reduce(struct transfer t, pk_type *type, int64_t offset, int64_t bytes)
{
    static const pk_op ops[YAKSA_OP__REPLACE] = {PK_MAX,  PK_MIN, PK_SUM, PK_PROD, PK_LAND,
                                                 PK_BAND, PK_LOR, PK_BOR, PK_LXOR, PK_BXOR};
    if (t.op > YAKSA_OP__REPLACE)
        return PK_ERR_UNSUPPORTED;
    const pk_options options = {.size = sizeof options, .op = ops[t.op]};
    int64_t count = (int64_t)t.count, moved;
    pk_request *request;
    pk_status status =
        t.packs
            ? pk_ipack(t.typed, count, type, offset, t.packed, bytes, &options, &moved, &request)
            : pk_iunpack(t.packed, bytes, t.typed, count, type, offset, &options, &moved, &request);
    if (status == PK_OK)
        status = pk_wait(&request);
    return status == PK_OK ? moved : status;
}

/* Keeps the window inside the stream, and ends it on a whole element. If count * size overflows,
 * the window means nothing, but libpack refuses the count. */
static inline int64_t move_window(struct transfer t)
{
    const struct handle *handle = handle_of(t.type);
    uintptr_t total = t.count * handle->size, start = t.offset < total ? t.offset : total;
    int64_t offset = (int64_t)start, bytes = (int64_t)(total - start);
    if (t.limit < total - start) {
        int64_t end = pk_type_element_start(handle->type, (int64_t)(start + t.limit));
        bytes = end > offset ? end - offset : 0;
    }

    if (t.op != YAKSA_OP__REPLACE && t.count > 0)
        return reduce(t, handle->type, offset, bytes);
    return t.packs ? pk_pack(t.typed, (int64_t)t.count, handle->type, offset, t.packed, bytes)
                   : pk_unpack(t.packed, bytes, t.typed, (int64_t)t.count, handle->type, offset);
}

/* These two are out of line, so that the common call saves no registers for them. */

static __attribute__((noinline)) int pack_window(const void *inbuf, uintptr_t incount,
                                                 yaksa_type_t type, uintptr_t inoffset,
                                                 void *outbuf, uintptr_t max_bytes,
                                                 uintptr_t *actual, yaksa_op_t op)
{
    return report(move_window(PACKING), actual);
}

static __attribute__((noinline)) int unpack_window(const void *inbuf, uintptr_t insize,
                                                   void *outbuf, uintptr_t outcount,
                                                   yaksa_type_t type, uintptr_t outoffset,
                                                   uintptr_t *actual, yaksa_op_t op)
{
    return report(move_window(UNPACKING), actual);
}

int yaksa_pack(const void *inbuf, uintptr_t incount, yaksa_type_t type, uintptr_t inoffset,
               void *outbuf, uintptr_t max_bytes, uintptr_t *actual, yaksa_info_t info,
               yaksa_op_t op)
{
    if (!copies_whole(type, incount, inoffset, max_bytes, op))
        return pack_window(inbuf, incount, type, inoffset, outbuf, max_bytes, actual, op);
    return report(
        pk_pack(inbuf, (int64_t)incount, handle_of(type)->type, 0, outbuf, (int64_t)max_bytes),
        actual);
}

int yaksa_unpack(const void *inbuf, uintptr_t insize, void *outbuf, uintptr_t outcount,
                 yaksa_type_t type, uintptr_t outoffset, uintptr_t *actual, yaksa_info_t info,
                 yaksa_op_t op)
{
    if (!copies_whole(type, outcount, outoffset, insize, op))
        return unpack_window(inbuf, insize, outbuf, outcount, type, outoffset, actual, op);
    return report(
        pk_unpack(inbuf, (int64_t)insize, outbuf, (int64_t)outcount, handle_of(type)->type, 0),
        actual);
}

/* yaksa finishes host work before these return, and gives the null request. */

int yaksa_ipack(const void *inbuf, uintptr_t incount, yaksa_type_t type, uintptr_t inoffset,
                void *outbuf, uintptr_t max_bytes, uintptr_t *actual, yaksa_info_t info,
                yaksa_op_t op, yaksa_request_t *request)
{
    if (!request)
        return report(PK_ERR_ARGUMENT, actual);
    *request = YAKSA_REQUEST__NULL;
    return yaksa_pack(inbuf, incount, type, inoffset, outbuf, max_bytes, actual, info, op);
}

int yaksa_iunpack(const void *inbuf, uintptr_t insize, void *outbuf, uintptr_t outcount,
                  yaksa_type_t type, uintptr_t outoffset, uintptr_t *actual, yaksa_info_t info,
                  yaksa_op_t op, yaksa_request_t *request)
{
    if (!request)
        return report(PK_ERR_ARGUMENT, actual);
    *request = YAKSA_REQUEST__NULL;
    return yaksa_unpack(inbuf, insize, outbuf, outcount, type, outoffset, actual, info, op);
}

/* With no device buffer involved, yaksa ignores the stream and copies at once. */

int yaksa_pack_stream(const void *inbuf, uintptr_t incount, yaksa_type_t type, uintptr_t inoffset,
                      void *outbuf, uintptr_t max_bytes, uintptr_t *actual, yaksa_info_t info,
                      yaksa_op_t op, void *stream)
{
    return yaksa_pack(inbuf, incount, type, inoffset, outbuf, max_bytes, actual, info, op);
}

int yaksa_unpack_stream(const void *inbuf, uintptr_t insize, void *outbuf, uintptr_t outcount,
                        yaksa_type_t type, uintptr_t outoffset, uintptr_t *actual,
                        yaksa_info_t info, yaksa_op_t op, void *stream)
{
    return yaksa_unpack(inbuf, insize, outbuf, outcount, type, outoffset, actual, info, op);
}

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
