#include "error.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static _Thread_local char last_error[512];

const char *pk_last_error(void)
{
    return last_error;
}

void pki_describe_error(const char *format, ...)
{
    char text[sizeof last_error] = "";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    memcpy(last_error, text, sizeof text);
}

void *pki_allocate(size_t count, size_t size)
{
    size_t bytes;
    void *memory = __builtin_mul_overflow(count, size, &bytes) ? NULL : malloc(bytes);
    if (!memory)
        pki_describe_error("out of memory: no room for %zu times %zu bytes", count, size);
    return memory;
}
