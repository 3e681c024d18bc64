/* A typed buffer, which the provider reaches in place (zero copy) or through a bounce buffer. */
#ifndef PKF_BUFFER_H
#define PKF_BUFFER_H

#include "operation.h"

struct pkf_buffer {
    void *base;
    int64_t count;
    pk_type *type;

    /* Filled in by pkf_prepare_buffer(). */
    int64_t bytes, entries;
    pk_memory hint; /* host memory, or for libpack to find out */
    int device;     /* where its chunks are packed: a device's ordinal, or PKF_ON_HOST */
    pk_fabric_method method;
    bool is_zero_copy;

    struct fid_mr *region; /* from pkf_settle_method() */
};

/* The data of so many copies, which libpack has checked, lies in [low, high) from their base. */
void pkf_find_bounds(int64_t count, pk_type *type, int64_t *low, int64_t *high);

/* Checks a buffer, and chooses its method. */
pk_status pkf_prepare_buffer(const pk_fabric *fabric, struct pkf_buffer *buffer,
                             pk_fabric_method method, enum pkf_direction direction);

/* Settles whether a transfer of `bytes` is zero-copy, before its first chunk. Under FI_MR_LOCAL
 * that takes a region. Where buffers are lent, packing a message beats any iov. */
void pkf_settle_method(pk_fabric *fabric, struct pkf_buffer *buffer, int64_t bytes,
                       uint64_t access);

/* Whether an iov beats packing, on a provider that takes `limit` entries per operation. */
bool pkf_suits_iov(const pk_fabric *fabric, const struct pkf_buffer *buffer,
                   pk_fabric_method method, int64_t limit);

/* The chunk length that this side proposes for a rendezvous. The shorter proposal wins. */
int64_t pkf_best_chunk(const pk_fabric *fabric, const struct pkf_buffer *buffer,
                       enum pkf_direction direction);

/* Fills at most `room` iov entries for a window, and returns the bytes that they cover. */
int64_t pkf_fill_iov(const struct pkf_buffer *buffer, int64_t offset, int64_t bytes,
                     struct iovec *entries, int64_t room, size_t *count);

/* Between a window of the buffer's stream and host memory. */
pk_status pkf_pack(const struct pkf_buffer *buffer, int64_t offset, void *packed, int64_t bytes);
pk_status pkf_unpack(const void *packed, int64_t bytes, const struct pkf_buffer *buffer,
                     int64_t offset);

/* Points an operation at its window: in place if the iov fits, and otherwise at a bounce buffer.
 * An outgoing one is packed now, and an incoming one by pkf_unpack_chunk() on completion. */
pk_status pkf_prepare_chunk(pk_fabric *fabric, struct pkf_operation *operation,
                            const struct pkf_buffer *buffer);
pk_status pkf_unpack_chunk(const struct pkf_operation *operation, const struct pkf_buffer *buffer);

/* Gives back its bounce buffer, for the next chunk. */
void pkf_release_chunk(pk_fabric *fabric, struct pkf_operation *operation);

#endif
