/* yaksa's flattened types: libpack's blobs, padded where that steers MPICH.
 *
 * Within a node, MPICH has the receiver read a message straight from the sender's memory if it has
 * up to 1,024 blocks and its flattened type fits in a header. The kernel then pins pages for each
 * block, which for short ones is several times slower than packing. A longer flattened type is all
 * that a datatype engine can say against it. */
#include <limits.h>
#include <stdbool.h>
#include <string.h>

#include "handle.h"

/* Of MPICH 4.3 and 5.0. */
enum { PAST_ANY_HEADER = 800, MOST_BLOCKS_READ = 1024, FEWEST_BYTES_READ = 8192 };

/* From this length on, reading a block is as fast as packing it. */
enum { LONG_BLOCK = 4096 };

/* yaksa's own flattened type is past the header if it has this many nodes. */
enum { MANY_NODES = 5 };

/* Counts up to `most`. */
static int nodes_in(pk_type *type, int most)
{
    pk_contents contents = {sizeof contents};
    pk_type_contents(type, &contents);
    int nodes = 1;
    if (contents.element && nodes < most)
        nodes += nodes_in(contents.element, most - nodes);
    for (int64_t i = 0; contents.members && i < contents.count && nodes < most; i++)
        nodes += nodes_in(contents.members[i], most - nodes);
    return nodes;
}

/* Padding costs a one-sided call by messages a round trip. So a small type, which is read only if
 * many copies are sent, is padded only if yaksa would cost that too. With a GPU, the same header
 * decides whether a peer's device memory is mapped, which always pays. */
static bool needs_padding(const struct handle *handle)
{
    int64_t blocks = pk_iov_count(1, handle->type), size = (int64_t)handle->size;
    return pk_iov_count(2, handle->type) > 1 && blocks <= MOST_BLOCKS_READ &&
           size < blocks * LONG_BLOCK &&
           (size >= FEWEST_BYTES_READ || nodes_in(handle->type, MANY_NODES) == MANY_NODES) &&
           pk_gpu() != PK_GPU_DRIVER_LOADED;
}

/* The first answer stays, even if a driver is loaded between the size and the flattening. */
static int64_t padded_length(yaksa_type_t type, int64_t blob_length)
{
    if (type < ADDRESS_HANDLES || blob_length < 0 || blob_length >= PAST_ANY_HEADER)
        return blob_length;
    struct handle *handle = (struct handle *)type;
    if (handle->flattened_length == 0)
        atomic_compare_exchange_strong(&handle->flattened_length, &(int){0},
                                       needs_padding(handle) ? PAST_ANY_HEADER : (int)blob_length);
    return handle->flattened_length;
}

int yaksa_flatten_size(yaksa_type_t type, uintptr_t *size)
{
    int64_t bytes = padded_length(type, pk_type_serialize(type_of(type), NULL, 0));
    return report(bytes > INT_MAX ? PK_ERR_LIMIT : bytes, size); /* MPICH keeps it in an int */
}

int yaksa_flatten(yaksa_type_t type, void *blob)
{
    int64_t bytes = pk_type_serialize(type_of(type), blob, INT64_MAX);
    if (bytes >= 0 && blob)
        memset((char *)blob + bytes, 0, (size_t)(padded_length(type, bytes) - bytes));
    return code_of(bytes);
}
