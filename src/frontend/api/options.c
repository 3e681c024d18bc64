#include "options.h"

#include "frontend/base/error.h"
#include "frontend/type/operation.h"

/* A version that appends a field must also accept, and copy, the shorter struct. */
_Static_assert(sizeof(pk_options) == 40, "every release so far has this size");

static pk_status check_hint(const char *function, const char *name, pk_memory hint)
{
    if ((unsigned)hint.kind > PK_MEMORY_DEVICE)
        return PKI_FAIL(PK_ERR_UNSUPPORTED, "%s: options->%s.kind is %d, which this version lacks",
                        function, name, (int)hint.kind);
    if (hint.kind >= PK_MEMORY_MANAGED && hint.device < PK_CURRENT_DEVICE)
        return PKI_FAIL(PK_ERR_ARGUMENT, "%s: options->%s.device is %d, which is no device",
                        function, name, hint.device);
    return PK_OK;
}

pk_status pki_read_options(const char *function, const pk_options *given, pk_options *options)
{
    *options = (pk_options){0};
    if (!given)
        return PK_OK;
    if (given->size < sizeof *options || given->size > PKI_MAX_STRUCT_BYTES)
        return PKI_FAIL(PK_ERR_ARGUMENT, "%s: options->size is %zu; set it to sizeof(pk_options)",
                        function, given->size);

    for (size_t i = sizeof *options; i < given->size; i++)
        if (((const unsigned char *)given)[i] != 0)
            return PKI_FAIL(PK_ERR_UNSUPPORTED,
                            "%s: options sets a field at byte %zu, which this version lacks",
                            function, i);
    *options = *given;

    if (options->flags & ~PKI_KNOWN_FLAGS)
        return PKI_FAIL(PK_ERR_UNSUPPORTED,
                        "%s: options->flags has the bits %#" PRIx64 ", which this version lacks",
                        function, options->flags & ~PKI_KNOWN_FLAGS);
    if ((unsigned)options->op >= PKI_OPERATIONS)
        return PKI_FAIL(PK_ERR_UNSUPPORTED, "%s: options->op is %d, which this version lacks",
                        function, (int)options->op);
    PKI_TRY(check_hint(function, "from", options->from));
    PKI_TRY(check_hint(function, "to", options->to));
    return pki_require_natural(function, "options->threads", options->threads);
}
