#include "failure.h"

#include <stdarg.h>
#include <stdio.h>

enum { MESSAGE_BYTES = 1024 };

/* The module finds failures of its own, so it keeps the latest of either origin. */
static _Thread_local char message[MESSAGE_BYTES];

/* In base.f90: ERROR STOP lets the Fortran run-time library close the program's files. */
void pkf_stop(void);

void pkf_fail(struct pkf_call call, pk_status status, const char *format, ...)
{
    int used = call.name ? snprintf(message, sizeof message, "%s: ", call.name) : 0;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message + used, sizeof message - (size_t)used, format, arguments);
    va_end(arguments);
    if (call.stat)
        *call.stat = status;
    else
        pkf_stop();
}

/* ---- Called from Fortran ---- */

const char *pkf_last_error(void)
{
    return message;
}

void pkf_conclude(int64_t result, int *stat)
{
    pkf_succeeded(pkf_begin(NULL, stat), result);
}

void pkf_refuse(const char *text, int *stat)
{
    pkf_fail(pkf_begin(NULL, stat), PK_ERR_ARGUMENT, "%s", text);
}
