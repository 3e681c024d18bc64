/* The library's own kernel source, with the macros of kernels.cu defined for a CPU. */
#include <string.h>

#include "backend/cuda/kernels/job.h"
#include "machine.h"

#define PKI_KERNEL(name, Parameter) static void name(const Parameter *given, uint32_t block)
#define parameter                   (*(given))
#define PKI_THREAD_BLOCK            block

#define PKI_PHASE(thread)                                                                          \
    for (uint32_t thread; ((thread) = (uint32_t)next_thread()) != (uint32_t)NO_THREAD;)
#define PKI_EACH(i, count)                                                                         \
    for (int i = 0; (i) < (count); (i)++) /* NOLINT(bugprone-macro-parentheses) */
#define PKI_LOOP_OVER(...) for (__VA_ARGS__)

typedef struct {
    _Alignas(16) uint32_t part;
    uint32_t others[3];
} pki_word16;

#define pki_source(address, bytes) checked_access(LOAD, address, bytes, bytes)
#define pki_target(address, bytes) checked_access(STORE, address, bytes, bytes)
#define pki_table(T, address)                                                                      \
    ((const T *)checked_access(TABLE_READ, address, sizeof(T), _Alignof(T)))
#define pki_read_only(T, address)     (*pki_table(T, address))
#define pki_shared()                  shared_memory()
#define pki_atomic_min(shared, value) (*(shared) = *(shared) < (value) ? *(shared) : (value))

#include "intrinsics.h"

#include "backend/cuda/kernels/entries.h"

#define ENTRY(name)                                                                                \
    static void run_##name(const void *given, uint32_t block)                                      \
    {                                                                                              \
        pki_##name(given, block);                                                                  \
    }

ENTRY(copy_job)
ENTRY(copy_batch)
ENTRY(reduce_job)
ENTRY(reduce_batch)

const struct kernel kernels[] = {
    {"pki_copy_job", sizeof(struct pki_job), run_copy_job},
    {"pki_copy_batch", sizeof(struct pki_batch), run_copy_batch},
    {"pki_reduce_job", sizeof(struct pki_job), run_reduce_job},
    {"pki_reduce_batch", sizeof(struct pki_batch), run_reduce_batch},
    {0},
};
