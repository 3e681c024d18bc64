#include "buffer.h"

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
    buffer->is_zero_copy =
        is_host && !fabric->traits.needs_local_mr &&
        pkf_suits_iov(fabric, buffer, method, fabric->traits.iov_limit[direction]);
    return PK_OK;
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

static pk_status run(pk_job job, pk_memory from, pk_memory to)
{
    pk_request *request;
    pk_options options = {sizeof options, .from = from, .to = to};
    pk_status status = pk_start(&job, 1, &options, NULL, &request);
    return pkf_from_libpack(status == PK_OK && request ? pk_wait(&request) : status);
}

pk_status pkf_pack(const struct pkf_buffer *buffer, int64_t offset, void *packed, int64_t bytes)
{
    return run((pk_job){buffer->base, buffer->count, buffer->type, offset, packed, bytes, PK_BYTE},
               buffer->hint, (pk_memory){PK_MEMORY_HOST});
}

pk_status pkf_unpack(const void *packed, int64_t bytes, const struct pkf_buffer *buffer,
                     int64_t offset)
{
    return run(
        (pk_job){packed, bytes, PK_BYTE, 0, buffer->base, buffer->count, buffer->type, offset},
        (pk_memory){PK_MEMORY_HOST}, buffer->hint);
}

pk_status pkf_prepare_chunk(pk_fabric *fabric, struct pkf_operation *operation,
                            const struct pkf_buffer *buffer)
{
    int64_t limit = fabric->traits.iov_limit[operation->verb == PKF_RECEIVE ? PKF_RX : PKF_TX];
    if (buffer->is_zero_copy &&
        pkf_fill_iov(buffer, operation->offset, operation->bytes, operation->iov, limit,
                     &operation->iov_count) == operation->bytes)
        return PK_OK;
    PKF_TRY(pkf_add_bounce(fabric, operation, &fabric->chunk_buffers, operation->bytes));
    bool goes_out = operation->verb == PKF_SEND || operation->verb == PKF_WRITE;
    return goes_out
               ? pkf_pack(buffer, operation->offset, operation->bounce.memory, operation->bytes)
               : PK_OK;
}

pk_status pkf_unpack_chunk(const struct pkf_operation *operation, const struct pkf_buffer *buffer)
{
    return operation->bounce.memory
               ? pkf_unpack(operation->bounce.memory, operation->bytes, buffer, operation->offset)
               : PK_OK;
}
