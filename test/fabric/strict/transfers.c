/* The calls that move data, in the forms that libpack uses. */
#include <rdma/fi_atomic.h>
#include <rdma/fi_rma.h>
#include <rdma/fi_tagged.h>
#include <string.h>

#include "strict.h"

enum { MOST_IOVS = 4 };

static struct fi_ops *endpoint_beneath, endpoint_functions;
static struct fi_ops_tagged *tagged_beneath, tagged_functions;
static struct fi_ops_rma *rma_beneath, rma_functions;
static struct fi_ops_atomic *atomic_beneath, atomic_functions;
static struct fi_ops_cq *queue_beneath, queue_functions;

/* Under FI_ASYNC_IOV the arrays outlive the call, so they cannot be in its caller's frame. */
static bool is_on_stack(const void *array)
{
    return (uintptr_t)array - (uintptr_t)__builtin_frame_address(0) < 4096;
}

/* Copies the iov to `checked`, for shm. Under FI_CONTEXT2 the provider may write to the context. */
static int check_local(const struct iovec *iov, void **descriptors, size_t count, uint64_t access,
                       void *context, struct iovec *checked)
{
    if (count > (access == FI_RECV ? profile->receive_iovs : profile->send_iovs))
        return refuse("an iov keeps to its limit");
    if (profile->mode & FI_ASYNC_IOV && (is_on_stack(iov) || is_on_stack(descriptors)))
        return refuse("an iov and its descriptors last until the completion");
    if (profile->mode & FI_CONTEXT2)
        memset(context, 0xCC, sizeof(struct fi_context2));
    int result = 0;
    for (size_t i = 0; i < count && result == 0; i++) {
        checked[i] = iov[i];
        result = check_buffer(&checked[i], descriptors ? descriptors[i] : NULL, access, context);
    }
    return result;
}

static ssize_t post_message(struct fid_ep *endpoint, struct fi_msg_tagged message, uint64_t flags,
                            uint64_t access)
{
    struct iovec iov[MOST_IOVS];
    if (profile->tag_bits < 64 && message.tag >> profile->tag_bits)
        return refuse("a tag keeps to mem_tag_format");
    int result =
        check_local(message.msg_iov, message.desc, message.iov_count, access, message.context, iov);
    message.msg_iov = iov;
    message.desc = NULL;
    return result ? result
                  : (access == FI_SEND ? tagged_beneath->sendmsg
                                       : tagged_beneath->recvmsg)(endpoint, &message, flags);
}

static ssize_t post_send(struct fid_ep *endpoint, const struct fi_msg_tagged *message,
                         uint64_t flags)
{
    return post_message(endpoint, *message, flags, FI_SEND);
}

static ssize_t post_receive(struct fid_ep *endpoint, const struct fi_msg_tagged *message,
                            uint64_t flags)
{
    return post_message(endpoint, *message, flags, FI_RECV);
}

static ssize_t post_access(struct fid_ep *endpoint, struct fi_msg_rma message, uint64_t flags,
                           uint64_t access)
{
    struct iovec iov[MOST_IOVS];
    if (message.rma_iov_count > profile->remote_iovs || message.rma_iov->key == FI_KEY_NOTAVAIL)
        return refuse("a remote iov keeps to its limit, and has the key of an enabled region");
    if (flags & FI_REMOTE_CQ_DATA &&
        (profile->writes_lack_data ||
         (profile->cq_data_bytes < 8 && message.data >> 8 * profile->cq_data_bytes)))
        return refuse("a write has no more CQ data than the provider carries");
    int result =
        check_local(message.msg_iov, message.desc, message.iov_count, access, message.context, iov);
    message.msg_iov = iov;
    message.desc = NULL;
    return result ? result
                  : (access == FI_WRITE ? rma_beneath->writemsg
                                        : rma_beneath->readmsg)(endpoint, &message, flags);
}

static ssize_t post_write(struct fid_ep *endpoint, const struct fi_msg_rma *message, uint64_t flags)
{
    return post_access(endpoint, *message, flags, FI_WRITE);
}

static ssize_t post_read(struct fid_ep *endpoint, const struct fi_msg_rma *message, uint64_t flags)
{
    return post_access(endpoint, *message, flags, FI_READ);
}

static int check_word(const struct fi_ioc *word, void **descriptor, uint64_t access)
{
    if (profile->mode & FI_ASYNC_IOV && is_on_stack(word))
        return refuse("an ioc lasts until the completion");
    return check_buffer(&(struct iovec){word->addr, sizeof(uint64_t)}, *descriptor, access, NULL);
}

static ssize_t post_swap(struct fid_ep *endpoint, const struct fi_msg_atomic *message,
                         const struct fi_ioc *expected, void **expected_descriptor,
                         size_t expected_count, struct fi_ioc *found, void **found_descriptor,
                         size_t found_count, uint64_t flags)
{
    if (check_word(message->msg_iov, message->desc, FI_WRITE) ||
        check_word(expected, expected_descriptor, FI_WRITE) ||
        check_word(found, found_descriptor, FI_READ))
        return -FI_EINVAL;
    struct fi_msg_atomic plain = *message;
    plain.desc = NULL;
    return atomic_beneath->compwritemsg(endpoint, &plain, expected, NULL, expected_count, found,
                                        NULL, found_count, flags);
}

static int close_endpoint(struct fid *endpoint)
{
    return has_bound_regions(endpoint) ? -FI_EBUSY : endpoint_beneath->close(endpoint);
}

void watch_endpoint(struct fid_ep *endpoint)
{
    OVERRIDE(endpoint->fid.ops, endpoint_beneath, endpoint_functions);
    OVERRIDE(endpoint->tagged, tagged_beneath, tagged_functions);
    OVERRIDE(endpoint->rma, rma_beneath, rma_functions);
    OVERRIDE(endpoint->atomic, atomic_beneath, atomic_functions);
    endpoint_functions.close = close_endpoint;
    tagged_functions.sendmsg = post_send;
    tagged_functions.recvmsg = post_receive;
    rma_functions.writemsg = post_write;
    rma_functions.readmsg = post_read;
    atomic_functions.compwritemsg = post_swap;
}

static ssize_t read_queue(struct fid_cq *queue, void *entries, size_t room)
{
    ssize_t count = queue_beneath->read(queue, entries, room);
    for (ssize_t i = 0; i < count; i++)
        finish_transfer(((struct fi_cq_tagged_entry *)entries)[i].op_context);
    return count;
}

void watch_queue(struct fid_cq *queue)
{
    OVERRIDE(queue->ops, queue_beneath, queue_functions);
    queue_functions.read = read_queue;
}
