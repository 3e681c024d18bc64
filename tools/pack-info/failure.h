/* Each of these returns its argument, or ends the program if that stands for a failure. */
#ifndef INFO_FAILURE_H
#define INFO_FAILURE_H

#include <err.h>
#include <stdlib.h>

#include "common/arguments.h"

/* For the result of a call to libpack. */
static inline int64_t checked(int64_t result)
{
    if (result < 0)
        errx(result == PK_ERR_NO_MEMORY ? EXIT_FAILURE : USAGE_ERROR, "%s", pk_last_error());
    return result;
}

static inline void *allocated(void *memory)
{
    if (!memory)
        errx(EXIT_FAILURE, "out of memory");
    return memory;
}

#endif
