/* Requests. The CPU back end works on the caller's thread, so every request is born complete. */
#include "error.h"

static pk_status require_complete(const char *function, pk_request **request)
{
    PKI_TRY(pki_require_pointer(function, "request", request));
    if (!*request)
        return PK_OK;
    return PKI_FAIL(PK_ERR_ARGUMENT, "%s: *request is %p, which is no request in flight", function,
                    (void *)*request);
}

pk_status pk_test(pk_request **request)
{
    return require_complete(__func__, request);
}

pk_status pk_wait(pk_request **request)
{
    return require_complete(__func__, request);
}
