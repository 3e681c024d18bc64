/* The GPU that a kernel sees: one thread block at a time, and in each phase one thread after
 * another. */
#ifndef DOUBLE_MACHINE_H
#define DOUBLE_MACHINE_H

#include "internal.h"

struct kernel {
    const char *name;
    size_t parameter_bytes;
    void (*run_thread_block)(const void *parameter, uint32_t block);
};

/* The last has no name. */
extern const struct kernel kernels[];

enum { NO_THREAD = -1 };

/* The next thread of a phase; NO_THREAD at its end, after which the next phase begins. */
int next_thread(void);

enum access { LOAD, STORE, TABLE_READ };

/* Ends the kernel if the access is misaligned or out of bounds. */
void *checked_access(enum access access, uint64_t address, size_t bytes, size_t alignment);

/* The next access of each thread that has come here equally often is one instruction. */
void converge(void);

void *shared_memory(void);

#endif
