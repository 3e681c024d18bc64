#include "world.h"

#include <errno.h>
#include <inttypes.h>
#include <libpack.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct world world = {.ranks = 1};

void *allgather(const void *own, int64_t bytes)
{
    void *all = memcpy(allocate(world.ranks * bytes), own, (size_t)bytes);
    if (world.allgather)
        world.allgather(own, bytes, all);
    return all;
}

void barrier(void)
{
    if (world.barrier)
        world.barrier();
}

void fail(const char *format, ...)
{
    char text[600];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    const char *program = world.program ? world.program : program_invocation_short_name;
    fflush(stdout);
    if (world.ranks > 1)
        fprintf(stderr, "%s: rank %d: %s\n", program, world.rank, text);
    else
        fprintf(stderr, "%s: %s\n", program, text);
    _exit(EXIT_FAILURE);
}

void require(int64_t result)
{
    if (result < 0)
        fail("%s", pk_last_error());
}

void *allocate(int64_t bytes)
{
    void *memory = calloc(1, (size_t)bytes + 1);
    if (!memory)
        fail("out of memory: no room for %" PRId64 " bytes", bytes);
    return memory;
}

void *allocate_pages(int64_t bytes)
{
    size_t rounded = (size_t)(bytes / PAGE + 1) * PAGE;
    void *memory = aligned_alloc(PAGE, rounded);
    if (!memory)
        fail("out of memory: no room for a buffer of %zu bytes", rounded);
    return memory;
}
