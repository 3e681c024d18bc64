/* Moves data that a pk_type describes, after checking the type against the array that holds it.
 * counted.f90.in declares the entry points, once for each kind of `count`. */
#include "array.h"

struct typed {
    const CFI_cdesc_t *buffer;
    int64_t count;
    pk_type *type;
};

/* Whether the data of some copies lies in the first `bytes` of a buffer. */
static bool lies_within(struct typed data, int64_t bytes)
{
    int64_t extent, low, length, reach, high;
    pk_type_extent(data.type, NULL, &extent);
    pk_type_true_extent(data.type, &low, &length);
    high = low + length;
    int64_t *moved = extent < 0 ? &low : &high;
    return !__builtin_mul_overflow(data.count - 1, extent, &reach) &&
           !__builtin_add_overflow(*moved, reach, moved) && low >= 0 && high <= bytes;
}

/* Whether the array is contiguous and not a component such as p%x, which gfortran passes wrongly to
 * BIND(C). A component of one element counts as contiguous, but its stride gives it away. */
static bool is_plain(const struct pkf_array *array)
{
    const CFI_cdesc_t *given = array->descriptor;
    return array->is_contiguous && (given->rank == 0 || array->bytes == 0 ||
                                    given->dim[0].sm == (CFI_index_t)given->elem_len);
}

/* Gives the length of the stream. A scalar stands for its address, so nothing bounds the type. */
static bool open_typed(struct pkf_call call, const char *name, struct typed data, int64_t *bytes)
{
    struct pkf_array array;
    if (!data.type)
        return PKF_REFUSE(call, "the type of %s was never made, or has been released", name);
    int64_t size = pk_type_size(data.type);
    if (!pkf_succeeded(call, size) || !pkf_open_array(call, name, data.buffer, &array))
        return false;
    if (data.count < 0 || __builtin_mul_overflow(data.count, size, bytes)) {
        pkf_fail(call, data.count < 0 ? PK_ERR_ARGUMENT : PK_ERR_OVERFLOW,
                 "%s cannot have a count of %" PRId64, name, data.count);
        return false;
    }
    if (!is_plain(&array))
        return PKF_REFUSE(call,
                          "%s is not contiguous; with a type, pass a whole array or the element "
                          "from which the type counts",
                          name);
    if (data.buffer->rank > 0 && *bytes > 0 && !lies_within(data, array.bytes))
        return PKF_REFUSE(call,
                          "with a count of %" PRId64 " the type reaches outside %s, which has "
                          "%" PRId64 " bytes",
                          data.count, name, array.bytes);
    return true;
}

static bool open_packed(struct pkf_call call, const CFI_cdesc_t *given, int64_t least_bytes,
                        struct pkf_array *packed)
{
    if (!pkf_open_array(call, "packed", given, packed))
        return false;
    if (!is_plain(packed))
        return PKF_REFUSE(call, "packed is not contiguous");
    if (packed->bytes < least_bytes)
        return PKF_REFUSE(call,
                          "packed has %" PRId64 " bytes, but the stream has %" PRId64
                          "; to move a part of it, give an offset",
                          packed->bytes, least_bytes);
    return true;
}

/* The optional arguments. A call without a request blocks. */
struct extras {
    const int64_t *offset;
    const pk_options *options;
    int64_t *bytes;
    pk_request **request;
};

static int64_t start(bool packs, struct typed user, const struct pkf_array *packed,
                     struct extras extras)
{
    void *base = user.buffer->base_addr, *stream = packed->descriptor->base_addr;
    int64_t offset = extras.offset ? *extras.offset : 0, room = packed->bytes, moved;
    if (!extras.options && !extras.request)
        return packs ? pk_pack(base, user.count, user.type, offset, stream, room)
                     : pk_unpack(stream, room, base, user.count, user.type, offset);

    pk_request *own, **request = extras.request ? extras.request : &own;
    pk_status status = packs ? pk_ipack(base, user.count, user.type, offset, stream, room,
                                        extras.options, &moved, request)
                             : pk_iunpack(stream, room, base, user.count, user.type, offset,
                                          extras.options, &moved, request);
    if (status == PK_OK && !extras.request)
        status = pk_wait(&own);
    return status == PK_OK ? moved : status;
}

/* Only a caller who gives an offset expects a window, so any other must have room for it all. */
static void move(struct pkf_call call, bool packs, struct typed user, const CFI_cdesc_t *given,
                 struct extras extras)
{
    struct pkf_array packed;
    int64_t bytes;
    if (extras.bytes)
        *extras.bytes = 0;
    if (extras.request)
        *extras.request = NULL;
    if (!open_typed(call, packs ? "from" : "to", user, &bytes) ||
        !open_packed(call, given, extras.offset ? 0 : bytes, &packed))
        return;
    bytes = start(packs, user, &packed, extras);
    if (pkf_succeeded(call, bytes) && extras.bytes)
        *extras.bytes = bytes;
}

static void copy(struct pkf_call call, struct typed from, struct typed to)
{
    int64_t bytes;
    if (open_typed(call, "from", from, &bytes) && open_typed(call, "to", to, &bytes))
        pkf_succeeded(call, pk_copy(from.buffer->base_addr, from.count, from.type,
                                    to.buffer->base_addr, to.count, to.type));
}

/* ---- Called from Fortran ----
 *
 * They only forward. Fortran cannot do that for them: gfortran copies some arrays on their way
 * into a procedure that is not BIND(C). */

/* NOLINTBEGIN(bugprone-macro-parentheses): the parameter is a type */
#define ENTRY_POINTS(bits, count_type)                                                             \
    void pkf_pack_##bits(const CFI_cdesc_t *from, count_type count, pk_type *const *type,          \
                         const CFI_cdesc_t *packed, const int64_t *offset,                         \
                         const pk_options *options, int64_t *bytes, int *stat)                     \
    {                                                                                              \
        move(pkf_begin("pk_pack", stat), true, (struct typed){from, count, *type}, packed,         \
             (struct extras){offset, options, bytes});                                             \
    }                                                                                              \
    void pkf_unpack_##bits(const CFI_cdesc_t *packed, const CFI_cdesc_t *to, count_type count,     \
                           pk_type *const *type, const int64_t *offset, const pk_options *options, \
                           int64_t *bytes, int *stat)                                              \
    {                                                                                              \
        move(pkf_begin("pk_unpack", stat), false, (struct typed){to, count, *type}, packed,        \
             (struct extras){offset, options, bytes});                                             \
    }                                                                                              \
    void pkf_ipack_##bits(const CFI_cdesc_t *from, count_type count, pk_type *const *type,         \
                          const CFI_cdesc_t *packed, pk_request **request, const int64_t *offset,  \
                          const pk_options *options, int64_t *bytes, int *stat)                    \
    {                                                                                              \
        move(pkf_begin("pk_ipack", stat), true, (struct typed){from, count, *type}, packed,        \
             (struct extras){offset, options, bytes, request});                                    \
    }                                                                                              \
    void pkf_iunpack_##bits(const CFI_cdesc_t *packed, const CFI_cdesc_t *to, count_type count,    \
                            pk_type *const *type, pk_request **request, const int64_t *offset,     \
                            const pk_options *options, int64_t *bytes, int *stat)                  \
    {                                                                                              \
        move(pkf_begin("pk_iunpack", stat), false, (struct typed){to, count, *type}, packed,       \
             (struct extras){offset, options, bytes, request});                                    \
    }                                                                                              \
    void pkf_copy_##bits(const CFI_cdesc_t *from, count_type from_count,                           \
                         pk_type *const *from_type, const CFI_cdesc_t *to, count_type to_count,    \
                         pk_type *const *to_type, int *stat)                                       \
    {                                                                                              \
        copy(pkf_begin("pk_copy", stat), (struct typed){from, from_count, *from_type},             \
             (struct typed){to, to_count, *to_type});                                              \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

ENTRY_POINTS(32, int32_t)
ENTRY_POINTS(64, int64_t)
