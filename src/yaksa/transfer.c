/* yaksa's packing, unpacking and requests. */
#include <stdbool.h>

#include "handle.h"

#define LIKELY(condition) __builtin_expect(!!(condition), 1)

/* The part of a stream to move. */
struct window {
    int64_t offset, bytes;
};

/* Keeps the window inside the stream, and ends it on a whole element. If count * size overflows,
 * the window means nothing, but libpack refuses the count. */
static struct window window_of(const struct handle *handle, uintptr_t count, uintptr_t offset,
                               uintptr_t limit)
{
    uintptr_t total = count * handle->size;
    if (offset >= total)
        return (struct window){0, 0};
    if (limit >= total - offset)
        return (struct window){(int64_t)offset, (int64_t)(total - offset)};
    int64_t end = pk_type_element_start(handle->type, (int64_t)(offset + limit));
    return (struct window){(int64_t)offset, end > (int64_t)offset ? end - (int64_t)offset : 0};
}

static inline int report(int64_t moved, uintptr_t *actual)
{
    if (LIKELY(moved >= 0) && LIKELY(actual)) {
        *actual = (uintptr_t)moved;
        return YAKSA_SUCCESS;
    }
    if (actual)
        *actual = 0;
    return code_of(moved);
}

/* The common call copies all of a derived type's stream, so its window needs no cutting. */
static inline bool copies_whole(yaksa_type_t type, uintptr_t count, uintptr_t offset,
                                uintptr_t limit, yaksa_op_t op)
{
    return LIKELY(op == YAKSA_OP__REPLACE) && LIKELY(offset == 0) &&
           LIKELY(type >= ADDRESS_HANDLES) && LIKELY((intptr_t)limit >= 0) &&
           LIKELY(count * handle_of(type)->size <= limit);
}

/* These two are out of line, so that the common call saves no registers for them. */

static __attribute__((noinline)) int pack_window(const void *inbuf, uintptr_t incount,
                                                 yaksa_type_t type, uintptr_t inoffset,
                                                 void *outbuf, uintptr_t max_bytes,
                                                 uintptr_t *actual, yaksa_op_t op)
{
    if (op != YAKSA_OP__REPLACE)
        return report(PK_ERR_UNSUPPORTED, actual);
    const struct handle *handle = handle_of(type);
    struct window window = window_of(handle, incount, inoffset, max_bytes);
    return report(
        pk_pack(inbuf, (int64_t)incount, handle->type, window.offset, outbuf, window.bytes),
        actual);
}

static __attribute__((noinline)) int unpack_window(const void *inbuf, uintptr_t insize,
                                                   void *outbuf, uintptr_t outcount,
                                                   yaksa_type_t type, uintptr_t outoffset,
                                                   uintptr_t *actual, yaksa_op_t op)
{
    if (op != YAKSA_OP__REPLACE)
        return report(PK_ERR_UNSUPPORTED, actual);
    const struct handle *handle = handle_of(type);
    struct window window = window_of(handle, outcount, outoffset, insize);
    return report(
        pk_unpack(inbuf, window.bytes, outbuf, (int64_t)outcount, handle->type, window.offset),
        actual);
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
