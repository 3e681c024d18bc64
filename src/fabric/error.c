#include "error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static _Thread_local char last_error[PKF_ERROR_BYTES];

const char *pk_fabric_last_error(void)
{
    return last_error;
}

void pkf_describe(const char *format, ...)
{
    char text[sizeof last_error] = "";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    memcpy(last_error, text, sizeof text);
}

/* No earlier version has a shorter struct, so a size below this version's is a mistake. */
pk_status pkf_read_sized(const char *name, const void *given, void *own, size_t own_bytes)
{
    enum { PLAUSIBLE_BYTES = 4096 };
    size_t bytes = *(const size_t *)given;
    if (bytes < own_bytes || bytes > PLAUSIBLE_BYTES)
        return PKF_FAIL(PK_ERR_ARGUMENT, "%s->size is %zu; set it to the struct's size", name,
                        bytes);
    for (size_t i = own_bytes; i < bytes; i++)
        if (((const unsigned char *)given)[i] != 0)
            return PKF_FAIL(PK_ERR_UNSUPPORTED,
                            "%s sets a field at byte %zu, which this version lacks", name, i);
    memcpy(own, given, own_bytes);
    return PK_OK;
}
