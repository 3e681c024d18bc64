/* What every driver function begins with: the lock, the counts and the injected failures. */
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "internal.h"

struct double_counts counts;
struct double_settings settings;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static bool initialised;
static const char *failed_function;
static _Thread_local bool in_callback;

void misuse(const char *format, ...)
{
    char text[200];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    fprintf(stderr, "the driver double: %s\n", text);
    abort();
}

void *allocate(size_t bytes)
{
    void *memory = calloc(1, bytes);
    if (!memory)
        misuse("out of memory");
    return memory;
}

CUresult begin_call(const char *function, enum needs needs)
{
    if (in_callback)
        misuse("%s was called from a callback", function);
    pthread_mutex_lock(&lock);
    if (needs == CANNOT_FAIL)
        return CUDA_SUCCESS;
    counts.calls++;
    if (needs != NEEDS_NOTHING && !initialised)
        return CUDA_ERROR_NOT_INITIALIZED;
    if (settings.failing_call > 0 && --settings.failing_call == 0) {
        failed_function = function;
        return CUDA_ERROR_UNKNOWN;
    }
    if (settings.failing_function && strcmp(settings.failing_function, function) == 0)
        return CUDA_ERROR_INVALID_VALUE;
    if (needs != NEEDS_CONTEXT)
        return CUDA_SUCCESS;
    return current_context() ? current_context()->sticky_error : CUDA_ERROR_INVALID_CONTEXT;
}

void end_call(const CUresult *began)
{
    pthread_mutex_unlock(&lock);
}

void call_back(CUhostFn function, void *argument)
{
    in_callback = true;
    function(argument);
    in_callback = false;
}

CUresult cuInit(unsigned Flags)
{
    CALL(NEEDS_NOTHING);
    counts.inits++;
    initialised = true;
    return CUDA_SUCCESS;
}

/* ---- Texts ---- */

static CUresult describe(CUresult error, const char **name, const char **text)
{
    /* clang-format off */
    static const struct { CUresult error; const char *name, *text; } errors[] = {
#define ERROR(name, text) {name, #name, text}
        ERROR(CUDA_ERROR_ILLEGAL_ADDRESS, "a kernel strayed from its memory"),
        ERROR(CUDA_ERROR_INVALID_CONTEXT, "there is no such context"),
        ERROR(CUDA_ERROR_INVALID_DEVICE, "there is no such device"),
        ERROR(CUDA_ERROR_INVALID_HANDLE, "the handle is of another context"),
        ERROR(CUDA_ERROR_INVALID_VALUE, "an argument is out of range"),
        ERROR(CUDA_ERROR_MISALIGNED_ADDRESS, "a kernel used a misaligned word"),
        ERROR(CUDA_ERROR_NOT_INITIALIZED, "cuInit has not been called"),
        ERROR(CUDA_ERROR_UNKNOWN, "a failure was injected"),
    };
    /* clang-format on */
    *name = *text = NULL;
    for (size_t i = 0; i < sizeof errors / sizeof *errors; i++)
        if (errors[i].error == error)
            *name = errors[i].name, *text = errors[i].text;
    return *name ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuGetErrorName(CUresult error, const char **pStr)
{
    return describe(error, pStr, &(const char *){NULL});
}

CUresult cuGetErrorString(CUresult error, const char **pStr)
{
    return describe(error, &(const char *){NULL}, pStr);
}

/* ---- Controls ---- */

struct double_counts double_take_counts(void)
{
    pthread_mutex_lock(&lock);
    struct double_counts taken = counts;
    counts = (struct double_counts){0};
    pthread_mutex_unlock(&lock);
    return taken;
}

void double_set(struct double_settings wanted)
{
    pthread_mutex_lock(&lock);
    settings = wanted;
    failed_function = NULL;
    pthread_mutex_unlock(&lock);
}

const char *double_failed_function(void)
{
    return failed_function;
}
