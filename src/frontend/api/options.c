#include "options.h"

#include <string.h>

#include "frontend/base/error.h"
#include "frontend/type/operation.h"

enum { FIRST_VERSION_BYTES = offsetof(pk_options, to) + sizeof(pk_memory) };

static const uint64_t known_flags = PK_WHOLE_ELEMENTS | PK_DISJOINT | PK_NO_WAIT;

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
    if (given->size < FIRST_VERSION_BYTES || given->size > PKI_MAX_STRUCT_BYTES)
        return PKI_FAIL(PK_ERR_ARGUMENT, "%s: options->size is %zu; set it to sizeof(pk_options)",
                        function, given->size);

    for (size_t i = sizeof *options; i < given->size; i++)
        if (((const unsigned char *)given)[i] != 0)
            return PKI_FAIL(PK_ERR_UNSUPPORTED,
                            "%s: options sets a field at byte %zu, which this version lacks",
                            function, i);
    memcpy(options, given, given->size < sizeof *options ? given->size : sizeof *options);

    if (options->flags & ~known_flags)
        return PKI_FAIL(PK_ERR_UNSUPPORTED,
                        "%s: options->flags has the bits %#" PRIx64 ", which this version lacks",
                        function, options->flags & ~known_flags);
    if ((unsigned)options->op >= PKI_OPERATIONS)
        return PKI_FAIL(PK_ERR_UNSUPPORTED, "%s: options->op is %d, which this version lacks",
                        function, (int)options->op);
    PKI_TRY(check_hint(function, "from", options->from));
    PKI_TRY(check_hint(function, "to", options->to));
    return pki_require_natural(function, "options->threads", options->threads);
}
