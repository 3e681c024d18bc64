/* The hooks into Open MPI's convertor. One that libpack drives has no state but its position, so
 * Open MPI may clone it and move it about. Its own stack of loops is left to go stale. */
#include "convertor.h"

_Atomic(pkm_inspector *) pkm_convertor_inspector;

/* The layout lives as long as the type, which Open MPI keeps for its convertors. */
static struct pkm_buffer buffer_of(const struct pkm_convertor *convertor)
{
    return (struct pkm_buffer){convertor->base, (int64_t)convertor->count,
                               pkm_layout_of(convertor->type)->type, pkm_may_meet_gpu()};
}

static int32_t move_on(struct pkm_convertor *convertor, size_t bytes)
{
    convertor->position += bytes;
    if (convertor->position < convertor->local_size)
        return 0;
    convertor->flags |= PKM_CONVERTOR_COMPLETED;
    return 1;
}

static int32_t list_runs(struct pkm_convertor *convertor, struct iovec *runs, uint32_t *count,
                         size_t *bytes)
{
    struct pkm_buffer buffer = buffer_of(convertor);
    int64_t listed,
        entries = pk_iov(buffer.base, buffer.count, buffer.type, (int64_t)convertor->position,
                         INT64_MAX, runs, *count, &listed);
    if (entries < 0)
        pkm_die("%s", pk_last_error());
    *count = (uint32_t)entries;
    return move_on(convertor, *bytes = (size_t)listed);
}

/* Preparing a convertor again gives it Open MPI's own function, and a stack that is up to date. */
static void give_back(struct pkm_convertor *convertor)
{
    size_t position = convertor->position;
    (convertor->flags & PKM_CONVERTOR_SENDS ? PKM_REAL(opal_convertor_prepare_for_send)
                                            : PKM_REAL(opal_convertor_prepare_for_recv))(
        convertor, convertor->type, convertor->count, convertor->base);
    if (position > 0)
        PKM_REAL(opal_convertor_set_position_nocheck)(convertor, &(size_t){position});
    if (convertor->position != position)
        pkm_die("%s; and Open MPI cannot go on from inside an element", pk_last_error());
}

/* Open MPI resumes a send only where an element starts. So one that may have to be given back stops
 * only there. */
static size_t stop_at(const struct pkm_convertor *convertor, size_t position)
{
    if (!(convertor->flags & PKM_CONVERTOR_SENDS) || !pkm_may_meet_gpu())
        return position;
    return (size_t)pk_type_element_start(pkm_layout_of(convertor->type)->type, (int64_t)position);
}

static int32_t advance(struct pkm_convertor *convertor, struct iovec *fragments, uint32_t *count,
                       size_t *bytes)
{
    /* A caller that brings no memory asks where the data lies. */
    bool sends = convertor->flags & PKM_CONVERTOR_SENDS;
    if (sends && *count > 0 && !fragments->iov_base)
        return list_runs(convertor, fragments, count, bytes);

    struct pkm_buffer buffer = buffer_of(convertor);
    size_t at = convertor->position;
    uint32_t used = 0;
    for (; used < *count && at < convertor->local_size; at += fragments[used++].iov_len) {
        struct iovec *fragment = &fragments[used];
        if (fragment->iov_len > convertor->local_size - at)
            fragment->iov_len = convertor->local_size - at;
        size_t end = buffer.may_be_on_gpu ? stop_at(convertor, at + fragment->iov_len)
                                          : at + fragment->iov_len;
        int64_t length = (int64_t)(fragment->iov_len = end > at ? end - at : 0);
        if (!(sends ? pkm_pack_fragment(&buffer, (int64_t)at, fragment->iov_base, length)
                    : pkm_unpack_fragment(fragment->iov_base, length, &buffer, (int64_t)at))) {
            give_back(convertor);
            return convertor->advance(convertor, fragments, count, bytes);
        }
    }
    *count = used;
    return move_on(convertor, *bytes = at - convertor->position);
}

/* Whether Open MPI would call `advance`, and that would only copy. */
static bool only_copies(const struct pkm_convertor *convertor)
{
    return (convertor->flags & (PKM_CONVERTOR_HOMOGENEOUS | PKM_CONVERTOR_NO_OP |
                                PKM_CONVERTOR_CHECKSUM | PKM_CONVERTOR_COMPLETED)) ==
           PKM_CONVERTOR_HOMOGENEOUS;
}

/* A convertor that is reused for contiguous data keeps its last `advance`. */
static bool is_driven(const struct pkm_convertor *convertor)
{
    return pkm_is_inside && only_copies(convertor) && convertor->advance == advance;
}

static inline int32_t prepared(struct pkm_convertor *convertor, int32_t result)
{
    if (!pkm_is_inside) {
        pkm_inspector *inspect = pkm_convertor_inspector;
        if (inspect)
            inspect(convertor);
    } else if (only_copies(convertor) && result == 0 && pkm_trusted_layout_of(convertor->type) &&
               (!(convertor->flags & PKM_CONVERTOR_ON_GPU) || pkm_may_meet_gpu())) {
        convertor->advance = advance;
    }
    return result;
}

int32_t opal_convertor_prepare_for_send(struct pkm_convertor *convertor, MPI_Datatype type,
                                        size_t count, const void *base)
{
    return prepared(convertor,
                    PKM_REAL(opal_convertor_prepare_for_send)(convertor, type, count, base));
}

int32_t opal_convertor_prepare_for_recv(struct pkm_convertor *convertor, MPI_Datatype type,
                                        size_t count, const void *base)
{
    return prepared(convertor,
                    PKM_REAL(opal_convertor_prepare_for_recv)(convertor, type, count, base));
}

int32_t opal_convertor_set_position_nocheck(struct pkm_convertor *convertor, size_t *position)
{
    if (!is_driven(convertor))
        return PKM_REAL(opal_convertor_set_position_nocheck)(convertor, position);
    convertor->position = *position = stop_at(convertor, *position);
    return 0;
}

/* Open MPI lists runs as fast as libpack does. So a convertor at its start is given back to it;
 * only one that has moved needs libpack's answer. */
int32_t opal_convertor_raw(struct pkm_convertor *convertor, struct iovec *runs, uint32_t *count,
                           size_t *bytes)
{
    if (is_driven(convertor) && convertor->position > 0)
        return list_runs(convertor, runs, count, bytes);
    if (is_driven(convertor))
        give_back(convertor);
    return PKM_REAL(opal_convertor_raw)(convertor, runs, count, bytes);
}
