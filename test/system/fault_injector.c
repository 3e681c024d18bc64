/* Preloaded under the stress test, this injects the fault that the variable FAULT names. */
#include <dlfcn.h>
#include <libpack.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

static int is_chosen(const char *fault)
{
    const char *chosen = getenv("FAULT");
    return chosen && strcmp(chosen, fault) == 0;
}

pk_status pk_ipack(const void *from, int64_t count, pk_type *type, int64_t offset, void *packed,
                   int64_t room, const pk_options *options, int64_t *actual, pk_request **request)
{
    __typeof__(pk_ipack) *real = (__typeof__(pk_ipack) *)dlsym(RTLD_NEXT, "pk_ipack");
    pk_status status = real(from, count, type, offset, packed, room, options, actual, request);
    if (is_chosen("wrong-byte"))
        ((char *)packed)[*actual - 1] ^= 1;
    if (is_chosen("overrun"))
        ((char *)packed)[*actual] ^= 1;
    if (is_chosen("crash"))
        raise(SIGSEGV);
    return status;
}

pk_status pk_iunpack(const void *packed, int64_t bytes, void *to, int64_t count, pk_type *type,
                     int64_t offset, const pk_options *options, int64_t *actual,
                     pk_request **request)
{
    __typeof__(pk_iunpack) *real = (__typeof__(pk_iunpack) *)dlsym(RTLD_NEXT, "pk_iunpack");
    pk_status status = real(packed, bytes, to, count, type, offset, options, actual, request);
    struct iovec entries[2];
    if (is_chosen("short-count"))
        --*actual;
    if (is_chosen("gap") && pk_iov(to, count, type, offset, bytes, entries, 2, NULL) == 2)
        ((char *)entries->iov_base)[entries->iov_len] ^= 1;
    return status;
}
