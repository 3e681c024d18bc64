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
#define pki_converge()                converge()
#define pki_shared()                  shared_memory()
#define pki_atomic_min(shared, value) (*(shared) = *(shared) < (value) ? *(shared) : (value))

#include "intrinsics.h"

#include "backend/cuda/kernels/entries.h"

#define EACH_KERNEL(X)                                                                             \
    X(copy, job)                                                                                   \
    X(copy, batch) X(copy, long_batch) X(reduce, job) X(reduce, batch) X(reduce, long_batch)

#define DEFINE(verb, takes)                                                                        \
    static void run_##verb##_##takes(const void *given, uint32_t block)                            \
    {                                                                                              \
        pki_##verb##_##takes(given, block);                                                        \
    }
EACH_KERNEL(DEFINE)

#define LIST(verb, takes)                                                                          \
    {"pki_" #verb "_" #takes, sizeof(struct pki_##takes), run_##verb##_##takes},
const struct kernel kernels[] = {EACH_KERNEL(LIST){0}};
