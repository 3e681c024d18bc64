/* Fails one of the library's allocations. The linker routes them through failing_malloc.c. */
#ifndef TEST_FAILING_MALLOC_H
#define TEST_FAILING_MALLOC_H

#include <stdint.h>

/* Set this to n to make the nth allocation from now fail. It counts down, and 0 turns it off. */
extern int64_t countdown;

#endif
