/* A failure goes to the caller's `stat`. Without one it stops the program, as ALLOCATE's does. */
#ifndef PKF_FAILURE_H
#define PKF_FAILURE_H

#include <inttypes.h>
#include <libpack.h>
#include <stdbool.h>

/* The public procedure that is running. */
struct pkf_call {
    const char *name;
    int *stat; /* NULL if it was left out */
};

static inline struct pkf_call pkf_begin(const char *name, int *stat)
{
    if (stat)
        *stat = PK_OK;
    return (struct pkf_call){name, stat};
}

/* Without a name, the message is taken as it is. */
__attribute__((cold, format(printf, 3, 4))) void pkf_fail(struct pkf_call call, pk_status status,
                                                          const char *format, ...);

/* Fails a call, and is false. A macro, so that compilers and analysers see that. */
#define PKF_REFUSE(call, ...) (pkf_fail(call, PK_ERR_ARGUMENT, __VA_ARGS__), false)

/* Takes what a function of libpack.h returned. If that is a failure, so is the call. */
static inline bool pkf_succeeded(struct pkf_call call, int64_t result)
{
    if (result < 0)
        pkf_fail((struct pkf_call){NULL, call.stat}, (pk_status)result, "%s", pk_last_error());
    return result >= 0;
}

#endif
