/* What a yaksa_type_t stands for, and how libpack's statuses become yaksa's codes. */
#ifndef PKY_HANDLE_H
#define PKY_HANDLE_H

#include <libpack.h>
#include <stdatomic.h>
#include <yaksa.h>

/* Arrays of intptr_t are handed to libpack as they are. */
_Static_assert(_Generic((intptr_t)0, int64_t : 1, default : 0), "intptr_t must be int64_t");

struct handle {
    pk_type *type;
    pk_type *identity; /* equal for the handles that yaksa takes for one type: aliases and dups */
    uintptr_t size;
    atomic_int flattened_length; /* of a short blob with its padding; 0 until it is asked for */
};

/* Numbers below ADDRESS_HANDLES are not addresses: they are built-in handles, or mistakes. */
enum { BUILTIN_HANDLES = YAKSA_TYPE__LONG_DOUBLE_INT + 1, ADDRESS_HANDLES = 4096 };

extern const struct handle pky_builtins[BUILTIN_HANDLES];

/* An unknown number gives a NULL type, which libpack then refuses. */
static inline const struct handle *handle_of(yaksa_type_t type)
{
    static const struct handle unknown;
    if (type >= ADDRESS_HANDLES)
        return (const struct handle *)type;
    return type < BUILTIN_HANDLES ? &pky_builtins[type] : &unknown;
}

#define LIKELY(condition) __builtin_expect_with_probability(!!(condition), 1, 0.999)

static inline int code_of(int64_t status)
{
    if (LIKELY(status >= 0))
        return YAKSA_SUCCESS;
    if (status == PK_ERR_NO_MEMORY)
        return YAKSA_ERR__OUT_OF_MEM;
    return status == PK_ERR_UNSUPPORTED || status == PK_ERR_OPERATION ? YAKSA_ERR__NOT_SUPPORTED
                                                                      : YAKSA_ERR__INTERNAL;
}

/* Turns a result that is a count or a status into yaksa's output and code. */
static inline int report(int64_t result, uintptr_t *count)
{
    if (LIKELY(result >= 0) && LIKELY(count)) {
        *count = (uintptr_t)result;
        return YAKSA_SUCCESS;
    }
    if (count)
        *count = 0;
    return code_of(result);
}

static inline pk_type *type_of(yaksa_type_t type)
{
    return handle_of(type)->type;
}

#endif
