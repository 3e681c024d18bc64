/* Fails one of the library's allocations. The linker routes them through failing_malloc.c. */
#ifndef TEST_FAILING_MALLOC_H
#define TEST_FAILING_MALLOC_H

#include <stdint.h>

/* The allocation that brings it to 0 fails. */
extern int64_t countdown;

#endif
