/* Failures are described where they are detected. */
#ifndef PKI_ERROR_H
#define PKI_ERROR_H

#include <inttypes.h>
#include <stdlib.h>

#include "libpack.h"

/* Sets the text of pk_last_error(). The arguments may include that text. */
__attribute__((cold, format(printf, 1, 2))) void pki_describe_error(const char *format, ...);

/* A macro, so that compilers and analysers see which status a failing path returns. */
#define PKI_FAIL(status, ...) (pki_describe_error(__VA_ARGS__), (status))

static inline pk_status pki_require_pointer(const char *function, const char *name,
                                            const void *pointer)
{
    return pointer ? PK_OK : PKI_FAIL(PK_ERR_ARGUMENT, "%s: %s is NULL", function, name);
}

static inline pk_status pki_require_natural(const char *function, const char *name, int64_t value)
{
    if (value >= 0)
        return PK_OK;
    return PKI_FAIL(PK_ERR_ARGUMENT, "%s: %s is %" PRId64 "; it must not be negative", function,
                    name, value);
}

/* Returns a failed status to the caller. Only for functions that have nothing to release. */
#define PKI_TRY(call)                                                                              \
    do {                                                                                           \
        pk_status tried = (call);                                                                  \
        if (tried != PK_OK)                                                                        \
            return tried;                                                                          \
    } while (0)

/* For an output array, which may be NULL if the caller asks only for its length. */
static inline pk_status pki_require_room(const char *function, const char *name, const void *array,
                                         int64_t room)
{
    PKI_TRY(pki_require_natural(function, "room", room));
    return room > 0 ? pki_require_pointer(function, name, array) : PK_OK;
}

/* A struct that starts with a greater size than this was not initialised. */
enum { PKI_MAX_STRUCT_BYTES = 4096 };

/* Allocates count * size bytes, to be freed with free(). On failure describes it and gives NULL. */
static inline void *pki_allocate(size_t count, size_t size)
{
    size_t bytes;
    void *memory = __builtin_mul_overflow(count, size, &bytes) ? NULL : malloc(bytes);
    if (!memory)
        pki_describe_error("out of memory: no room for %zu times %zu bytes", count, size);
    return memory;
}

#endif
