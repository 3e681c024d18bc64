#include "buffer.h"

#include "device_pool.h"
#include "loans.h"
#include "region.h"

/* A shorter transfer, or a sparser one, is taken to be quicker to copy than to pin. These are
 * estimates: no provider that needs registration has been timed. */
enum { LEAST_REGISTERED_BYTES = 256 << 10, MOST_SPAN_PER_BYTE = 4 };

void pkf_find_bounds(int64_t count, pk_type *type, int64_t *low, int64_t *high)
{
    int64_t extent, true_lb, true_extent;
    pk_type_extent(type, NULL, &extent);
    pk_type_true_extent(type, &true_lb, &true_extent);
    int64_t last = (count - 1) * extent;
    *low = true_lb + pkf_min(last, 0);
    *high = true_lb + true_extent + pkf_max(last, 0);
}

bool pkf_suits_iov(const pk_fabric *fabric, const struct pkf_buffer *buffer,
                   pk_fabric_method method, int64_t limit)
{
    if (buffer->entries <= 1 || method != PK_FABRIC_AUTO)
        return buffer->entries <= 1 || method == PK_FABRIC_IOV;
    return buffer->bytes / buffer->entries * limit >= fabric->traits.iov_threshold;
}

pk_status pkf_prepare_buffer(const pk_fabric *fabric, struct pkf_buffer *buffer,
                             pk_fabric_method method, enum pkf_direction direction)
{
    PKF_TRY(pkf_require_range("method", method, PK_FABRIC_AUTO, PK_FABRIC_IOV));
    pk_memory memory;
    PKF_TRY(pkf_from_libpack(pk_memory_of(buffer->base, buffer->count, buffer->type, &memory)));
    buffer->bytes = buffer->count * pk_type_size(buffer->type);
    buffer->entries = pk_iov_count(buffer->count, buffer->type);

    /* libpack would refuse such a base only once the transfer was under way. */
    enum { LOWEST_ADDRESS = 4096 };
    int64_t true_lb;
    pk_type_true_extent(buffer->type, &true_lb, NULL);
    if (!buffer->base && buffer->bytes > 0 && true_lb < LOWEST_ADDRESS)
        return PKF_FAIL(PK_ERR_ARGUMENT,
                        "the buffer is NULL, and its displacements are no addresses");

    bool is_host = memory.kind == PK_MEMORY_HOST || memory.kind == PK_MEMORY_PINNED;
    buffer->hint = (pk_memory){is_host ? PK_MEMORY_HOST : PK_MEMORY_ANY};
    buffer->method = method;
    buffer->device =
        fabric->traits.has_hmem && memory.kind == PK_MEMORY_DEVICE ? memory.device : PKF_ON_HOST;
    buffer->is_zero_copy =
        is_host && (!fabric->traits.needs_local_mr || buffer->bytes >= LEAST_REGISTERED_BYTES) &&
        pkf_suits_iov(fabric, buffer, method, fabric->traits.iov_limit[direction]);
    return PK_OK;
}

/* Registration may fail for a gap that is not mapped, or at the limit of locked memory. */
void pkf_settle_method(pk_fabric *fabric, struct pkf_buffer *buffer, int64_t bytes, uint64_t access)
{
    if (fabric->traits.lends_buffers && access & (FI_SEND | FI_RECV) && buffer->entries > 1)
        buffer->is_zero_copy &= buffer->method == PK_FABRIC_IOV;
    if (!fabric->traits.needs_local_mr || !buffer->is_zero_copy)
        return;
    int64_t low, high;
    pkf_find_bounds(buffer->count, buffer->type, &low, &high);
    struct iovec span = {(void *)((uintptr_t)buffer->base + (uintptr_t)low),
                         (size_t)high - (size_t)low};
    buffer->is_zero_copy =
        bytes >= LEAST_REGISTERED_BYTES && span.iov_len / MOST_SPAN_PER_BYTE <= (size_t)bytes &&
        pkf_register(fabric, span, PKF_ON_HOST, access, &buffer->region) == PK_OK;
}

/* If runs are uneven, some chunks overflow the iov, so every chunk must fit a bounce buffer. */
int64_t pkf_best_chunk(const pk_fabric *fabric, const struct pkf_buffer *buffer,
                       enum pkf_direction direction)
{
    int64_t limit = fabric->traits.iov_limit[direction];
    if (!buffer->is_zero_copy)
        return fabric->chunk_bytes;
    if (buffer->entries <= limit)
        return fabric->traits.max_message;
    return pkf_min(buffer->bytes / buffer->entries * limit, fabric->chunk_bytes);
}

int64_t pkf_fill_iov(const struct pkf_buffer *buffer, int64_t offset, int64_t bytes,
                     struct iovec *entries, int64_t room, size_t *count)
{
    int64_t listed;
    *count = (size_t)pk_iov(buffer->base, buffer->count, buffer->type, offset, bytes, entries, room,
                            &listed);
    return listed;
}

/* `packed_kind` is a hint for the packed side, which is on a device only if the buffer is. */
static pk_status move(const struct pkf_buffer *buffer, int64_t offset, struct iovec packed,
                      pk_memory_kind packed_kind, bool packs)
{
    int64_t bytes = (int64_t)packed.iov_len;
    if (buffer->hint.kind == PK_MEMORY_HOST)
        return pkf_from_libpack(packs ? pk_pack(buffer->base, buffer->count, buffer->type, offset,
                                                packed.iov_base, bytes)
                                      : pk_unpack(packed.iov_base, bytes, buffer->base,
                                                  buffer->count, buffer->type, offset));
    pk_job job = packs ? (pk_job){buffer->base,    buffer->count, buffer->type, offset,
                                  packed.iov_base, bytes,         PK_BYTE}
                       : (pk_job){packed.iov_base, bytes,         PK_BYTE,      0,
                                  buffer->base,    buffer->count, buffer->type, offset};
    pk_options options = {sizeof options, .from = packs ? buffer->hint : (pk_memory){packed_kind},
                          .to = packs ? (pk_memory){packed_kind} : buffer->hint};
    pk_request *request;
    pk_status status = pk_start(&job, 1, &options, NULL, &request);
    return pkf_from_libpack(status == PK_OK && request ? pk_wait(&request) : status);
}

pk_status pkf_pack(const struct pkf_buffer *buffer, int64_t offset, void *packed, int64_t bytes)
{
    return move(buffer, offset, (struct iovec){packed, (size_t)bytes}, PK_MEMORY_HOST, true);
}

pk_status pkf_unpack(const void *packed, int64_t bytes, const struct pkf_buffer *buffer,
                     int64_t offset)
{
    return move(buffer, offset, (struct iovec){(void *)packed, (size_t)bytes}, PK_MEMORY_HOST,
                false);
}

/* ---- Chunks ---- */

static pk_status add_bounce(pk_fabric *fabric, struct pkf_operation *operation, int device)
{
    void *memory = device == PKF_ON_HOST
                       ? NULL
                       : pkf_take_device_bounce(fabric, device, &operation->descriptor);
    if (!memory)
        return pkf_add_bounce(fabric, operation, &fabric->chunk_buffers, operation->bytes);
    operation->has_device_bounce = true;
    pkf_point_at(operation, memory, (size_t)operation->bytes);
    return PK_OK;
}

static pk_status move_chunk(const struct pkf_operation *operation, const struct pkf_buffer *buffer,
                            bool packs)
{
    return move(buffer, operation->offset, operation->iov[0],
                operation->has_device_bounce ? PK_MEMORY_ANY : PK_MEMORY_HOST, packs);
}

pk_status pkf_prepare_chunk(pk_fabric *fabric, struct pkf_operation *operation,
                            const struct pkf_buffer *buffer)
{
    int64_t limit = fabric->traits.iov_limit[operation->verb == PKF_RECEIVE ? PKF_RX : PKF_TX];
    operation->descriptor = buffer->region ? fi_mr_desc(buffer->region) : NULL;
    if (buffer->is_zero_copy &&
        pkf_fill_iov(buffer, operation->offset, operation->bytes, operation->iov, limit,
                     &operation->iov_count) == operation->bytes)
        return PK_OK;
    PKF_TRY(add_bounce(fabric, operation, buffer->device));
    bool goes_out = operation->verb == PKF_SEND || operation->verb == PKF_WRITE;
    return goes_out ? move_chunk(operation, buffer, true) : PK_OK;
}

pk_status pkf_unpack_chunk(const struct pkf_operation *operation, const struct pkf_buffer *buffer)
{
    return operation->bounce.memory || operation->has_device_bounce || operation->has_lent_bounce
               ? move_chunk(operation, buffer, false)
               : PK_OK;
}

void pkf_release_chunk(pk_fabric *fabric, struct pkf_operation *operation)
{
    if (operation->has_device_bounce)
        pkf_return_device_bounce(fabric, operation->iov->iov_base);
    if (operation->has_lent_bounce)
        pkf_take_buffer_back(fabric, operation->iov->iov_base);
    pkf_pool_put(&operation->bounce);
}
