#include "stream.h"

/* No data lies below this address, so a NULL base that leads there is a mistake. */
enum { LOWEST_ADDRESS = 4096 };

const struct pki_stream_names pki_typed_names[] = {{"from", "count", "type", "offset"},
                                                   {"to", "count", "type", "offset"}};
const struct pki_stream_names pki_packed_names[] = {{"packed", "room"}, {"packed", "bytes"}};

pk_status pki_stream_open(const char *function, struct pki_stream *stream)
{
    const struct pki_stream_names *names = stream->names;
    PKI_TRY(pki_require_type(function, names->type, stream->type));
    PKI_TRY(pki_require_natural(function, names->count, stream->count));
    PKI_TRY(pki_require_natural(function, names->offset, stream->offset));

    struct pk_type_object *type = pki_object(stream->type);
    stream->plan = NULL;
    if (type->size > 0 && stream->count > 0) {
        PKI_TRY(pki_get_plan(type, pki_slot_for(stream->count), &stream->plan));
        if (stream->count > stream->plan->max_count)
            return PKI_FAIL(PK_ERR_OVERFLOW,
                            "%s: %s is %" PRId64 "; with size %" PRId64 " and extent %" PRId64
                            ", more than %" PRId64 " copies overflow int64_t",
                            function, names->count, stream->count, type->size, pki_extent(type),
                            stream->plan->max_count);
    }

    int64_t total = stream->count * type->size;
    if (stream->offset > total)
        return PKI_FAIL(PK_ERR_ARGUMENT,
                        "%s: %s is %" PRId64 ", past the end of the packed stream at %" PRId64,
                        function, names->offset, stream->offset, total);
    stream->left = total - stream->offset;
    return PK_OK;
}

pk_status pki_stream_check_base(const char *function, const struct pki_stream *stream)
{
    if (stream->base || stream->plan->origin >= LOWEST_ADDRESS)
        return PK_OK;
    if (!pki_is_derived(stream->type))
        return pki_require_pointer(function, stream->names->base, NULL);
    return PKI_FAIL(PK_ERR_ARGUMENT,
                    "%s: %s is NULL, but the type's first displacement, %" PRId64 ", is no address",
                    function, stream->names->base, stream->plan->origin);
}
