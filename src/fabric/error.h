/* Failures are described where they are detected. */
#ifndef PKF_ERROR_H
#define PKF_ERROR_H

#include <inttypes.h>
#include <libpack/fabric.h>

enum { PKF_ERROR_BYTES = 400 };

/* Sets the text of pk_fabric_last_error(). The arguments may include that text. */
__attribute__((cold, format(printf, 1, 2))) void pkf_describe(const char *format, ...);

#define PKF_FAIL(status, ...) (pkf_describe(__VA_ARGS__), (status))

#define PKF_TRY(call)                                                                              \
    do {                                                                                           \
        pk_status tried = (call);                                                                  \
        if (tried != PK_OK)                                                                        \
            return tried;                                                                          \
    } while (0)

#define PKF_REQUIRE(pointer)                                                                       \
    PKF_TRY((pointer) ? PK_OK : PKF_FAIL(PK_ERR_ARGUMENT, #pointer " is NULL"))

static inline pk_status pkf_require_range(const char *name, int64_t value, int64_t min, int64_t max)
{
    if (value >= min && value <= max)
        return PK_OK;
    return PKF_FAIL(PK_ERR_ARGUMENT, "%s is %" PRId64 "; it must be from %" PRId64 " to %" PRId64,
                    name, value, min, max);
}

/* These turn the result of a call to libpack or libfabric into a status and its text. */

static inline pk_status pkf_from_libpack(int64_t result)
{
    return result >= 0 ? PK_OK : PKF_FAIL((pk_status)result, "%s", pk_last_error());
}

static inline pk_status pkf_from_provider(const char *function, int64_t result)
{
    return result >= 0 ? PK_OK
                       : PKF_FAIL(PK_ERR_FABRIC, "%s: %s", function, fi_strerror((int)-result));
}

#define PKF_CALL(function, ...) pkf_from_provider(#function, function(__VA_ARGS__))

/* Puts the public function's name before a failure's text. */
#define PKF_NAMED(status) pkf_named(__func__, status)

static inline pk_status pkf_named(const char *function, pk_status status)
{
    return status == PK_OK ? PK_OK : PKF_FAIL(status, "%s: %s", function, pk_fabric_last_error());
}

static inline pk_status pkf_out_of_memory(void)
{
    return PKF_FAIL(PK_ERR_NO_MEMORY, "out of memory");
}

/* Copies a struct that starts with its size, from a program of any version, into this version's. */
pk_status pkf_read_sized(const char *name, const void *given, void *own, size_t own_bytes);

#endif
